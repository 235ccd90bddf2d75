/**
 * A study as text. Each variation is a line of moves, and each comment follows its position:
 *
 *     Study: The centre
 *     4453
 *     446
 *     44: Now 4 is the only win.
 *
 * `-` is the empty board, and `Starter: 2` says that seat 2 began.
 */
import { COLUMNS, height, ROWS } from '../board/cells.js';

/** @typedef {Pick<import('./drafts.js').Draft, 'title' | 'starter' | 'lines' | 'comments'>} Content */

/** @param {string} text */
export const isStudy = (text) => /^\s*study:/i.test(text);

/** @param {Content} study */
export const studyText = ({ title, starter, lines, comments }) =>
  [
    `Study: ${title}`,
    ...(starter === 2 ? ['Starter: 2'] : []),
    ...lines,
    ...Object.entries(comments).map(([moves, comment]) => `${moves || '-'}: ${comment}`),
  ].join('\n');

/** @param {string} moves */
const fits = (moves) =>
  [...moves].every((digit) => COLUMNS.includes(Number(digit)) && height(moves, Number(digit)) <= ROWS);

/**
 * @param {string} text
 * @returns {Content | { badLine: number }} The study, or the number of the first line that cannot be read.
 */
export function readStudy(text) {
  /** @type {Content} */
  const study = { title: '', starter: 1, lines: [], comments: {} };
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [before, ...rest] = line.split(':');
    const [name, value] = [before.replace(/[\s,]/g, '').toLowerCase(), rest.join(':').trim()];
    const moves = name === '-' ? '' : name;
    if (name === 'study') study.title = value;
    else if (name === 'starter' && (value === '1' || value === '2')) study.starter = value === '2' ? 2 : 1;
    else if (!fits(moves)) return { badLine: index + 1 };
    else {
      if (moves && !study.lines.some((known) => known.startsWith(moves))) study.lines.push(moves);
      if (value) study.comments[moves] = value;
    }
  }
  return study;
}

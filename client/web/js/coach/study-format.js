/**
 * A study as text. Each variation is a line of moves, and each comment follows its position:
 *
 *     Study: The centre
 *     4453
 *     446
 *     44: Now 4 is the only win.
 *
 * `-` is the empty board, and `Starter: 2` says that seat 2 began. `Board: 8x7` names another
 * board than the classic one, before the first line of moves.
 */
import { columnsOf, height, sizeOf } from '../board/cells.js';
import { runsOf } from './runs.js';

/** @typedef {Pick<import('./drafts.js').Draft, 'title' | 'starter' | 'lines' | 'comments' | 'board'>} Content */

/** @param {string} text */
export const isStudy = (text) => /^\s*study:/i.test(text);

/** The most that the server takes in one study. Anything longer is refused unread. */
export const MOST_CHARS = 256 * 1024;

/** Text as a study keeps it: on one line, with single spaces. @param {string} text */
export const tidy = (text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** @param {Content} study */
export const studyText = ({ title, starter, lines, comments, board = '7x6' }) =>
  [
    `Study: ${title}`,
    ...(starter === 2 ? ['Starter: 2'] : []),
    ...(board === '7x6' ? [] : [`Board: ${board}`]),
    ...lines,
    ...Object.entries(comments).map(([moves, comment]) => `${moves || '-'}: ${comment}`),
  ].join('\n');

/** @param {string} moves @param {Wire.Board} size */
const isPlayable = (moves, size) =>
  [...moves].every(
    (digit) => columnsOf(size).includes(Number(digit)) && height(moves, Number(digit)) <= size.rows,
  ) && [...moves].every((_, ply) => !ply || !runsOf(moves.slice(0, ply)).length);

/**
 * @param {string} text
 * @returns {Content | { badLine: number }} The study, or the number of the first line that cannot be read.
 */
export function readStudy(text) {
  /** @type {Content} */
  const study = { title: '', starter: 1, lines: [], comments: {} };
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [before, ...rest] = line.split(':');
    const [name, value] = [before.replace(/[\s,]/g, '').toLowerCase(), tidy(rest.join(':'))];
    const moves = name === '-' ? '' : name;
    if (name === 'study') study.title = value;
    else if (name === 'starter' && (value === '1' || value === '2')) study.starter = value === '2' ? 2 : 1;
    else if (name === 'board' && /^(6x5|7x6|8x7)$/.test(value) && !study.lines.length) study.board = value;
    else if (!isPlayable(moves, sizeOf(study.board))) return { badLine: index + 1 };
    else {
      if (moves && !study.lines.some((known) => known.startsWith(moves))) study.lines.push(moves);
      if (value) study.comments[moves] = `${study.comments[moves] ?? ''} ${value}`.trim();
    }
  }
  return study;
}

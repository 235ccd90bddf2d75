/** Exact scores, put in words above each column. */
import { CLASSIC } from '../board/cells.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { words } from './text.js';

/**
 * How many more discs the winner needs.
 * @param {number} score Not 0.
 * @param {number} ply The discs on the board.
 */
export const discsToEnd = (score, ply, { columns, rows } = CLASSIC) =>
  (columns * rows) / 2 + 1 - Math.abs(score) - (score > 0 ? Math.floor(ply / 2) : Math.ceil(ply / 2));

/**
 * What a score means for the side to move.
 * @param {number} score
 * @param {number} ply The discs on the board.
 * @param {Wire.Board} size
 */
function outcome(score, ply, size) {
  if (score === 0) return { kind: 'draw', parts: [words.outcomes.draw] };
  const discs = words.outcomes.within(discsToEnd(score, ply, size));
  return score > 0
    ? { kind: 'win', parts: [words.outcomes.win, discs] }
    : { kind: 'loss', parts: [words.outcomes.loss, discs] };
}

/**
 * "wins in 3", for use in a sentence.
 * @param {number} score
 * @param {number} ply
 */
export const outcomeText = (score, ply, size = CLASSIC) =>
  outcome(score, ply, size).parts.join(' ').toLowerCase();

/** @param {(number | null)[]} scores */
export const bestScore = (scores) => Math.max(...scores.map((score) => score ?? -Infinity));

/**
 * @param {(number | null)[]} scores
 * @param {number} ply
 */
export function outcomeStrip(scores, ply, size = CLASSIC) {
  const items = scores.map((score, index) => {
    const { kind, parts } =
      score === null ? { kind: 'full', parts: [words.outcomes.full] } : outcome(score, ply, size);
    const best = score === bestScore(scores);
    return h(
      'li',
      `${kind}${best ? ' best' : ''}`,
      h('span', 'unseen', `${t.columnNumber(index + 1)}: `),
      h('span', '', parts[0]),
      parts[1] && h('b', '', ` ${parts[1]}`),
      best && h('span', 'unseen', `, ${words.outcomes.best}`),
    );
  });
  return h('ol', { class: 'outcomes', 'aria-label': words.outcomes.label }, items);
}

/** Exact scores, put in words above each column. */
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';

/**
 * What a score means for the side to move, and how many more discs the winner needs.
 * @param {number} score
 * @param {number} ply The discs on the board.
 */
export function outcome(score, ply) {
  if (score === 0) return { kind: 'draw', words: [t.outcomes.draw] };
  const played = score > 0 ? Math.floor(ply / 2) : Math.ceil(ply / 2);
  const discs = t.outcomes.within(22 - Math.abs(score) - played);
  return score > 0
    ? { kind: 'win', words: [t.outcomes.win, discs] }
    : { kind: 'loss', words: [t.outcomes.loss, discs] };
}

/** @param {(number | null)[]} scores */
export const bestScore = (scores) => Math.max(...scores.map((score) => score ?? -Infinity));

/**
 * @param {(number | null)[]} scores
 * @param {number} ply
 */
export function outcomeStrip(scores, ply) {
  const items = scores.map((score, index) => {
    const { kind, words } = score === null ? { kind: 'full', words: [t.outcomes.full] } : outcome(score, ply);
    const best = score === bestScore(scores);
    return h(
      'li',
      `${kind}${best ? ' best' : ''}`,
      h('span', 'unseen', `${t.columnNumber(index + 1)}: `),
      h('span', '', words[0]),
      words[1] && h('b', '', ` ${words[1]}`),
      best && h('span', 'unseen', `, ${t.outcomes.best}`),
    );
  });
  return h('ol', { class: 'outcomes', 'aria-label': t.outcomes.label }, items);
}

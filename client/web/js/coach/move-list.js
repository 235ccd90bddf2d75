/** The analysis board's moves: the line on the board, and under it where other tries branch off. */
import { seatAt } from '../board/cells.js';
import { h } from '../ui/dom.js';
import { disc, hint } from '../ui/parts.js';
import { words } from './analysis-text.js';

/**
 * @param {import('./variations.js').Variations} tree
 * @param {Wire.Seat} starter
 * @param {(moves: string) => void} visit
 */
export function moveList(tree, starter, visit) {
  /** @param {string} moves */
  const move = (moves) =>
    h(
      'button',
      {
        class: 'button',
        'data-key': `move-${moves}`,
        'aria-current': moves === tree.moves ? 'step' : null,
        onclick: () => visit(moves),
      },
      h('span', 'unseen', words.moveLabel(moves.length, Number(moves.at(-1)))),
      h('small', { 'aria-hidden': true }, moves.length),
      disc(seatAt(starter, moves.length - 1)),
      h('span', { 'aria-hidden': true }, moves.at(-1)),
    );
  const prefixes = [...tree.line].map((_, ply) => tree.line.slice(0, ply + 1));
  const others = prefixes.flatMap((moves) => {
    const before = moves.slice(0, -1);
    return tree
      .after(before)
      .map((column) => before + column)
      .filter((branch) => branch !== moves);
  });
  /** @param {string[]} all */
  const list = (all) =>
    h(
      'ol',
      'move-buttons',
      all.map((moves) => h('li', '', move(moves))),
    );
  if (!prefixes.length) return hint(words.noMoves);
  return [list(prefixes), others.length > 0 && [h('h3', '', words.variations), list(others)]];
}

/** The game's moves, beside the board on a wide screen. */
import { seatAt } from '../board/cells.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { card, disc } from '../ui/parts.js';

/**
 * @param {Wire.Game} game
 * @param {number} shown How many of its moves are on the board.
 */
export function moveList({ moves, starter, given }, shown) {
  const items = [...moves].map((column, ply) =>
    h(
      'li',
      { class: ply < given ? 'given' : null, 'aria-current': ply + 1 === shown || null },
      h('small', { 'aria-hidden': true }, ply + 1),
      disc(seatAt(starter, ply)),
      h('span', 'unseen', `${t.discs[seatAt(starter, ply)]}: `),
      column,
    ),
  );
  return items.length > 0 && card(t.moveList, h('ol', '', items));
}

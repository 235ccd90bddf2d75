/** The game's moves, beside the board on a wide screen. */
import { seatAt } from '../board/cells.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { card, disc } from '../ui/parts.js';

/**
 * @param {Wire.Game} game
 * @param {number} shown How many of its moves are on the board.
 * @param {Wire.Board} size
 */
export function moveList({ moves, starter, given }, shown, { columns, rows }) {
  const items = [...moves].map((column, ply) =>
    h(
      'li',
      { class: ply < given ? 'given' : null, 'aria-current': ply + 1 === shown || null },
      disc(seatAt(starter, ply)),
      h('span', 'unseen', `${t.discs[seatAt(starter, ply)]}: `),
      column,
    ),
  );
  const places = Array.from({ length: columns * rows }, (_, ply) => h('small', '', ply + 1));
  const lines = { '--lines': Math.ceil(places.length / 6) };
  return card(t.moveList, h('div', { 'aria-hidden': true, ...lines }, places), h('ol', lines, items));
}

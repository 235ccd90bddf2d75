/** What every embed has: a heading, a sentence, the board, and a row of buttons that ends with a link to the site. */
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { words } from './text.js';

/** @import { Child } from '../ui/dom.js' */

/**
 * What the server puts in the page.
 * @typedef {object} Embedded
 * @property {string} page The same thing's page on the site.
 * @property {{ columns: number, rows: number }} board
 * @property {string} moves
 * @property {Wire.Seat} starter
 * @property {number} given
 * @property {Wire.GameResult | null} result
 * @property {string} mode
 * @property {Wire.Player[]} players None, unless it is a game.
 * @property {Pick<Wire.Puzzle, 'id' | 'goal' | 'discs'>} [puzzle]
 */

const LEAVE = 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6';

/**
 * @param {HTMLElement} root
 * @param {import('../board/board.js').Board} board
 * @param {Embedded} embedded
 */
export function embedLayout(root, board, { page, board: { columns, rows }, puzzle }) {
  const [title, sentence, actions] = [h('h1', { tabindex: -1 }), h('p'), h('div', 'row')];
  const link = {
    class: 'button square',
    href: page,
    target: '_blank',
    title: words.open,
    'data-key': 'open',
  };
  // In the board's units, as in frame.js. Only a puzzle has a disc that waits above it.
  const aspect = (columns * 100 + 28) / (rows * 100 + (puzzle ? 164 : 64));
  board.resize({ columns, rows });
  board.element.classList.toggle('puzzle', Boolean(puzzle));
  fill(
    root,
    h('header', { 'aria-live': 'polite' }, title, sentence),
    h('div', { class: 'holder', '--aspect': aspect }, board.element),
    actions,
  );
  return {
    title,
    sentence,
    /** @param {Child[]} buttons */
    offer: (...buttons) => fill(actions, buttons, h('a', { ...link, 'aria-label': words.open }, icon(LEAVE))),
  };
}

/** Games as tiles, and lists that come a page at a time. */
import { figure } from '../board/frame.js';
import { levelName, seatName, t } from '../text/index.js';
import { fill, h } from './dom.js';
import { attempt } from './notices.js';
import { button, disc } from './parts.js';

/** @import { Child } from './dom.js' */

/**
 * A small board beside its players.
 * @param {{ moves: string, starter: Wire.Seat, mode?: string, players: (Wire.Player | null)[], result?: Wire.GameResult }} game
 * @param {Child[]} details
 */
export function tileContent(game, ...details) {
  const players = /** @type {const} */ ([1, 2]).map((seat) => {
    const { level, strength } = game.players[seat - 1] ?? {};
    const skill = strength ? t.strength(strength) : level && levelName(level);
    return h('p', 'player', disc(seat), h('span', '', seatName(game, seat), skill && ` · ${skill}`));
  });
  return [figure(game, game.result?.lines.flat()), h('div', 'about', players, h('div', 'chips', details))];
}

/**
 * A "show more" button that lasts while there are more pages.
 * @param {string | null} next The cursor of the next page.
 * @param {(query: Wire.Query) => Promise<string | null>} load Adds that page, and gives the cursor after it.
 */
export function morePages(next, load) {
  const element = h('div', 'row');
  let loading = false;
  const more = async () => {
    if (loading || next === null) return;
    loading = true;
    await attempt(async () => (next = await load(`?after=${encodeURIComponent(next ?? '')}`)));
    loading = false;
    if (next === null) fill(element);
  };
  fill(element, next !== null && button(t.showMore, more));
  return element;
}

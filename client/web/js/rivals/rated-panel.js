/** In a rated room: what the game that has just ended did to the ratings. */
import { api, Refusal } from '../net/api.js';
import { retrying } from '../net/retry.js';
import { seatName } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { disc, hint } from '../ui/parts.js';
import { ratingText } from './parts.js';
import { words } from './text.js';

/** @param {Wire.RatingChange} change */
function changeText({ before, after, provisional }) {
  const sign = after === before ? '±' : after > before ? '+' : '−';
  return ratingText({ value: `${after} (${sign}${Math.abs(after - before)})`, provisional });
}

/** The most that a provisional rival can lift anyone to. */
const CEILING = 1700;

/**
 * Whether a win gave far less than one against an equal does. The server does not say which rule held it back.
 * @param {Wire.RatingChange} change
 */
const isSmall = ({ before, after, provisional }) =>
  after - before < (provisional ? 20 : 5) || after === CEILING;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Wire.GameRatings>}
 */
const ratingsOf = (id, signal) =>
  retrying(async () => {
    const ratings = await api('GET', `games/${id}/ratings`, { signal });
    if (!ratings.changes) throw new Refusal({ code: 'busy' });
    return ratings;
  }, signal);

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ actions, signal }) {
  let shown = '';
  /** @param {Wire.State} state */
  async function show(state) {
    const id = (shown = state.game.id);
    fill(actions, hint(words.beingRated));
    const ratings = await ratingsOf(id, signal).catch(() => null);
    if (shown !== id || signal.aborted) return;
    const lines = /** @type {const} */ ([1, 2]).map((seat) => {
      const change = ratings?.changes[seat - 1];
      if (!change) return null;
      const name = state.you.includes(seat) ? words.yourRating : seatName(state, seat);
      if (state.you.includes(seat)) announce(`${name}: ${changeText(change)}`);
      return h('p', 'player', disc(seat), h('span', '', name), h('b', '', changeText(change)));
    });
    const own = state.you.find((seat) => seat === state.game.result?.winner);
    const gain = own && ratings?.changes[own - 1];
    const why = gain && isSmall(gain) && words.smallGain;
    if (why) announce(why);
    fill(actions, ratings && h('div', 'rating-changes', lines, why && hint(why)));
  }
  return (/** @type {Wire.State} */ state) => void (state.game.id === shown || show(state));
}

/** A clocked game that the person has left: it is still followed, and every screen leads back to it. */
import { other } from '../board/cells.js';
import { route } from '../navigation.js';
import { Socket } from '../net/socket.js';
import { keep, kept } from '../prefs.js';
import { headline, known, reasonText, seatName, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { endedOfferText } from './endings.js';
import { words } from './online-text.js';

/** @type {Map<string, AbortController>} */
const followed = new Map();

/** Only the latest open invitation is followed, since each room takes a connection. */
let invitation = '';

/** @returns {string[]} */
const remembered = () => kept('clocked') ?? [];

/**
 * Whether the person must stay connected: their clocked game is not over, or they have asked for its rematch,
 * which lapses when they disconnect.
 * @param {Wire.State} state
 */
export const isOnTheClock = ({ clock, you, game }) =>
  Boolean(clock) && you.length > 0 && (!game.result || game.offers.some(({ seat }) => you.includes(seat)));

/**
 * Notes whether a game is under way in a room, to follow it after a reload too.
 * @param {string} code
 * @param {boolean} clocked
 */
export function remember(code, clocked) {
  if (remembered().includes(code) === clocked) return;
  const codes = clocked ? [...remembered(), code] : remembered().filter((other) => other !== code);
  keep('clocked', codes.length ? codes : null);
}

/** @param {string} code */
export function unfollow(code) {
  followed.get(code)?.abort();
  followed.delete(code);
  setNotice(`way-back ${code}`, null);
}

/**
 * @param {string} code
 * @returns {AbortSignal} Aborts when the game ends, or the person is back in it.
 */
export function follow(code) {
  const already = followed.get(code);
  if (already) return already.signal;
  if (!remembered().includes(code)) {
    if (!remembered().includes(invitation)) unfollow(invitation);
    invitation = code;
  }
  const following = new AbortController();
  followed.set(code, following);
  /** @type {Wire.State | null} */
  let last = null;
  let wasMine = true;
  const showNotice = betweenPresses(
    (/** @type {(() => import('../ui/dom.js').Child) | null} */ draw) =>
      following.signal.aborted || setNotice(`way-back ${code}`, draw, wasMine ? 'urgent' : 'usual'),
  );

  const gone = () => {
    remember(code, false);
    unfollow(code);
  };
  /** @param {Wire.State} state */
  const show = (state) => {
    const { you, game, players } = state;
    const mine = game.turn !== null && you.includes(game.turn);
    if (mine && !wasMine) chime('notice');
    wasMine = mine;
    const draw = () => {
      const sentence = game.result ? words.rematchWaits : mine ? words.yourClockRuns : words.gameGoesOn;
      const rival = seatName(state, other(you[0]));
      const offer = game.offers.find(({ seat }) => !you.includes(seat));
      const offered = offer && known(t.offers, offer.kind)?.received(rival);
      return (
        route().param !== code && [
          h('p', '', sentence(rival), offered && ` ${offered}`),
          button(words.backToGame, `r/${code}`, { kind: 'primary' }),
        ]
      );
    };
    showNotice(players.includes(null) ? null : draw);
  };
  /** @param {Wire.State} state */
  const adopt = (state) => {
    // The server counts this connection as the person's presence, so the inbox will not tell them.
    const ended = state.game.ended_offer;
    if (ended && last && ended.seq > last.seq && !state.game.result) toast(endedOfferText(state, ended));
    last = state;
    remember(code, !state.players.includes(null));
    if (isOnTheClock(state)) return show(state);
    gone();
    if (state.you.length) showEnding(state);
  };
  /** @param {Wire.ServerMessage} message */
  const heard = (message) => {
    if (message.type === 'state') adopt(message);
    else if (message.type === 'moved' && last) {
      const { turn, result, offers = [] } = message;
      adopt({ ...last, game: { ...last.game, turn, result, offers } });
    }
  };
  new Socket(code, { message: heard, gone }, following.signal);
  return following.signal;
}

/**
 * Replaces the way back with how the game, or the request for its rematch, has ended.
 * @param {Wire.State} state
 */
function showEnding(state) {
  const { code, you, game } = state;
  const { result, ended_offer: offer } = game;
  if (!result) return;
  const sentence = () =>
    offer && you.includes(offer.seat)
      ? endedOfferText(state, offer)
      : words.gameEnded(
          seatName(state, other(you[0])),
          `${headline(state, result, you)} · ${reasonText(result)}`,
        );
  setNotice(
    `way-back ${code}`,
    () =>
      route().param !== code && [
        h('p', '', sentence()),
        row(
          button(words.backToGame, `r/${code}`),
          button(t.close, () => unfollow(code), { icon: 'close', iconOnly: true, kind: 'quiet' }),
        ),
      ],
  );
}

/** Follows the rooms that an earlier page had left. */
export function resume() {
  for (const code of remembered()) if (code !== route().param) follow(code);
}

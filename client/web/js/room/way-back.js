/** A clocked game that the person has left: it is still followed, and every screen leads back to it. */
import { route } from '../navigation.js';
import { Socket } from '../net/socket.js';
import { keep, kept } from '../prefs.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { words } from './online-text.js';

/** @type {Map<string, AbortController>} */
const followed = new Map();

/** Only the latest open invitation is followed, since each room takes a connection. */
let invitation = '';

/** @returns {string[]} */
const remembered = () => kept('clocked') ?? [];

/** @param {Wire.State} state */
export const isOnTheClock = ({ clock, you, game }) => Boolean(clock) && you.length > 0 && !game.result;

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
  /** @type {Wire.Seat[]} */
  let you = [];
  let wasMine = true;
  const showNotice = betweenPresses(
    (/** @type {(() => import('../ui/dom.js').Child) | null} */ draw) =>
      following.signal.aborted || setNotice(`way-back ${code}`, draw),
  );

  const gone = () => {
    remember(code, false);
    unfollow(code);
  };
  /** @param {Wire.Seat | null} turn Null while the invitation is open. */
  const show = (turn) => {
    const mine = turn !== null && you.includes(turn);
    if (mine && !wasMine) chime('notice');
    wasMine = mine;
    const draw = () =>
      route().param !== code && [
        h('p', '', mine ? words.yourClockRuns : words.gameGoesOn),
        button(words.backToGame, `r/${code}`, { kind: 'primary' }),
      ];
    showNotice(turn && draw);
  };
  /** @param {Wire.ServerMessage} message */
  const heard = (message) => {
    if (message.type === 'state') {
      you = message.you;
      const open = message.players.includes(null);
      remember(code, !open);
      if (isOnTheClock(message)) show(open ? null : message.game.turn);
      else gone();
    } else if (message.type === 'moved') {
      if (message.result) gone();
      else show(message.turn);
    }
  };
  new Socket(code, { message: heard, gone }, following.signal);
  return following.signal;
}

/** Follows the rooms that an earlier page had left. */
export function resume() {
  for (const code of remembered()) if (code !== route().param) follow(code);
}

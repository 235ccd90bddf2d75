/** What the lists of people have in common. */
import { boardLabel } from '../board/choice.js';
import { go, route } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { Socket } from '../net/socket.js';
import { may } from '../room/allowed.js';
import { mayStartTimed } from '../room/timed-games.js';
import { clockName } from '../text/index.js';
import { h } from '../ui/dom.js';
import { attempt } from '../ui/notices.js';
import { words } from './text.js';

/** @import { Child } from '../ui/dom.js' */

/**
 * A game's terms, such as "3 min + 2 s · Rated".
 * @param {{ clock: Wire.Clock | null, days_per_move?: number | null, rated: boolean, board?: Wire.Board | string | null }} terms
 * @param {string} [unclocked] What no clock means here.
 */
export function termsText({ clock, days_per_move: days, rated, board }, unclocked) {
  const time = days ? words.daysAMove(days) : clock || !unclocked ? clockName(clock) : unclocked;
  return [time, boardLabel(board), rated && words.rated].filter(Boolean).join(' · ');
}

/** @param {{ value: number | string, provisional: boolean }} rating */
export const ratingText = ({ value, provisional }) =>
  provisional ? `${value}, ${words.provisional.toLowerCase()}` : String(value);

/** @param {Child} title @param {Child} detail @param {Child[]} actions */
export const line = (title, detail, ...actions) =>
  h('li', '', h('div', 'who', h('p', '', title), h('small', '', detail)), actions);

/** @param {Child[]} lines */
export const list = (...lines) => h('ul', 'people', lines);

/**
 * Gives a button a longer name, to tell it from the others of a list.
 * @param {HTMLElement} control
 * @param {string} label
 */
export function labelled(control, label) {
  control.setAttribute('aria-label', label);
  return control;
}

/**
 * An action that shows why it failed, and ignores taps while it runs.
 * @param {() => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    await attempt(action);
    running = false;
  };
}

/**
 * Opens a challenge's room. If the rival had just sent the same challenge, it is the rival's room, and the person's own
 * challenge counts as accepting.
 * @param {string} code
 */
async function enterChallenge(code) {
  await go(`r/${code}`);
  if (route().param !== code) return;
  const done = new AbortController();
  addEventListener('routechange', () => done.abort(), { signal: done.signal });
  /** @param {Wire.ServerMessage} message */
  const heard = (message) => {
    if (message.type === 'state' && !message.you.length && may(message, 'sit')) socket.send({ type: 'sit' });
    else if (message.type === 'state' || message.type === 'error') done.abort();
  };
  /** @type {Socket<Wire.ServerMessage, Wire.ClientMessage>} */
  const socket = new Socket(code, { message: heard }, done.signal);
}

/** @param {Omit<Wire.NewRoom, 'mode'> & { rival: string }} terms */
export const challenger = (terms) =>
  oneAtATime(async () => {
    if (await mayStartTimed(terms)) await enterChallenge((await openRoom({ mode: 'online', ...terms })).code);
  });

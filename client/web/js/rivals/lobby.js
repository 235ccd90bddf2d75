/**
 * The page's one seek, which lasts from screen to screen, and the list of who is waiting. The socket is open
 * while either is wanted.
 */
import { go, route } from '../navigation.js';
import { Refusal } from '../net/api.js';
import { identify } from '../net/identity.js';
import { lobbySocket } from '../net/lobby-socket.js';
import { follow, remember } from '../room/way-back.js';
import { explain, known, t } from '../text/index.js';
import { keepAwake } from '../ui/awake.js';
import { openDialog } from '../ui/dialog.js';
import { h, within } from '../ui/dom.js';
import { announce, toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { missedMatch } from './missed-match.js';
import { words } from './text.js';

/** The `ref` of `find`, which tells its refusal from that of `take_seek`. */
const FIND = 1;
/** A seek is taken up again after a reload, but not when its tab is reopened much later. */
const RESUMED_WITHIN_MS = 60_000;

export const lobby = {
  /** @type {Wire.Wish | null} */
  wish: null,
  /** Whether the server has confirmed the seek. */
  queued: false,
  lost: false,
  /** @type {Wire.Seeks | null} */
  seeks: null,
};

const changes = new EventTarget();
let watchers = 0;
let taking = false;
/** Whether the server has been asked for a game, so that a lost connection may have lost `matched`. */
let asked = false;
/** @type {Set<string>} The rooms that the person has been called to. */
const called = new Set();
let awake = new AbortController();
/** @type {{ socket: ReturnType<typeof lobbySocket>, close: AbortController } | null} */
let connection = null;

const showNotice = betweenPresses(setNotice);

function changed() {
  const wanted = Boolean(lobby.wish) || watchers > 0;
  if (wanted && !connection) connect();
  if (!wanted && connection) disconnect();
  showNotice('seek', lobby.wish && notice);
  changes.dispatchEvent(new Event('change'));
}

const notice = () =>
  route().name !== 'quick' && [
    h('p', '', lobby.lost ? words.seekPaused : t.seeking),
    button(t.cancel, cancel, { key: 'cancel-seek' }),
  ];

function find() {
  if (lobby.wish && connection?.socket.send({ type: 'find', ...lobby.wish, ref: FIND })) asked = true;
}

/**
 * Goes on with the seek over a new connection, unless it was answered meanwhile.
 * @param {AbortSignal} signal
 */
async function resume(signal) {
  const { wish } = lobby;
  const code = asked && (await missedMatch(called, signal));
  if (signal.aborted) return;
  if (code && !called.has(code)) {
    // One may have been made while the rooms were read.
    connection?.socket.send({ type: 'cancel_seek' });
    matched(code);
    changed();
  } else if (lobby.wish === wish) find();
}

function connect() {
  const close = new AbortController();
  let resuming = within(close.signal);
  const opened = () => {
    lobby.lost = false;
    connection?.socket.send({ type: 'all_boards' });
    connection?.socket.send({ type: 'follow_seeks' });
    resuming.abort();
    resume((resuming = within(close.signal)).signal);
  };
  const lost = () => {
    resuming.abort();
    Object.assign(lobby, { lost: true, queued: false, seeks: null });
    taking = false;
    changed();
  };
  connection = { socket: lobbySocket({ opened, lost, message: heard }, close.signal), close };
}

function disconnect() {
  connection?.close.abort();
  connection = null;
  Object.assign(lobby, { lost: false, seeks: null });
  taking = asked = false;
}

function forgetSeek() {
  Object.assign(lobby, { wish: null, queued: false });
  awake.abort();
}

/** @param {string} code */
function matched(code) {
  taking = asked = false;
  forgetSeek();
  call(code);
}

/** @param {Wire.LobbyMessage} message */
function heard(message) {
  if (message.type === 'seeks') lobby.seeks = message;
  else if (message.type === 'seeking') lobby.queued = Boolean(lobby.wish);
  else if (message.type === 'matched') matched(message.code);
  else if (message.type === 'seek_ended' && lobby.queued) {
    // The end of a search that was cancelled here may arrive after the next has been asked for.
    forgetSeek();
    if (route().name !== 'r') toast(known(words.seekEnded, message.cause) ?? words.seekEnded.unknown);
  } else if (message.type === 'error' && (lobby.wish || taking)) {
    if (message.ref === FIND || !taking) forgetSeek();
    taking = false;
    toast(explain(new Refusal(message)));
  } else return;
  changed();
}

/**
 * Someone at another board is asked first, or a tap meant for it could land in the new game.
 * @param {string} code
 */
function call(code) {
  called.add(code);
  if (route().param === code) return;
  chime('notice');
  announce(words.found);
  if (['quick', 'people'].includes(route().name)) return void go(`r/${code}`);
  const play = button(words.play, `r/${code}`, { kind: 'primary' });
  const dialog = openDialog(words.found, h('p', '', words.foundText), row(play));
  play.focus();
  // Whatever becomes of the dialog, every screen leads to the game while it lasts.
  remember(code, true);
  follow(code).addEventListener('abort', () => dialog.close());
}

/** @param {Wire.Wish} wish */
export function seek(wish) {
  forgetSeek();
  lobby.wish = wish;
  keepAwake((awake = new AbortController()).signal);
  find();
  changed();
}

export function cancel() {
  forgetSeek();
  connection?.socket.send({ type: 'cancel_seek' });
  changed();
}

/** @param {string} id */
export function take(id) {
  if (!taking) taking = Boolean(connection?.socket.send({ type: 'take_seek', id }));
  asked ||= taking;
}

/**
 * Calls `draw` now and at each change.
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export async function watch(draw, signal) {
  // A socket's identity is fixed when it opens.
  await identify();
  if (signal.aborted) return;
  watchers++;
  changes.addEventListener('change', draw, { signal });
  signal.addEventListener('abort', () => {
    watchers--;
    changed();
  });
  changed();
}

/** Goes on with the seek that this tab had before it was reloaded. */
export function start() {
  const { wish, closedOn } = JSON.parse(sessionStorage.getItem('seek') ?? '{}');
  sessionStorage.removeItem('seek');
  if (!wish || lobby.wish) return;
  if (Date.now() - closedOn > RESUMED_WITHIN_MS) return toast(words.seekEnded.page_closed);
  // A rival may have been found just as the page went away.
  asked = true;
  seek(wish);
}

addEventListener('pagehide', () => {
  if (lobby.wish) sessionStorage.setItem('seek', JSON.stringify({ wish: lobby.wish, closedOn: Date.now() }));
});
// A page that comes back from the browser's cache still has its seek.
addEventListener('pageshow', ({ persisted }) => persisted && sessionStorage.removeItem('seek'));

addEventListener('identitychange', () => {
  forgetSeek();
  disconnect();
  showNotice('seek', null);
});

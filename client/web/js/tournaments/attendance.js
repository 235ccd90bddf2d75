/**
 * An entrant's tournament, followed from every screen. They stay present while they watch another
 * board or play the machine, and are brought back when their game begins.
 */
import { go, route } from '../navigation.js';
import { keepAwake } from '../ui/awake.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';
import { Feed } from './feed.js';
import { situation } from './phrases.js';
import { words } from './text.js';

/** In the tab's storage, so that a reload on another screen carries on. `slots.js` reads it too. */
const STORED_AS = 'tournament';

/** @type {{ feed: Feed, stop: AbortController } | null} */
let attending = null;

/** @type {Map<Feed, { stop: AbortController, screens: number }>} */
const held = new Map();

/** @param {Wire.Tournament | null} tournament */
const isPlayingIn = (tournament) =>
  tournament?.status !== 'finished' &&
  ['present', 'away', 'playing', 'resting'].includes(tournament?.you?.state ?? '');

/**
 * The tournament's feed, for as long as `signal` lasts, or for as long as this person plays in it.
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function feedOf(code, signal) {
  const feed = [...held.keys()].find((each) => each.code === code) ?? open(code);
  const holding = held.get(feed);
  if (!holding) return feed;
  holding.screens++;
  const release = () => {
    if (--holding.screens > 0) return;
    held.delete(feed);
    holding.stop.abort();
  };
  if (signal.aborted) release();
  else signal.addEventListener('abort', release);
  return feed;
}

/** @param {string} code */
function open(code) {
  const stop = new AbortController();
  const feed = new Feed(code, stop.signal);
  held.set(feed, { stop, screens: 0 });
  feed.follow(() => {
    const wanted = !feed.trouble && isPlayingIn(feed.tournament);
    if (wanted && !attending) attend(feed);
    if (!wanted && attending?.feed === feed) attending.stop.abort();
  }, stop.signal);
  return feed;
}

/** @param {Feed} feed */
function attend(feed) {
  const stop = new AbortController();
  const { signal } = stop;
  const home = `t/${feed.code}`;
  // On another tournament's page too: one at a time is followed from elsewhere.
  const isHome = () => route().name === 't';
  attending = { feed, stop };
  feedOf(feed.code, signal);
  remember(feed.code);
  keepAwake(signal);

  /** @type {string | null | undefined} */
  let lastRoom;
  let lastText = '';
  const update = () => {
    const { tournament } = feed;
    if (!tournament?.you) return;
    const { room } = tournament.you;
    if (room && room !== lastRoom && !(isHome() && route().param === feed.code)) go(home);
    lastRoom = room;
    // A game under way has the room's own way back.
    const text = isHome() || room ? '' : situation(tournament);
    if (text === lastText) return;
    lastText = text;
    setNotice('tournament', text ? () => [h('span', '', text), button(words.back, home)] : null);
  };
  addEventListener('routechange', update, { signal });
  // After this turn, because going home opens a screen that asks for this feed.
  queueMicrotask(() => feed.follow(update, signal));
  signal.addEventListener('abort', () => {
    attending = null;
    remember(null);
    const over = feed.tournament?.status === 'finished' && !isHome();
    setNotice('tournament', over ? () => [h('span', '', words.over), button(words.standings, home)] : null);
    if (over)
      addEventListener('routechange', () => attending || setNotice('tournament', null), { once: true });
  });
}

/** @param {string | null} code */
function remember(code) {
  if (code) sessionStorage.setItem(STORED_AS, code);
  else sessionStorage.removeItem(STORED_AS);
}

/**
 * Follows a tournament from another screen, if this person turns out to play in it.
 * @param {string} code
 */
export async function attendIfEntered(code) {
  const asking = new AbortController();
  await feedOf(code, asking.signal).ready(asking.signal);
  if (!attending) remember(null);
  asking.abort();
}

/** Carries on after a reload. */
export function start() {
  const code = sessionStorage.getItem(STORED_AS);
  if (code) attendIfEntered(code);
}

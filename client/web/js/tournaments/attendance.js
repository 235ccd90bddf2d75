/**
 * An entrant's tournament, followed from every screen. They stay present while they watch another
 * board or play the machine, and are brought back when their game begins.
 */
import { go, route } from '../navigation.js';
import { keepAwake } from '../ui/awake.js';
import { h, within } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';
import { Feed } from './feed.js';
import { situation, whyOver } from './phrases.js';
import { words } from './text.js';

/** In the tab's storage, so that a reload on another screen carries on. `slots.js` reads it too. */
const STORED_AS = 'tournament';

/** @type {{ feed: Feed, stop: AbortController } | null} */
let attending = null;

/** @type {Map<Feed, { stop: AbortController, screens: number, openedAt: number }>} */
const held = new Map();

/**
 * Someone who is out of a knockout counts, since a correction may yet put them through.
 * @param {Wire.Tournament | null} tournament
 */
const isPlayingIn = (tournament) =>
  tournament?.status !== 'finished' &&
  ['present', 'away', 'playing', 'resting', 'out'].includes(tournament?.you?.state ?? '');

/** @param {Feed} feed */
const isOut = (feed) => feed.tournament?.you?.state === 'out';

/**
 * The tournament that was opened last is followed, except that one which the person still plays in comes before one
 * that they are out of.
 * @param {Feed} feed
 * @param {Feed} other
 */
function comesBefore(feed, other) {
  if (isOut(feed) !== isOut(other)) return isOut(other);
  return (held.get(feed)?.openedAt ?? 0) > (held.get(other)?.openedAt ?? 0);
}

/**
 * The tournament's feed, for as long as `signal` lasts, or for as long as this person plays in it.
 * @param {string} code
 * @param {AbortSignal} signal
 * @param {number} openedAt When the person opened it, or 0 if the page did so by itself.
 */
export function feedOf(code, signal, openedAt = performance.now()) {
  const feed = [...held.keys()].find((each) => each.code === code) ?? open(code);
  const holding = held.get(feed);
  if (!holding) return feed;
  holding.screens++;
  holding.openedAt = Math.max(holding.openedAt, openedAt);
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
  held.set(feed, { stop, screens: 0, openedAt: 0 });
  feed.follow(() => {
    const wanted = !feed.trouble && isPlayingIn(feed.tournament);
    if (wanted && (!attending || comesBefore(feed, attending.feed))) attend(feed);
    if (!wanted && attending?.feed === feed) attending.stop.abort();
  }, stop.signal);
  return feed;
}

/**
 * What someone on another screen is told when they no longer play in the tournament.
 * @param {Feed} feed
 */
function lastWord({ tournament, trouble }) {
  if (trouble || !tournament) return trouble === 'no_such_tournament' ? words.deleted : '';
  if (isPlayingIn(tournament)) return '';
  return situation(tournament) || (tournament.ending ? whyOver(tournament) : '');
}

/** @param {Feed} feed */
function attend(feed) {
  const stop = new AbortController();
  const { signal } = stop;
  const home = `t/${feed.code}`;
  // Any tournament's page counts, since only one tournament is followed from other screens.
  const isHome = () => route().name === 't';
  attending?.stop.abort();
  attending = { feed, stop };
  feedOf(feed.code, signal, 0);
  remember(feed.code);

  /** @type {string | null | undefined} */
  let lastRoom;
  let lastText = '';
  /** @type {AbortController | null} */
  let awake = null;
  const update = () => {
    const { tournament } = feed;
    if (!tournament?.you) return;
    const { room } = tournament.you;
    if (room && room !== lastRoom && !(isHome() && route().param === feed.code)) go(home);
    lastRoom = room;
    if (isOut(feed)) {
      awake?.abort();
      awake = null;
    } else if (!awake) keepAwake((awake = within(signal)).signal);
    // A game under way has its room's own link back, and someone who is out has nothing to wait for.
    const text = isHome() || room || isOut(feed) ? '' : situation(tournament);
    if (text === lastText) return;
    lastText = text;
    setNotice('tournament', text ? () => [h('span', '', text), button(words.back, home)] : null);
  };
  addEventListener('routechange', update, { signal });
  // Deferred, because `update` may open the tournament's screen, which asks for this feed.
  queueMicrotask(() => feed.follow(update, signal));
  signal.addEventListener('abort', () => {
    attending = null;
    remember(null);
    const last = !isHome() && lastWord(feed);
    const way = !feed.trouble && button(words.standings, home);
    setNotice('tournament', last ? () => [h('span', '', last), way] : null);
    if (last)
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
 * @param {number} [openedAt] As for `feedOf`.
 */
export async function attendIfEntered(code, openedAt) {
  const asking = new AbortController();
  await feedOf(code, asking.signal, openedAt).ready(asking.signal);
  if (!attending) remember(null);
  asking.abort();
}

/** Carries on after a reload. */
export function start() {
  const code = sessionStorage.getItem(STORED_AS);
  if (code) attendIfEntered(code, 0);
}

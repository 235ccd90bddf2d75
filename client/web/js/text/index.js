/** The current language's strings, and the words for things that the server names. */
import { Refusal } from '../net/api.js';
import { kept, pref } from '../prefs.js';
import { loadedStrings } from './feature.js';

/** @typedef {typeof import('./es.js').default} Strings */

/** @type {Strings} */
export let t;

/** @type {'es' | 'en'} */
export let language = 'es';

export const LEVELS = ['easy', 'medium', 'hard', 'perfect'];

/** Loads the language that the person chose, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wanted = [pref('language'), ...navigator.languages, document.documentElement.lang];
  const code = wanted
    .find((tag) => /^e[sn]\b/i.test(tag))
    ?.toLowerCase()
    .startsWith('en')
    ? 'en'
    : 'es';
  t = (await (code === 'es' ? import('./es.js') : import('./en.js'))).default;
  document.documentElement.lang = language = code;
}

/**
 * Looks up a member of an open set. A newer server may send one that the table lacks.
 * @template T
 * @param {Record<string, T>} table
 * @param {string} key
 * @returns {T | undefined}
 */
export const known = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** @param {string} level */
export const levelName = (level) => known(t.levels, level) ?? level;

/** @param {string} rank */
export const rankName = (rank) => known(t.ranks, rank) ?? rank;

/** @param {number} value */
export const number = (value) => value.toLocaleString(language);

/**
 * Why something failed, in the person's language.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) return t.errors.unknown;
  const { move_number: move, move_fault: fault } = error.failure;
  if (move) return t.badMove(move, known(t.moveFaults, fault ?? '') ?? t.errors.bad_moves);
  return errorText(error.code === 'too_many_challenges' ? (error.failure.cause ?? error.code) : error.code);
}

/** @param {string} code */
export const errorText = (code) =>
  [t, ...loadedStrings].map(({ errors }) => known(errors ?? {}, code)).find(Boolean) ?? t.errors.unknown;

/**
 * A name in Unicode isolates, so that a right-to-left name cannot reorder the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name || t.formerPlayer}\u2069`;

/**
 * What a seat is called in a sentence.
 * @param {{ mode?: string, players: (Wire.Player | null)[], you?: Wire.Seat[] }} game
 * @param {Wire.Seat} seat
 */
export function seatName({ mode, players, you }, seat) {
  const player = players[seat - 1];
  if (mode === 'local') {
    // A position on the analysis board has no players.
    if (!players.length) return t.discs[seat];
    const typed = you?.length && kept('sides')?.[seat - 1];
    return typed ? isolated(typed) : t.playerNumber(seat);
  }
  if (!player) return t.freeSeat;
  // The mark comes first, so that a long name cannot push it out of sight.
  if (!player.level) return (player.bot ? 'BOT ' : '') + isolated(player.name);
  return players.every((each) => each?.level) ? `${t.machine} ${seat}` : t.machine;
}

/**
 * A clock's name, such as "3 min + 2 s".
 * @param {Wire.Clock | null} clock
 */
export function clockName(clock) {
  if (!clock) return t.noClock;
  const [minutes, seconds] = [Math.floor(clock.initial_s / 60), clock.initial_s % 60];
  const initial = [minutes && `${minutes} min`, seconds && `${seconds} s`].filter(Boolean).join(' ');
  return clock.increment_s ? `${initial} + ${clock.increment_s} s` : initial;
}

/**
 * An ending's headline, as `you` see it.
 * @param {{ mode?: string, players: (Wire.Player | null)[] }} game
 * @param {Wire.GameResult} result
 * @param {Wire.Seat[]} you
 */
export function headline(game, { winner, reason }, you) {
  if (game.mode === 'practice') {
    // The person chose the position, so the result is worded neutrally.
    const ending = !winner ? 'draw' : game.players[winner - 1]?.level ? 'lost' : 'won';
    return t.practiceEnds[reason === 'resignation' || reason === 'aborted' ? 'stopped' : ending];
  }
  if (!winner) return reason === 'aborted' ? t.aborted : t.draw;
  if (you.length === 1) return you[0] === winner ? t.youWon : t.youLost;
  return game.players.length ? t.wins(seatName(game, winner)) : t.discsWin[winner];
}

/** @param {Wire.GameResult} result */
export function reasonText({ reason, cause, lines: [line] }) {
  const why = cause && known(t.causes, cause);
  if (why) return why;
  if (reason !== 'line' || !line) return known(t.reasons, reason) ?? t.gameOver;
  const [[column, row], next] = line;
  return t.lines[column === next[0] ? 'up' : row === next[1] ? 'across' : 'diagonal'];
}

/** A tournament's facts, in words. */
import { boardLabel } from '../board/choice.js';
import { clockName, known, language } from '../text/index.js';
import { words } from './text.js';

const HOUR_MS = 3_600_000;

/**
 * A score as text, such as "2½".
 * @param {number} points
 */
export const score = (points) => (points % 1 ? `${Math.floor(points) || ''}½` : String(points));

/**
 * A time as text, such as "4:05".
 * @param {number} ms
 */
function minutesAndSeconds(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {Wire.TournamentSettings} settings */
export const settingsInBrief = ({ format, clock, minutes, games, start, board }) => [
  `${known(words.formats, format) ?? format}${minutes ? ` · ${minutes} min` : ''}`,
  clockName(clock),
  ...(boardLabel(board) ? [boardLabel(board)] : []),
  ...(games === 2 ? [words.twoGames] : []),
  ...(start === 'fair' ? [words.fairStart] : []),
];

/**
 * Where the tournament stands: "Round 2 of 5".
 * @param {Wire.Tournament} tournament
 */
export function stage({ status, round, rounds, settings, finishing, ending }) {
  if (finishing) return words.lastGames;
  if (ending && ending !== 'completed') return words.endedEarly;
  if (status !== 'running' || !round || !rounds) return known(words.statuses, status) ?? '';
  return settings.format === 'knockout' && round === rounds ? words.final : words.roundOf(round, rounds);
}

/**
 * What everyone is counting down to, as a label and a time. Either may be empty.
 * @param {import('./feed.js').Feed} feed
 * @returns {[string, string]}
 */
export function countdown(feed) {
  if (!feed.tournament) return ['', ''];
  const { status, next_in_ms: next, ends_in_ms: end, playing, settings, finishing } = feed.tournament;
  if (end !== null && !finishing)
    return feed.left(end) ? [words.timeLeft, minutesAndSeconds(feed.left(end))] : [words.lastGames, ''];
  if (next === null || !feed.left(next)) return [playing ? words.gamesLeft(playing) : '', ''];
  if (status !== 'open') return [words.nextRoundIn, minutesAndSeconds(feed.left(next))];
  if (feed.left(next) < HOUR_MS) return [words.startsIn, minutesAndSeconds(feed.left(next))];
  const when = new Date(settings.starts_ms ?? 0).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return [words.startsOn(when), ''];
}

/**
 * Why a finished tournament is over.
 * @param {Wire.Tournament} tournament
 */
export const whyOver = ({ ending }) => known(words.endings, ending ?? '') ?? words.over;

/**
 * A rank as text, such as "Rank 3 of 20".
 * @param {Wire.Standing} line
 * @param {number} entrants
 */
export const rankText = ({ rank, tied }, entrants) => (tied ? words.sharedRank : words.rank)(rank, entrants);

/**
 * What the entrant is waiting for, or why they are not.
 * @param {Wire.Tournament} tournament
 */
export function situation(tournament) {
  const { you, status, settings, finishing, round, can_enter: canEnter } = tournament;
  if (!you) return tournament.passed_on ? words.placeMoved : '';
  if (you.state === 'removed') return words.situations.removed;
  const out = you.state === 'out' && known(words.eliminations, you.out ?? '');
  if (status === 'finished') return [out, whyOver(tournament)].filter(Boolean).join(' ');
  if (out) return `${out} ${words.watchTheRest}`;
  if (you.waiting === 'bye' && settings.format === 'knockout')
    return round === 1 && canEnter ? words.byeUnlessTaken : words.byeThrough;
  if (you.waiting === 'end' && finishing) return words.endingSoon;
  if (you.waiting === 'rival' && settings.format === 'arena') return words.waitingInArena;
  return known(words.situations, you.state) ?? known(words.waiting, you.waiting ?? '') ?? '';
}

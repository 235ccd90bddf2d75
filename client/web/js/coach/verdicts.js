/** What a review says of one move, and of the game's end. */
import { other, seatAt } from '../board/cells.js';
import { known, seatName } from '../text/index.js';
import { bestScore, discsToEnd, outcomeText } from './outcomes.js';
import { mistakeSentence } from './plan.js';
import { helpLink, mistakeName } from './reasons.js';
import { words } from './review-text.js';

/**
 * A finished game, or one that was pasted and may have no result.
 * @typedef {Pick<Wire.FinishedGame, 'starter' | 'moves' | 'given' | 'mode' | 'board'> & { players: Wire.Player[], result: Wire.GameResult | null }} Played
 */

/**
 * @param {Played} game
 * @param {Wire.ReviewedMove} move
 * @param {number} ply
 * @returns {{ word: string, text: string, tone?: string, link?: import('../ui/dom.js').Child }}
 */
export function verdictOn(game, { column, scores, verdict, reason }, ply) {
  if (ply < game.given) return { word: words.given, text: words.givenText };
  if (verdict === 'unjudged') return { word: words.verdicts.unjudged, text: words.unjudgedText };
  if (reason) {
    const { kind } = reason;
    const text = mistakeSentence({ reason, scores, ply, starter: game.starter });
    return { word: mistakeName(kind), tone: 'bad', text, link: helpLink(kind) };
  }
  const best = bestScore(scores);
  const played = words.playedColumn(seatName(game, seatAt(game.starter, ply)), column);
  if (verdict !== 'best') {
    const text = `${played} ${words.betterWas(scores.indexOf(best) + 1, outcomeText(best, ply, game.board))}`;
    return { word: known(words.verdicts, verdict) ?? verdict, text };
  }
  // Where there was no real choice, there is nothing to praise.
  if (best < 0 && discsToEnd(best, ply, game.board) === 1)
    return { word: words.hopeless, text: words.hopelessText };
  if (scores.filter((score) => score !== null).length === 1) return { word: words.forced, text: played };
  if (best < 0) return { word: words.longest, text: played };
  return { word: words.verdicts.best, tone: 'good', text: played };
}

/**
 * A sentence for a game that was lost by time or resignation, in a position that was not lost.
 * @param {Played} game
 * @param {Wire.Review} review
 */
export function lostOffTheBoard(game, { moves }) {
  const [last, winner] = [moves.at(-1), game.result?.winner];
  const how = known(words.offTheBoard, game.result?.reason ?? '');
  if (!last || last.verdict === 'unjudged' || !winner || !how) return null;
  const forMover = -(last.scores[last.column - 1] ?? 0);
  const score = seatAt(game.starter, moves.length) === winner ? -forMover : forMover;
  const name = seatName(game, other(winner));
  if (score < 0) return null;
  if (score === 0) return words.lostWhileLevel(name, how);
  return words.lostWhileWinning(name, how, discsToEnd(forMover, moves.length, game.board));
}

/**
 * Says which moves a review has not judged. It is empty if it has judged them all.
 * @param {Wire.Review} review
 */
export const unjudgedNote = ({ judged_from: from, moves }) =>
  !from ? '' : from < moves.length ? words.judgedFrom(from + 1) : words.noneJudged;

/** The coach's strings and screens, for tests. */
import { execFileSync } from 'node:child_process';
import * as analysis from '../../../client/web/js/coach/analysis-text.js';
import * as lesson from '../../../client/web/js/coach/lesson-text.js';
import * as plan from '../../../client/web/js/coach/plan-text.js';
import * as progress from '../../../client/web/js/coach/progress-text.js';
import * as puzzle from '../../../client/web/js/coach/puzzle-text.js';
import * as review from '../../../client/web/js/coach/review-text.js';
import * as sparring from '../../../client/web/js/coach/sparring-text.js';
import * as study from '../../../client/web/js/coach/study-text.js';
import * as trainer from '../../../client/web/js/coach/trainer-text.js';
import * as coach from '../../../client/web/js/coach/text.js';
import en from '../../../client/web/js/text/en.js';
import { BINARY } from './server.js';

/** Each screen's strings, in a person's language. */
export const wordsOf = ({ t }) =>
  Object.fromEntries(
    Object.entries({ analysis, coach, lesson, plan, progress, puzzle, review, sparring, study, trainer }).map(
      ([name, strings]) => [name, t.product === en.product ? strings.en : strings.es],
    ),
  );

/** The solver's score for each column; NaN for a full one. */
export function columnScores(moves) {
  const output = execFileSync(BINARY, ['solve', '--columns'], {
    input: `${moves || '-'}\n`,
    encoding: 'utf8',
  });
  return output.trim().split(' ')[2].split(',').map(Number);
}

/** The columns whose score passes a test, which is also told the best score. */
export function columnsWhere(moves, holds) {
  const scores = columnScores(moves);
  const best = Math.max(...scores.filter(Number.isFinite));
  return scores.flatMap((score, index) => (Number.isFinite(score) && holds(score, best) ? [index + 1] : []));
}

export const bestColumn = (moves) => columnsWhere(moves, (score, best) => score === best)[0];

/** Seat 1 is lost in theory long before it fails to block column 5. */
export const MISSED_BLOCK = '454415741575';

/** The person starts a game against a bot, and both play `moves`. It leaves them in the room. */
export async function playAgainst(person, bot, moves) {
  await person.play('perfect');
  const { code } = await person.api('rooms', 'POST', { mode: 'online' });
  const rival = await bot.sit(code);
  await person.open(`r/${code}`);
  for (const [ply, column] of [...moves].entries()) {
    await (ply % 2 ? rival.move(Number(column)) : person.drop(Number(column)));
  }
  await person.seesBoard(moves);
  return rival;
}

/** A leg of the tour. */
export async function learning({ person, bots, stop }) {
  const words = wordsOf(person);
  await playAgainst(person, bots[0], MISSED_BLOCK);
  await person.status(person.t.youLost);
  await stop('lost');
  await person.press(person.t.review);
  await person.status(words.review.yourLesson);
  await stop('lesson-asked');
  await person.press(words.review.tellMe);
  await stop('lesson-told');
  await person.open('puzzles?theme=allowed_double_threat');
  await person.hasTurn();
  await stop('puzzle');
  await person.drop(columnsWhere(await person.moves(), (score, best) => score < best)[0]);
  await person.status(words.puzzle.failed);
  await stop('puzzle-failed');
  await person.press(words.puzzle.solution);
  await person.status(words.puzzle.solution);
  await stop('puzzle-solution');
  await person.open('progress');
  await person.page.locator('.accuracy-chart').waitFor();
  await stop('progress');
  await person.open('lessons/stack');
  await stop('lessons');
  await person.open('lessons/centre');
  await person.drop(4);
  await person.status(words.lesson.right);
  await stop('lesson-done');
  await person.open('sparring');
  await person.hasTurn();
  await person.press(words.coach.hint);
  await person.sees(words.sparring.play(4));
  await stop('sparring');
  await person.open('trainer');
  await stop('trainer');
  await person.open('trainer/play');
  await person.drop(1);
  await person.status(words.trainer.slipped(true));
  await stop('trainer-slip');
  await person.open('studies');
  await stop('studies');
}

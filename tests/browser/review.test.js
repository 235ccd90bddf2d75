import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stageGame } from './support/bot.js';
import { MISSED_BLOCK, wordsOf } from './support/coach.js';
import en from '../../client/web/js/text/en.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();
const { analysis, coach, review: words } = wordsOf({ t: en });

/** Seat 1 could win in column 6 after these sixteen discs, plays column 1, and goes on to resign. */
const OPENING = '3645433245225453';

async function finishedGame(moves, server) {
  const [ana] = await stageGame(await stage.bot('Ana', server), await stage.bot('Luis', server), moves);
  ana.send({ type: 'resign' });
  await ana.until(({ game }) => game.result);
  return ana.state.game.id;
}

const outcomes = ({ page }) => page.locator('.outcomes li').allTextContents();

test('a review gives each column in words, a chart, accuracies and the deciding move', async () => {
  const moves = `${OPENING}17`;
  const id = await finishedGame(moves);
  const eva = await stage.person({ screen: 'phone' });
  const { page } = eva;
  await eva.open(`g/${id}`);
  await eva.seesBoard(moves);
  assert.equal(await eva.field(coach.moves).inputValue(), moves);
  await page.locator('.chart').waitFor();
  const review = await eva.api(`games/${id}/review`);
  assert.equal(await page.locator('.chart .bar').count(), moves.length);
  assert.deepEqual(
    await page.locator('.plate .detail').allInnerTexts(),
    review.accuracy.map((share) => words.accuracy(share)),
  );

  await eva.keys('ArrowLeft', 'ArrowLeft');
  await eva.seesBoard(OPENING);
  assert.equal((await outcomes(eva))[5], 'Column 6: Wins in 2, best');
  await eva.sees(coach.reasons.missed_stacked_threats({ better: 6, discs: 2, column: 6, row: 3 }));
  await page.reload();
  await eva.seesBoard(OPENING);

  await page.getByRole('button', { name: words.decidingMove }).tap();
  await eva.seesBoard(moves.slice(0, review.deciding_ply));
  await eva.status(
    `Move ${review.deciding_ply + 1}: ${coach.mistakes[review.moves[review.deciding_ply].reason.kind]}`,
  );
  await page.getByRole('slider').press('Home');
  await eva.seesBoard('');
  const outlooks = [
    'Loses in 20',
    'Loses in 21',
    'Draw',
    'Wins in 21, best',
    'Draw',
    'Loses in 21',
    'Loses in 20',
  ];
  assert.deepEqual(
    await outcomes(eva),
    outlooks.map((text, index) => `Column ${index + 1}: ${text}`),
  );
});

test('"try again from here" is unscored, and leaves the saved game alone', async () => {
  const id = await finishedGame(`${OPENING}17`);
  const ana = await stage.person();
  const { t } = ana;
  await ana.play('hard');
  await ana.drop(1);
  await ana.hasTurn();
  const saved = await ana.moves();
  await ana.open(`g/${id}?ply=16`);
  await ana.page.locator('.chart').waitFor();
  await ana.press(coach.tryAgain);
  await ana.press(t.nav.play);
  await ana.status(t.yourTurn);
  await ana.seesBoard(OPENING);
  await ana.drop(6);
  await ana.drop(6);
  await ana.status(t.practiceEnds.won);
  assert.equal((await ana.api('me')).levels.hard.played, 0);
  await ana.play('hard');
  await ana.seesBoard(saved);
});

test('the analysis board plays, undoes, takes a pasted position and has a link to it', async () => {
  const [ana, eva] = [await stage.person(), await stage.person()];
  const { t } = ana;
  await ana.open(`analysis?moves=${OPENING}1`);
  await ana.seesBoard(`${OPENING}1`);
  await ana.field(coach.moves).fill(` ${[...OPENING].join(', ')} `);
  await ana.press(analysis.analyse);
  await ana.sees(analysis.bestIs(6, 'wins in 2'));
  for (let disc = 0; disc < 3; disc++) await ana.drop(6);
  await ana.status(t.discsWin[1]);
  await ana.press(coach.undo);
  await ana.sees(analysis.bestIs(6, 'wins in 1'));
  await eva.open(await ana.field(analysis.positionLink).inputValue());
  await eva.seesBoard(`${OPENING}66`);
});

test('an impossible position names the move at fault', async () => {
  const ana = await stage.person({ locale: 'es-ES' });
  const [{ t }, spanish] = [ana, wordsOf(ana)];
  ana.expectErrors(/status of 4\d\d/);
  await ana.open(`analysis?moves=${OPENING}1`);
  for (const [moves, fault] of [
    ['448', 'not_a_column'],
    ['4444444', 'column_full'],
    ['45454541', 'game_over'],
  ]) {
    await ana.field(spanish.coach.moves).fill(moves);
    await ana.press(spanish.analysis.analyse);
    await ana.sees(t.badMove(moves.length, t.moveFaults[fault]));
    await ana.seesBoard(moves.slice(0, -1));
  }
});

test("analysis refuses one's own unfinished game, and can be switched off", async () => {
  const ana = await stage.person();
  ana.expectErrors(/status of 4\d\d/);
  await ana.play('local');
  await ana.keys(...'123321');
  await ana.hears('column 1, row 2');
  await ana.open('analysis?moves=765567');
  await ana.sees(ana.t.errors.position_in_play);

  const server = await stage.ownServer('--no-analysis');
  const pupil = await stage.person({ server });
  await pupil.open('analysis');
  await pupil.sees(pupil.t.troubles.analysis_off.title);
  await pupil.open(`g/${await finishedGame('44', server)}?ply=1`);
  await pupil.page.locator('.chart').waitFor();
  await pupil.press(coach.tryAgain);
  assert.deepEqual(await pupil.page.locator('dialog label').allInnerTexts(), ['Easy', 'Medium', 'Hard']);
});

test('no move is praised where all lose at once, and a loss on time from a win is said', async () => {
  const eva = await stage.person();
  await eva.open(`g/${await finishedGame('445532')}`);
  await eva.sees(words.lostWhileWinning(named('Ana'), words.offTheBoard.resignation, 1));
  await eva.keys('ArrowLeft');
  await eva.status(`Move 6: ${words.hopeless}`);

  const options = { clock: { initial_s: 3, increment_s: 0 } };
  const [ana] = await stageGame(await stage.bot('Ana'), await stage.bot('Luis'), '4455', options);
  await ana.until(({ game }) => game.result);
  await eva.open(`g/${ana.state.game.id}`);
  await eva.sees(words.offTheBoard.timeout);
});

test('the discs keep their sides in "try again" and in the analysis', async () => {
  const eva = await stage.person();
  const seats = () =>
    eva.page.locator('[data-cell] .disc').evaluateAll((all) => all.map((disc) => disc.className));
  await eva.open(`g/${await finishedGame('3343526')}?ply=5`);
  await eva.seesBoard('33435');
  const before = await seats();
  await eva.press(coach.tryAgain);
  await eva.press(eva.t.nav.play);
  await eva.status(eva.t.yourTurn);
  assert.deepEqual(await seats(), before);

  const [ana, luis] = await stageGame(await stage.bot('Ana'), await stage.bot('Luis'), '1212121');
  for (const side of [ana, luis]) {
    await side.until(({ game }) => game.result);
    side.send({ type: 'rematch' });
  }
  await ana.until(({ game }) => game.number === 2);
  for (const [ply, column] of [...'4455316'].entries()) await (ply % 2 ? ana : luis).move(Number(column));
  await eva.open(`g/${luis.state.game.id}`);
  await eva.press(words.openInAnalysis);
  await eva.status(eva.t.discsWin[2]);
});

test('the analysis board takes a second tap, and keeps variations', async () => {
  const ana = await stage.person();
  await ana.open('analysis');
  await ana.hasTurn();
  await ana.column(4).click({ clickCount: 4, delay: 125, force: true });
  await ana.seesBoard('4444');
  await ana.press(coach.undo);
  await ana.drop(3);
  await ana.press(analysis.moveLabel(4, 4));
  await ana.seesBoard('4444');
  await ana.press(analysis.moveLabel(2, 4));
  await ana.press(analysis.redo);
  await ana.seesBoard('444');

  await ana.open('analysis?moves=44553');
  await ana.press(analysis.bestLine);
  await ana.sees(analysis.lineIs('2 6'));
  await ana.press(coach.threats);
  await ana.hears(coach.threatsOf('Plain', `${coach.cell(2, 1)}; ${coach.cell(6, 1)}`));
});

test('a pasted game is read rightly or refused with its cause, and can be reviewed', async () => {
  const ana = await stage.person();
  ana.expectErrors(/status of 400/);
  const paste = async (text) => {
    await ana.field(coach.moves).fill(text);
    await ana.keys('Enter');
  };
  await ana.open('analysis');
  await paste('1. 4 4\n2. 5 3');
  await ana.seesBoard('4453');
  await paste('3 3 0 2');
  await ana.sees(analysis.causes.counted_from_zero());
  await ana.press(analysis.useReading('4413'));
  await ana.seesBoard('4413');
  await paste(MISSED_BLOCK);
  await ana.seesBoard(MISSED_BLOCK);
  await ana.press(analysis.reviewGame);
  await ana.page.locator('.chart').waitFor();
  await ana.press(words.lesson);
  await ana.seesBoard(MISSED_BLOCK.slice(0, 10));
});

test('the analysis board and a busy review try again by themselves', async () => {
  const ana = await stage.person();
  ana.expectErrors(/status of 503/);
  let busy = true;
  const refusal = { status: 503, json: { code: 'busy', message: '' } };
  await ana.page.route(/api\/(analysis|games\/.*\/review)/, (route) =>
    busy ? route.fulfill(refusal) : route.continue(),
  );
  for (const [path, part] of [
    ['analysis?moves=44', '.outcomes'],
    [`g/${await finishedGame('44')}`, '.chart'],
  ]) {
    busy = true;
    await ana.open(path);
    await ana.sees(ana.t.errors.busy);
    busy = false;
    await ana.page.locator(part).waitFor();
  }
});

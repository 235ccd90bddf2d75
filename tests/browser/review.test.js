import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stageGame } from './support/bot.js';
import { useStage } from './support/stage.js';

const stage = useStage();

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
  const { page, t } = eva;
  await eva.open(`g/${id}`);
  await eva.seesBoard(moves);
  assert.equal(await eva.field(t.moves).inputValue(), moves);
  await page.locator('.chart').waitFor();
  const review = await eva.api(`games/${id}/review`);
  assert.equal(await page.locator('.chart .bar').count(), moves.length);
  assert.deepEqual(
    await page.locator('.plate .detail').allInnerTexts(),
    review.accuracy.map((share) => t.accuracy(Math.round(share))),
  );

  await eva.keys('ArrowLeft', 'ArrowLeft');
  await eva.seesBoard(OPENING);
  assert.equal((await outcomes(eva))[5], 'Column 6: Wins in 2, best');
  await eva.sees(t.betterWas(6, 'wins in 2'));
  await page.reload();
  await eva.seesBoard(OPENING);

  await eva.press(t.decidingMove);
  await eva.seesBoard(moves.slice(0, review.deciding_ply));
  await eva.sees(t.verdicts[review.moves[review.deciding_ply].verdict]);
  await page.getByRole('slider').press('Home');
  await eva.seesBoard('');
  const words = [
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
    words.map((text, index) => `Column ${index + 1}: ${text}`),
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
  await ana.press(t.tryAgain);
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
  await ana.field(t.moves).fill(` ${OPENING.slice(0, 8)} ${OPENING.slice(8)} `);
  await ana.press(t.analyse);
  await ana.sees(t.bestIs(6, 'wins in 2'));
  for (let disc = 0; disc < 3; disc++) await ana.drop(6);
  await ana.status(t.discsWin[1]);
  await ana.press(t.undo);
  await ana.sees(t.bestIs(6, 'wins in 1'));
  await eva.open(await ana.field(t.positionLink).inputValue());
  await eva.seesBoard(`${OPENING}66`);
});

test('an impossible position names the move at fault', async () => {
  const ana = await stage.person({ locale: 'es-ES' });
  const { t } = ana;
  ana.expectErrors(/status of 4\d\d/);
  await ana.open(`analysis?moves=${OPENING}1`);
  for (const [moves, fault] of [
    ['448', 'not_a_column'],
    ['4444444', 'column_full'],
    ['45454541', 'game_over'],
  ]) {
    await ana.field(t.moves).fill(moves);
    await ana.press(t.analyse);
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
  await pupil.press(pupil.t.tryAgain);
  assert.deepEqual(await pupil.page.locator('dialog label').allInnerTexts(), ['Easy', 'Medium', 'Hard']);
});

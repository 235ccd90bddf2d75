import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as boards } from '../../client/web/js/board/text.js';
import { axeViolations } from './support/axe.js';
import { stageGame } from './support/bot.js';
import { wordsOf } from './support/coach.js';
import { useStage } from './support/stage.js';

const stage = useStage();

/** It fills 8 × 7 and makes no line. */
const BIG_DRAW = '31687171186778844655564416655827265511783872233232234443';

const choose = ({ page }, name) => page.getByRole('radio', { name: boards.names[name] }).check();
const hasColumns = ({ page }, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll('.column').length === wanted, count);

async function shoot({ page }, name) {
  if (process.env.CUATRO_SHOTS)
    await page.screenshot({ path: `${process.env.CUATRO_SHOTS}/${name}.png`, animations: 'disabled' });
}

test('one screen keeps a game on each board, and Big fits the smallest phone', async () => {
  const ana = await stage.person({ screen: 'small' });
  const { page } = ana;
  await ana.play('local');
  await ana.keys('8', '7');
  await ana.seesBoard('7');

  await choose(ana, '8x7');
  await hasColumns(ana, 8);
  await ana.hasTurn();
  await ana.keys('8');
  await ana.seesBoard('8');
  await page.reload();
  await ana.seesBoard('8');
  await page.evaluate(() => scrollTo(0, 0));
  const box = await page.locator('.board').boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= 320 && box.y + box.height <= 568);
  assert.ok((await ana.column(8).boundingBox()).width >= 24);
  assert.equal(await page.locator('.board td').count(), 1 + 8 * 7);
  assert.deepEqual(await axeViolations(page), []);
  await shoot(ana, 'big-phone');

  await choose(ana, '6x5');
  await hasColumns(ana, 6);
  await ana.hasTurn();
  await ana.keys(...'71212121');
  await ana.seesBoard('1212121');
  await page.locator('.slot.won').first().waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  await shoot(ana, 'small-phone');
  await choose(ana, '7x6');
  await ana.seesBoard('7');
});

test('an invitation and a seek say their board before they are accepted', async () => {
  const [ana, luis] = [await stage.person(), await stage.bot('Luis')];
  const room = await luis.open({ mode: 'online', board: '8x7' });
  await ana.open(`r/${room.code}`);
  await ana.sees('Big 8 × 7');
  await luis.seek({ board: '6x5' });
  await ana.open('quick');
  await ana.page.locator('.waiting-list').getByText('Small 6 × 5').waitFor();
  await choose(ana, '6x5');
  await ana.press(ana.t.findRival);
  await hasColumns(ana, 6);

  await ana.open('friend');
  await choose(ana, '8x7');
  assert.ok(await ana.page.locator('[name=start][value=fair]').isDisabled());
  await shoot(ana, 'invitation');
  await ana.press(ana.t.createInvitation);
  await hasColumns(ana, 8);
});

test('a review on Big says which moves it has not judged, and its analysis keeps the board', async () => {
  const [ana, one, two] = [await stage.person(), await stage.bot('Eva'), await stage.bot('Luis')];
  const [room] = await stageGame(one, two, BIG_DRAW, { board: '8x7' });
  const { review } = wordsOf(ana);
  await ana.open(`g/${room.state.game.id}?ply=2`);
  await ana.sees(review.unjudgedText);
  const { judged_from: from } = await ana.api(`games/${room.state.game.id}/review`);
  await ana.sees(review.judgedFrom(from + 1));
  assert.equal(await ana.page.locator('.outcomes li').count(), 0);
  assert.equal(await ana.page.locator('.bar.unjudged').count(), from);

  await ana.press(review.openInAnalysis);
  await ana.sees(boards.errors.unsolved);
  await ana.seesBoard('31');
  await ana.open(`g/${room.state.game.id}?ply=${from}`);
  await ana.page.locator('.outcomes li').nth(7).waitFor();
  await shoot(ana, 'review');

  await ana.open('analysis?moves=1212&board=8x7');
  await ana.seesBoard('1212');
  await choose(ana, '6x5');
  await ana.seesBoard('');
  await ana.page.locator('.outcomes .draw.best').first().waitFor();
  assert.equal(await ana.page.locator('.outcomes li').count(), 6);
  assert.match(ana.page.url(), /analysis\?board=6x5$/);
  await shoot(ana, 'analysis');
});

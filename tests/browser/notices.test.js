/** What the owner does reaches every open page. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { es as rivals } from '../../client/web/js/rivals/text.js';
import { acquaint } from './support/bot.js';
import { goTo } from './support/class.js';
import { outOfView } from './support/inspection.js';
import { admin } from './support/owner.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('a visitor sees the notice, on the projector too, and a dismissed one stays dismissed', async () => {
  const { code } = await (
    await stage.bot('Marta')
  ).api('POST', 'tournaments', { name: '4.º B', format: 'swiss', clock: { initial_s: 180, increment_s: 2 } });
  const eva = await stage.person();
  const notice = eva.page.locator('.notice').getByText('Back at six');
  await eva.page.clock.install();
  const asked = eva.page.waitForResponse('**/api/notice');
  await eva.open(`t/${code}/screen`);
  await asked;
  await admin(stage.server, 'notice', 'Back at six');
  await eva.setHidden(false);
  await notice.click();
  await eva.press(eva.t.close);
  await notice.waitFor({ state: 'detached' });

  const loaded = eva.page.waitForResponse('**/admin/notice.js');
  await eva.open('watch');
  await loaded;
  await eva.page.waitForLoadState('networkidle');
  assert.equal(await notice.count(), 0);

  // The same words posted again are a new notice.
  await admin(stage.server, 'notice', 'Back at six', '--minutes', '5');
  await eva.page.clock.fastForward(20_000);
  await notice.waitFor();
  assert.deepEqual(await eva.context.cookies(), []);
  await admin(stage.server, 'notice', '');
});

test('when a ban is lifted, the screen that it refused opens by itself', async () => {
  const ana = await stage.person();
  ana.expectErrors(/status of 403/);
  await ana.play('local');
  const { id } = await ana.api('me');
  await admin(stage.server, 'ban', id);
  await ana.page.reload();
  await ana.sees(ana.t.troubles.banned.title);
  await ana.page.locator('.notice').waitFor();
  await admin(stage.server, 'unban', id);
  await ana.hasTurn();
  assert.equal(await ana.page.locator('.notice').count(), 0);
});

test('three notices leave the board and its buttons in view, with the urgent one in front', async () => {
  const [ana, marta] = [await stage.person({ screen: 'small', locale: 'es-ES' }), await stage.bot('Marta')];
  const { page, t } = ana;
  await ana.open('quick');
  await acquaint(marta, ana);
  await ana.press(t.findRival);
  await goTo(ana, 'play/easy');
  const clock = { initial_s: 180, increment_s: 2 };
  const { code } = await marta.open({ mode: 'online', rival: (await ana.api('me')).id, clock });
  await admin(stage.server, 'notice', 'El servidor se apaga a las seis. '.repeat(6));
  await page.locator('.notice').nth(2).waitFor({ state: 'attached' });
  for (const path of ['play/easy', 'puzzles/daily']) {
    await goTo(ana, path);
    await ana.hasTurn();
    for (const [width, height] of [
      [860, 600],
      [568, 320],
      [320, 568],
    ]) {
      await page.setViewportSize({ width, height });
      assert.deepEqual(await page.evaluate(outOfView), [], `${path} at ${width}`);
      assert.ok(await page.locator(`.notice [href="r/${code}"]`).isVisible());
    }
  }
  await ana.press(`+2: ${t.otherNotices}`);
  await ana.press(rivals.later);
  await ana.press(`−1: ${t.otherNotices}`);
  await page.locator('.foremost .from-owner').waitFor();
  assert.deepEqual(await page.evaluate(outOfView), [], 'the long notice in front');
  await admin(stage.server, 'notice', '');
});

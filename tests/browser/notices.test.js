/** What the owner does reaches every open page. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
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

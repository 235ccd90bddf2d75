/** What the owner does reaches every open page. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { admin } from './support/owner.js';
import { useStage } from './support/stage.js';

const stage = useStage();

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

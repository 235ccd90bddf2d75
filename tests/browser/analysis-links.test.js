/** The analysis board, opened by a link or given one. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/coach/analysis-text.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('while a link is read, the address keeps its moves and nothing is solved', async () => {
  const ana = await stage.person();
  const solved = [];
  ana.page.on('request', (request) => request.url().includes('api/analysis') && solved.push(request.url()));
  const held = new Promise((hold) => ana.page.route('**/api/positions', hold));
  await ana.open('analysis?moves=4453');
  const reading = await held;
  await ana.sees(words.solving);
  await ana.keys('7');
  assert.ok(ana.page.url().endsWith('analysis?moves=4453'));
  await reading.continue();
  await ana.page.locator('.outcomes').waitFor();
  assert.deepEqual(solved, [`${ana.base}api/analysis?moves=4453`]);
});

test('a pasted link keeps who started, and so who won', async () => {
  const ana = await stage.person();
  await ana.open('analysis');
  for (const starter of [2, 1]) {
    await ana.page
      .locator('textarea')
      .first()
      .fill(`https://example.org/analysis?moves=1212121&starter=${starter}`);
    await ana.keys('Enter');
    await ana.status(ana.t.discsWin[starter]);
    const review = await ana.control(words.reviewGame).getAttribute('href');
    assert.equal(review.endsWith('starter=2'), starter === 2);
  }
});

test('another site’s parameters are read whole, or refused', async () => {
  const ana = await stage.person();
  ana.expectErrors(/status of 400/);
  await ana.open('analysis?pos=4453');
  await ana.seesBoard('4453');
  await ana.open('analysis?game=4453');
  await ana.sees(words.causes.link_without_moves());
});

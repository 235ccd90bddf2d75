import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { axeViolations } from './support/axe.js';
import { stageGame } from './support/bot.js';
import { TIMEOUT_MS } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();

/** Opens a page of another origin that holds this HTML. */
async function blog(t, html) {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const context = await stage.browser.newContext({ locale: 'en-GB', viewport: { width: 1300, height: 560 } });
  t.after(() => context.close().then(() => site.close()));
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  return { page, context, requests, errors };
}

const api = async (path, options) => (await fetch(`${stage.server.direct}api/${path}`, options)).json();
const shot = (page, name) =>
  process.env.CUATRO_SHOTS && page.screenshot({ path: `${process.env.CUATRO_SHOTS}/${name}.png` });

async function finishedGame() {
  const [host] = await stageGame(await stage.bot('<b>Ana</b>'), await stage.bot('Maximiliano'), '1212121');
  return host.state.game.id;
}

test('another site embeds a position, a replay and a puzzle, by keyboard and with no player', async (t) => {
  const [game, puzzle] = [await finishedGame(), await api('puzzles/daily')];
  const { token } = await api('players', { method: 'POST' });
  const headers = { authorization: `Bearer ${token}` };
  const { line } = await api(`puzzles/${puzzle.id}/solution`, { method: 'POST', headers });
  const frame = (path, more) => `<iframe src="${stage.server.url}embed/${path}" ${more}></iframe>`;
  const { page, context, requests, errors } = await blog(
    t,
    frame('board?moves=8853&board=8x7&lang=es&theme=dark', 'width=400 height=500 sandbox="allow-scripts"') +
      frame(`g/${game}`, 'width=240 height=340') +
      frame(`puzzles/${puzzle.id}`, 'width=240 height=400'),
  );
  const [position, replay, solving] = [0, 1, 2].map((nth) => page.frameLocator('iframe').nth(nth));
  const shows = (embed, moves) => embed.locator(`.board[data-moves="${moves}"]`).waitFor();

  await shows(position, '8853');
  assert.equal(await position.locator('h1').textContent(), 'Juegan las lisas');
  assert.equal(await position.locator('.column').count(), 8);
  await shows(replay, '1212121');
  assert.match(await replay.locator('h1').textContent(), /<b>Ana<\/b>.*Maximiliano/);
  await shows(solving, puzzle.moves);
  await shot(page, 'embeds');
  await replay.locator('[data-key=step-first]').focus();
  for (const key of ['Enter', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await shows(replay, '12');

  await solving.locator('.column[tabindex="0"]').focus();
  for (let ply = 0; ply < line.length; ply += 2) {
    await shows(solving, puzzle.moves + line.slice(0, ply));
    await page.keyboard.press(line[ply]);
  }
  await solving.locator('[data-stage=solved]').waitFor();

  for (const embed of [position, replay, solving]) {
    const spill = (root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
    assert.deepEqual(await embed.locator('html').evaluate(spill), [0, 0]);
  }
  assert.deepEqual(await context.cookies(), []);
  const others = requests.filter((url) => !url.startsWith(`${stage.server.url}embed/`));
  assert.deepEqual(others, [page.url()]);
  assert.deepEqual(errors, []);

  await page.goto(`${stage.server.url}embed/puzzles/${puzzle.id}`);
  await page.locator('.board').waitFor();
  assert.deepEqual(await axeViolations(page), []);
});

test('another site cannot frame the rest', async (t) => {
  const paths = ['', 'settings', 'admin', 'puzzles/daily', 'embed/', 'api/server', 'board.svg'];
  const frames = paths.map((path) => `<iframe src="${stage.server.url}${path}"></iframe>`);
  const { page } = await blog(t, frames.join(''));
  const shown = await Promise.all(
    page
      .mainFrame()
      .childFrames()
      .map((it) => it.evaluate('location.protocol')),
  );
  assert.deepEqual(shown, Array(paths.length).fill('chrome-error:'));
});

test('a replay offers its picture, its GIF and the code that embeds it', async () => {
  const game = await finishedGame();
  const { page } = await stage.person({ screen: 'phone' });
  await page.goto(`${stage.server.url}g/${game}`);
  await page.locator('[data-key=pictures]').click();
  await page.locator('.shared-picture').evaluate((image) => image.decode());
  await shot(page, 'share');
  assert.deepEqual(await axeViolations(page), []);
  const code = await page.getByLabel('Code to embed').inputValue();
  assert.match(code, new RegExp(`^<iframe src="http://[^"]+/embed/g/${game}" title=`));
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Animated GIF').click(),
  ]);
  assert.equal(readFileSync(await download.path()).toString('latin1', 0, 6), 'GIF89a');
});

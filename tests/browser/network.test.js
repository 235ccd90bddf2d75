import assert from 'node:assert/strict';
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { axeViolations } from './support/axe.js';
import { stageGame } from './support/bot.js';
import { chromiumWithoutCookies } from './support/browser.js';
import { playOut } from './support/match.js';
import { REPOSITORY } from './support/server.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage();

const connection = ({ page }, health) =>
  page.locator(`.connection[data-health=${health}]`).waitFor({ state: 'attached' });

/** Someone at the board for two, whose server is about to be killed. */
async function onDoomedServer(...flags) {
  const server = await stage.ownServer(...flags);
  const ana = await stage.person({ server });
  ana.expectErrors(/WebSocket connection|net::ERR_/);
  await ana.play('local');
  return { server, ana };
}

test('through a restart the page says so, keeps a disc played meanwhile, and goes on', async () => {
  const { server, ana } = await onDoomedServer();
  await playOut([ana], '44');
  await ana.hears('column 4, row 2');
  await server.kill();
  await ana.sees(ana.t.health.lost);
  assert.deepEqual(await axeViolations(ana.page), []);
  await playOut([ana], '5', { played: '44' });
  await server.run();
  await ana.hears('column 5, row 1');
  await ana.page.reload();
  await ana.seesBoard('445');
});

test('a disc played without a connection is called unsent until the machine can answer', async () => {
  const { server, ana } = await onDoomedServer();
  await ana.play('easy');
  await server.kill();
  await ana.sees(ana.t.health.lost);
  await ana.drop(4);
  await ana.status(ana.t.unsent);
  await server.run();
  await ana.status(ana.t.yourTurn);
  assert.match(await ana.moves(), /^4\d$/);
});

test('a move whose answer was lost is played once', async () => {
  const ana = await stage.person();
  const tap = await tapSockets(ana);
  await ana.play('local');
  const stored = new Promise(
    (resolve) => (tap.down = (message, socket) => socket > 1 || message.type !== 'moved' || resolve()),
  );
  await ana.drop(4);
  await stored;
  await tap.cut();
  await ana.hears('column 4, row 1');
  await playOut([ana], '5', { played: '4' });
  assert.deepEqual(await ana.page.evaluate(() => window.passing), []);
});

/** A spectator whose socket has died without a word, so that they have missed a move. */
async function deafSpectator(prepare) {
  const [host] = await stageGame(await stage.bot('Ana'), await stage.bot('Luis'), '44');
  const eva = await stage.person();
  await prepare?.(eva);
  const tap = await tapSockets(eva);
  await eva.open(`r/${host.code}`);
  await eva.seesBoard('44');
  const dead = tap.connections;
  tap.up = tap.down = (_, socket) => socket > dead;
  await host.move(5);
  return eva;
}

test('a silently dead socket is noticed, and the current board shown', async () => {
  const eva = await deafSpectator();
  await eva.seesBoard('445');
  await connection(eva, 'online');
});

test('a phone that wakes shows the current board, with no reload', async () => {
  // Asleep, its long timers never fire, so only the waking can bring it back.
  const eva = await deafSpectator(({ page }) =>
    page.addInitScript(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      const wait = setTimeout;
      window.setTimeout = (action, ms) => (document.hidden && ms > 1000 ? 0 : wait(action, ms));
    }),
  );
  await eva.setHidden(false);
  await eva.seesBoard('445');
});

test('retries back off with jitter, and coming online cuts the wait short', async () => {
  const { server, ana } = await onDoomedServer();
  const { page } = ana;
  // Each wait after a socket fails is noted; the first two are skipped, and the third never ends.
  await page.evaluate(() => {
    const [wait, Real] = [setTimeout, WebSocket];
    window.waits = [];
    window.WebSocket = class extends Real {
      constructor(url) {
        super(url);
        if (!url.endsWith('/me')) this.addEventListener('close', () => (window.failed = true));
      }
    };
    window.setTimeout = (action, ms) => {
      if (!window.failed) return wait(action, ms);
      window.failed = false;
      return window.waits.push(ms) < 3 ? wait(action) : 0;
    };
  });
  await server.kill();
  await page.waitForFunction(() => window.waits.length === 3);
  const waits = await page.evaluate(() => window.waits);
  assert.ok(waits[0] < waits[2], String(waits));
  assert.ok(waits.some((ms) => !Number.isInteger(ms)));
  await server.run();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await connection(ana, 'online');
});

test('after an upgrade the page reloads, but only between games', async () => {
  const { server, ana } = await onDoomedServer();
  const build = () => ana.page.locator('html').getAttribute('data-build');
  const old = await build();
  await playOut([ana], '4545');
  await ana.hears('column 5, row 2');

  server.webDir = stage.folder();
  cpSync(join(REPOSITORY, 'client/web'), server.webDir, { recursive: true });
  appendFileSync(join(server.webDir, 'js/main.js'), '// A newer build.\n');
  await server.kill();
  await connection(ana, 'lost');
  // The end of a game imports a panel, and the old build's files are gone. Nothing else may be missing.
  const missing = [];
  ana.page.on('response', (response) => response.status() === 404 && missing.push(response.url()));
  ana.expectErrors(/status of 404/);
  await server.run();
  await connection(ana, 'online');

  await playOut([ana], '454', { played: '4545' });
  await ana.status(ana.t.wins(ana.t.playerNumber(1)));
  assert.equal(await build(), old);
  assert.equal(await ana.page.getByText(ana.t.errors.network).count(), 0);
  await ana.press(ana.t.again);
  await ana.page.locator(`html:not([data-build="${old}"])`).waitFor();
  await ana.status(ana.t.turnOf(ana.t.playerNumber(2)));
  for (const url of missing) assert.ok(url.includes(`/assets/${old}/`), url);
});

test('a full server has a screen, and lets the person in when there is room', async () => {
  const server = await stage.ownServer('--max-connections', '12');
  const bot = await stage.bot('Crowd', server);
  const { code } = await bot.api('POST', 'rooms', { mode: 'local' });
  await bot.fill(code);
  const ana = await stage.person({ server });
  await ana.open('play/easy');
  await ana.sees(ana.t.troubles.server_full.title);
  assert.deepEqual(await axeViolations(ana.page), []);
  bot.leave();
  await ana.status(ana.t.yourTurn);
});

test('with cookies blocked the page says so, and can still watch', async () => {
  await stageGame(await stage.bot('Marta'), await stage.bot('Luis'), '17', { listed: true });
  const ana = await stage.person({ browser: chromiumWithoutCookies(stage.folder()) });
  ana.expectErrors(/status of 401/);
  await ana.open('./');
  await ana.sees(ana.t.troubles.cookies_blocked.title);
  assert.deepEqual(await axeViolations(ana.page), []);
  await ana.press(ana.t.watchGames);
  await ana.page.locator('.live-games .tile').click();
  await ana.seesBoard('17');
});

test('messages and words from a newer server are ignored or shown plainly', async () => {
  const ana = await stage.person();
  const tap = await tapSockets(ana);
  let state;
  tap.down = (message) => (message.type === 'state' ? (state = message) : true);
  await ana.play('local');
  tap.toPage({ type: 'fireworks' });
  tap.toPage({ type: 'reaction', seat: 1, reaction: 'constructor' });
  tap.toPage({ type: 'error', code: 'new_rule', message: '' });
  await ana.isTold(ana.t.errors.unknown);
  const result = { winner: 2, reason: 'referee', lines: [], score: null };
  tap.toPage({ ...state, mode: 'league', game: { ...state.game, turn: null, result } });
  await ana.sees(ana.t.gameOver);
});

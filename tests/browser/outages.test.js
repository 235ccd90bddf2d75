import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as online } from '../../client/web/js/room/online-text.js';
import { playOut } from './support/match.js';
import { named } from './support/person.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage('--first-move-s', '600');
const CLOCK = { initial_s: 600, increment_s: 0 };

/** Seats `person` against a bot in a clocked game, with their clock running. */
async function onTheClock(person) {
  const rival = await (await stage.bot('Luis')).open({ mode: 'online', clock: CLOCK });
  await person.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  await person.drop(4);
  await rival.move(5);
  await person.seesBoard('445');
  return rival;
}

const ownClock = ({ page }) => page.locator('.plate.seat2 .clock');

test('a socket that is accepted and never answered is given up, and an unsent disc arrives', async () => {
  const ana = await stage.personOnBadNetwork();
  const rival = await onTheClock(ana);
  // The timers that the page sets bound its return, whatever the machine's load.
  await ana.page.evaluate(() => {
    const [wait, Real] = [setTimeout, WebSocket];
    window.waits = [];
    window.WebSocket = class extends Real {
      constructor(url) {
        super(url);
        window.noting = !url.endsWith('/me');
      }
      close() {
        super.close();
        window.noting = !this.url.endsWith('/me');
      }
    };
    window.setTimeout = (action, ms) => {
      if (window.noting && document.querySelector('[data-health=lost]')) window.waits.push(ms);
      window.noting = false;
      return wait(action, ms);
    };
  });
  ana.network.silence();
  await ana.drop(5);
  await ana.status(ana.t.unsent);
  await ana.network.swallowsSocket();
  ana.network.restore();
  await rival.until(({ game }) => game.moves === '4455');
  const [attempt, pause] = await ana.page.evaluate(() => window.waits);
  assert.ok(attempt + pause < 4500, `${attempt} + ${pause}`);
});

test('a game is played over a slow network, and its discs are not called unsent', async () => {
  const ana = await stage.personOnBadNetwork();
  await ana.play('local');
  ana.network.delayMs = 150;
  await ana.keys(...'12121');
  await ana.hears('column 1, row 3');
  await ana.seesBoard('12121');
});

test('without a connection the clock stops counting and says so, and is right again afterwards', async () => {
  const ana = await stage.personOnBadNetwork();
  await ana.page.clock.install();
  await onTheClock(ana);
  ana.network.drop();
  await ownClock(ana).getByText('?').waitFor();
  const shown = await ownClock(ana).innerText();
  await ana.page.clock.fastForward(700_000);
  await ana.page.clock.runFor(200);
  assert.equal(await ownClock(ana).innerText(), shown);
  ana.network.restore();
  await ownClock(ana)
    .getByText(/^\d+:\d\d$/)
    .waitFor();
  assert.match(await ownClock(ana).innerText(), /^[7-9]:/);
});

test('a page that was suspended asks for the clocks again', async () => {
  const ana = await stage.person();
  const tap = await tapSockets(ana);
  await onTheClock(ana);
  // The server's clock has run on meanwhile.
  tap.down = (message) => {
    if (message.type !== 'state') return true;
    message.game.time.remaining_ms[1] = 300_000;
    return tap.toPage(message);
  };
  await ana.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 9000;
  });
  await ownClock(ana).getByText(/^4:/).waitFor();
});

test('on one screen play is held after one unsent disc, which outlasts a reload', async () => {
  const ana = await stage.personOnBadNetwork();
  await ana.play('local');
  ana.network.drop();
  await ana.sees(ana.t.health.lost);
  await ana.keys(...'1212121');
  await ana.isTold(ana.t.waitForUnsent);
  await ana.status(ana.t.unsent);
  await ana.seesBoard('1');
  await ana.page.goto('about:blank');
  ana.network.restore();
  await ana.play('local');
  await ana.hears('column 1, row 1');
  await playOut([ana], '2', { played: '1' });
});

test('an unsent resignation is kept through a change of tab, and "No connection" retries by itself', async () => {
  const ana = await stage.personOnBadNetwork();
  const { t } = ana;
  await ana.play('easy');
  await ana.drop(4);
  await ana.hasTurn();
  ana.network.drop();
  await ana.sees(t.health.lost);
  await ana.keys('n');
  await ana.confirm();
  await ana.status(t.unsentEnding);
  await ana.press(t.levels.hard);
  await ana.isTold(t.keptUnsent);
  await ana.sees(t.troubles.network.title);
  await ana.press(t.retry);
  await ana.isTold(t.errors.network);
  ana.network.restore();
  await ana.status(t.yourTurn);
  await ana.press(t.levels.easy);
  await ana.hears(t.newGame);
  assert.equal((await ana.api('me')).levels.easy.losses, 1);
});

test('a disc that arrives after the end is said to be lost', async () => {
  const ana = await stage.personOnBadNetwork();
  const rival = await onTheClock(ana);
  ana.network.drop();
  await ana.drop(5);
  rival.send({ type: 'resign' });
  await rival.until(({ game }) => game.result);
  ana.network.restore();
  await ana.isTold(ana.t.errors.move_too_late);
  await ana.seesBoard('445');
});

test('a screen whose files could not be fetched opens when the network is back', async () => {
  const ana = await stage.personOnBadNetwork();
  await ana.play('local');
  ana.network.drop();
  await ana.press(ana.t.nav.learn);
  await ana.sees(ana.t.troubles.network.title);
  ana.network.restore();
  await ana.page.locator('.hub [href=lessons]').waitFor();
});

test('the statistics come by themselves after a failure', async () => {
  const ana = await stage.person();
  ana.expectErrors(/net::ERR_/);
  await ana.play('easy');
  await ana.drop(4);
  await ana.hasTurn();
  await ana.page.route('**/api/me', (request) => request.abort(), { times: 2 });
  await ana.keys('n');
  await ana.confirm();
  await ana.page.locator('.stats dd').last().getByText('1').waitFor();
});

for (const file of ['js/room/table.js', 'js/text/en.js', 'css/first.css']) {
  test(`a page that lacks ${file} reloads by itself`, async () => {
    const ana = await stage.person();
    ana.expectErrors(/status of 404|MIME type/);
    let loads = 0;
    await ana.page.route('**/*', (route) => {
      if (route.request().isNavigationRequest()) loads++;
      return loads < 2 && route.request().url().endsWith(file)
        ? route.fulfill({ status: 404 })
        : route.continue();
    });
    await ana.page.goto(ana.base, { waitUntil: 'commit' });
    await ana.page.waitForFunction(() => performance.getEntriesByType('navigation')[0].type === 'reload');
    await ana.hasTurn();
    assert.equal(loads, 2);
  });
}

test('a browser that is too old gets a sentence', async () => {
  const ana = await stage.person();
  await ana.page.addInitScript(() => (CSS.supports = () => false));
  await ana.page.goto(ana.base);
  await ana.page.getByText('This browser is too old').waitFor();
  assert.equal(await ana.page.locator('.masthead').count(), 0);
});

test('a running clock keeps the screen on, and every other screen leads back to it until the game ends', async () => {
  const ana = await stage.person({ screen: 'small' });
  await ana.page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock = { request: async () => (window.locks++, { release: () => window.locks-- }) };
  });
  const rival = await onTheClock(ana);
  const notice = ana.page.locator('.notice');
  assert.equal(await ana.page.evaluate(() => window.locks), 1);
  await ana.press(ana.t.nav.play);
  await notice.getByText(online.yourClockRuns(named('Luis'))).waitFor();
  assert.equal(await ana.page.evaluate(() => window.locks), 0);
  await ana.open('help');
  await ana.press(online.backToGame);
  await ana.seesBoard('445');
  assert.equal(await notice.count(), 0);
  await ana.drop(5);
  await ana.press(ana.t.nav.learn);
  await notice.getByText(online.gameGoesOn(named('Luis'))).waitFor();
  rival.send({ type: 'resign' });
  await notice.getByText(ana.t.youWon).waitFor();
  await ana.press(ana.t.close);
  await notice.waitFor({ state: 'detached' });
});

test('the host of a clocked invitation is warned, and called back when the guest sits', async () => {
  const ana = await stage.person();
  const link = await ana.invite('Ana', { clock: [630, 0] });
  await ana.sees(online.stayNear);
  assert.match(await ana.page.locator('.top .chip').textContent(), /^10 min 30 s$/);
  await ana.press(ana.t.nav.learn);
  await (await stage.bot('Luis')).sit(link.slice(-8));
  await ana.page
    .locator('.notice')
    .getByText(online.yourClockRuns(named('Luis')))
    .waitFor();
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stageGame } from './support/bot.js';
import { playOut } from './support/match.js';
import { useStage } from './support/stage.js';

const stage = useStage();

/** Whether an element is wholly on screen, with nothing over its corners. */
async function inView(locator) {
  // A control that has just appeared is deaf to the pointer, and so to `elementFromPoint`.
  await locator.page().waitForFunction(() => !document.querySelector('[data-fresh]'));
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [
      [left + 8, top + 8],
      [right - 8, bottom - 8],
    ];
    return scrollY === 0 && corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}

const apart = (a, b) =>
  a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;

async function recordShifts(page) {
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) => {
      window.shifts.push(
        ...list.getEntries().map(({ sources }) => sources.map(({ node }) => node?.className)),
      );
    }).observe({ type: 'layout-shift', buffered: true });
  });
}

const layouts = {
  'a small phone': { screen: 'small' },
  'a phone on its side': { screen: 'sideways' },
  'a desktop': { screen: 'desktop' },
  'a desktop at 200% zoom': { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
};

for (const [name, options] of Object.entries(layouts)) {
  test(`on ${name} the board, the turn and "again" need no scrolling`, async () => {
    const ana = await stage.person({ ...options, locale: 'es-ES' });
    const { page, t } = ana;
    const check = async (...more) => {
      for (const part of [page.locator('.board'), page.locator('.status'), ...more])
        assert.ok(await inView(part), String(part));
    };
    await ana.play('local');
    await check();
    assert.ok((await ana.column(1).boundingBox()).width >= 36);
    await playOut([ana], '1717171');
    await ana.status(t.wins(t.playerNumber(1)));
    await check(ana.control(t.again));

    const rival = await stage.bot('Luis');
    const room = await rival.open({ mode: 'online', clock: { initial_s: 600, increment_s: 2 } });
    await ana.join(`r/${room.code}`, 'Ana');
    await room.move(4);
    await ana.hasTurn();
    await check(...(await page.getByRole('timer').all()));
  });
}

test('an offer, the clocks and the board are in view together, in a split screen too', async () => {
  const ana = await stage.person({ screen: 'small', locale: 'es-ES' });
  const { page, t } = ana;
  const rival = await (
    await stage.bot('Luis Miguel')
  ).open({ mode: 'online', clock: { initial_s: 600, increment_s: 2 } });
  await ana.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  rival.send({ type: 'offer', kind: 'takeback' });
  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [360, 340],
    [412, 380],
    [360, 390],
  ]) {
    await page.setViewportSize({ width, height });
    await ana.control(t.accept).click({ trial: true });
    const parts = [ana.control(t.accept), ana.control(t.decline), page.locator('.board')];
    for (const part of [...parts, ...(await page.getByRole('timer').all())])
      assert.ok(await inView(part), `${part} at ${width} × ${height}`);
  }
});

test('an offer stays in view when the page is scrolled, is easy to tap, and is not covered by "Reconnecting"', async () => {
  const ana = await stage.personOnBadNetwork({ screen: 'small', locale: 'es-ES' });
  const { page, t } = ana;
  const rival = await (await stage.bot('Luis')).open({ mode: 'online' });
  await ana.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  rival.send({ type: 'offer', kind: 'takeback' });
  for (const answer of [t.accept, t.decline])
    assert.ok((await ana.control(answer).boundingBox()).height >= 44);
  ana.network.drop();
  await ana.sees(t.health.lost);
  for (const [width, height] of [
    [320, 568],
    [390, 720],
    [568, 320],
    [360, 390],
    [1000, 520],
  ]) {
    await page.setViewportSize({ width, height });
    for (const end of [0, 9999]) {
      await page.evaluate((y) => scrollTo(0, y), end);
      const [offer, lost] = await Promise.all(
        ['.prompt', '.connection span'].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(offer.y >= 0 && offer.y + offer.height <= height, `${offer.y} at ${width} × ${height}`);
      assert.ok(apart(offer, lost), `covered at ${width} × ${height}, scrolled by ${end}`);
    }
  }
});

test('"Resign?" closes when the game ends', async () => {
  const ana = await stage.person();
  const rival = await (await stage.bot('Luis')).open({ mode: 'online' });
  await ana.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  await ana.drop(4);
  await rival.move(5);
  await ana.press(ana.t.resign);
  await ana.sees(ana.t.giveUp.online.text);
  rival.send({ type: 'resign' });
  await ana.page.locator('dialog').waitFor({ state: 'detached' });
});

test('on a phone the review shows its sentence together with the board', async () => {
  const [over] = await stageGame(await stage.bot('Marta'), await stage.bot('Luis'), '4545454');
  const ana = await stage.person({ screen: 'phone' });
  await ana.open(`g/${over.state.game.id}`);
  await ana.page.locator('.chart').waitFor();
  for (const part of ['.saying', '.board']) assert.ok(await inView(ana.page.locator(part)), part);
});

test('on its side, a notice and a reaction cover neither the board nor an offer', async () => {
  const ana = await stage.person({ screen: 'sideways' });
  const { page, t } = ana;
  const code = (await ana.invite('Ana')).split('/').at(-1);
  // Both fade on a timer, which would race the measuring.
  await page.evaluate(() => (Element.prototype.remove = () => {}));
  const rival = await (await stage.bot('Luis')).sit(code);
  await ana.drop(4);
  await rival.move(4);
  rival.send({ type: 'offer', kind: 'draw' });
  rival.send({ type: 'react', reaction: 'good_move' });
  const [toast, bubble, board, offer] = await Promise.all(
    ['.toast', '.bubble', '.frame', '.prompt'].map((part) => page.locator(part).first().boundingBox()),
  );
  for (const notice of [toast, bubble]) assert.ok(apart(notice, board) && apart(notice, offer));

  await ana.press(t.shareGame);
  await ana.control(t.copyLink).waitFor();
  const link = await ana.control(t.copyLink).boundingBox();
  assert.ok(link.y + link.height <= page.viewportSize().height - 8);
});

for (const screen of ['small', 'desktop']) {
  test(`a first visit shifts no layout (${screen})`, async () => {
    const ana = await stage.person({ screen, locale: 'es-ES', reducedMotion: 'no-preference' });
    const { page } = ana;
    await recordShifts(page);
    await ana.open('./');
    await ana.drop(4);
    await ana.hasTurn();
    await page.waitForLoadState('networkidle');
    assert.deepEqual(await page.evaluate(() => window.shifts), []);
  });

  test(`no other screen shifts as it loads (${screen})`, async () => {
    const [host, guest] = [await stage.bot('Marta'), await stage.bot('Luis')];
    const clock = { initial_s: 600, increment_s: 2 };
    const invitation = await host.open({ mode: 'online', clock });
    const [live] = await stageGame(host, guest, '4453', { listed: true, clock });
    const [over] = await stageGame(host, guest, '4545454');
    const ready = {
      [`r/${invitation.code}`]: '.answer input',
      [`r/${live.code}`]: '.watching',
      [`g/${over.state.game.id}`]: '.chart',
      'analysis?moves=3645433245225453': '.outcomes',
      watch: '.live-games .tile',
      tv: '.steps',
      quick: '[data-health=online]',
      help: 'figure',
    };
    const ana = await stage.person({ screen, locale: 'es-ES' });
    await recordShifts(ana.page);
    for (const [path, selector] of Object.entries(ready)) {
      await ana.open(path);
      await ana.page.locator(selector).first().waitFor();
      await ana.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      assert.deepEqual(await ana.page.evaluate(() => window.shifts), [], path);
    }
  });
}

test('the policy is strict, assets are compressed and cacheable, and the manifest has its icons', async () => {
  const get = (path) => fetch(new URL(path, stage.server.direct));
  const index = await get('./');
  const policy = index.headers.get('content-security-policy');
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe|https?:|\*/);
  const script = await get((await index.text()).match(/assets\/\w+\/js\/room\/table\.js/)[0]);
  assert.match(script.headers.get('cache-control'), /immutable/);
  assert.match(script.headers.get('content-encoding'), /gzip|br/);
  const { icons } = await (await get('manifest.webmanifest')).json();
  for (const { src, type } of icons)
    assert.equal((await get(src)).headers.get('content-type').split(';')[0], type);
});

test('link previews of invitations and replays hold names as text', async () => {
  const names = ['"><img src=x>', 'ليلى 🎉'];
  const [host, guest] = [await stage.bot(names[0]), await stage.bot(names[1])];
  const invitation = await host.open({ mode: 'online' });
  const [played] = await stageGame(host, guest, '4545454');
  const { page, base } = await stage.person({ javaScriptEnabled: false });
  for (const [path, expected] of [
    [`r/${invitation.code}`, [names[0]]],
    [`g/${played.state.game.id}`, names],
  ]) {
    await page.goto(base + path);
    const preview = await Promise.all(
      ['title', 'description'].map((part) =>
        page.locator(`meta[property="og:${part}"]`).getAttribute('content'),
      ),
    );
    for (const name of expected) assert.ok(preview.join().includes(name), `${name} in ${preview}`);
    assert.equal(await page.locator('img').count(), 0);
  }
});

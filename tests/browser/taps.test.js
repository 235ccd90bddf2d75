import assert from 'node:assert/strict';
import { test } from 'node:test';
import { named } from './support/person.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage('--first-move-s', '600');
stage.defaults = { realPace: true };

/** Stops the page's time, so that what follows happens "150 ms later" however slow the machine is. */
const stopTime = async ({ page }) => page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));

async function middleOf(person, name) {
  await person.control(name).click({ trial: true });
  const { x, y, width, height } = await person.control(name).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function withOwnTime(options) {
  const person = await stage.person(options);
  await person.page.clock.install();
  return person;
}

/** Taps a control, waits for `next` to show, and taps the same spot 150 ms after the first time. */
async function doubleTap(person, name, next) {
  const spot = await middleOf(person, name);
  await stopTime(person);
  await person.page.mouse.click(...spot);
  await next.waitFor();
  await person.page.clock.runFor(150);
  await person.page.mouse.click(...spot);
  await person.page.clock.resume();
}

/** Gives a function that taps one spot again and again, each time stamped `gapMs` after the last. */
async function stampedTaps({ context, page }, [x, y], gapMs) {
  const devtools = await context.newCDPSession(page);
  // Not in the past: the page reads any time from before it loaded as zero.
  const start = Date.now();
  let clickCount = 0;
  return async () => {
    const timestamp = (start + clickCount++ * gapMs) / 1000;
    for (const type of ['mousePressed', 'mouseReleased'])
      await devtools.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount, timestamp });
  };
}

async function againstBot(person) {
  const rival = await (await stage.bot('Luis')).open({ mode: 'online' });
  await person.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  await person.drop(4);
  await rival.move(5);
  await person.seesBoard('445');
  return rival;
}

test('a double tap on New game neither resigns nor dismisses the question', async () => {
  const ana = await withOwnTime({ screen: 'small', viewport: { width: 375, height: 553 } });
  await ana.play('easy');
  await ana.drop(4);
  await ana.hasTurn();
  await doubleTap(ana, ana.t.newGame, ana.page.locator('dialog[open]'));
  await ana.press(ana.t.cancel);
  assert.equal((await ana.api('me')).levels.easy.losses, 0);
});

test('a control that takes the place of the one just tapped ignores the second tap', async () => {
  const ana = await withOwnTime({ screen: 'small' });
  await ana.open('quick');
  await doubleTap(ana, ana.t.findRival, ana.control(ana.t.cancel));
  await ana.page.locator('.queued').waitFor();
  await ana.press(ana.t.cancel);
  await ana.control(ana.t.findRival).waitFor();
});

test('an offer moves no control, and a double tap on Accept does nothing more', async () => {
  const ana = await withOwnTime({ screen: 'small' });
  const { t } = ana;
  const rival = await againstBot(ana);
  const resign = await middleOf(ana, t.resign);
  rival.send({ type: 'offer', kind: 'draw' });
  await ana.control(t.accept).waitFor();
  assert.deepEqual(await middleOf(ana, t.resign), resign);
  await doubleTap(ana, t.accept, ana.control(t.review));
  await ana.status(t.draw);
  assert.match(ana.page.url(), /\/r\//);
  rival.send({ type: 'rematch' });
  await ana.page.getByRole('img', { name: t.draws(1) }).waitFor();
});

test('a click aimed at a takeback does not agree the draw that replaced it', async () => {
  const ana = await withOwnTime();
  const { t } = ana;
  const rival = await againstBot(ana);
  rival.send({ type: 'offer', kind: 'takeback' });
  const spot = await middleOf(ana, t.accept);
  await stopTime(ana);
  rival.send({ type: 'withdraw', kind: 'takeback' });
  rival.send({ type: 'offer', kind: 'draw' });
  await ana.sees(t.offers.draw.received(named('Luis')));
  await ana.page.clock.runFor(150);
  await ana.page.mouse.click(...spot);
  await ana.page.clock.resume();
  await ana.drop(5);
  await rival.until(({ game }) => game.moves.length === 4 || game.result);
  assert.equal(rival.state.game.result, null);
});

test('on one screen, four taps on a column 250 ms apart are four discs', async () => {
  const ana = await stage.person();
  await ana.play('local');
  const { x, y } = await ana.column(4).boundingBox();
  const tap = await stampedTaps(ana, [x + 20, y + 200], 250);
  for (const moves of ['4', '44', '444', '4444']) {
    await tap();
    await ana.seesBoard(moves);
  }
});

test('on one screen, two taps on a column 100 ms apart are one disc', async () => {
  const ana = await stage.person();
  await ana.play('local');
  const { x, y } = await ana.column(4).boundingBox();
  const tap = await stampedTaps(ana, [x + 20, y + 200], 100);
  await tap();
  await tap();
  await ana.keys('2');
  await ana.seesBoard('42');
});

test('a double tap on a dialog’s button drops no disc on the board beneath it', async () => {
  const ana = await stage.person();
  await ana.play('local');
  await ana.keys('1', 'n');
  const [x, y] = await middleOf(ana, ana.t.cancel);
  const tap = await stampedTaps(ana, [x, y], 200);
  await tap();
  await tap();
  assert.ok(await ana.page.evaluate(([x, y]) => document.elementFromPoint(x, y).matches('.column'), [x, y]));
  await ana.keys('2');
  await ana.seesBoard('12');
});

test('N while the winning disc is on its way asks nothing, and leaves the result', async () => {
  const ana = await stage.person({ reducedMotion: 'no-preference' });
  const tap = await tapSockets(ana);
  await ana.play('local');
  await ana.keys(...'121212');
  await ana.hears('column 2, row 3');
  const held = new Promise((resolve) => (tap.down = (message) => !message.result || resolve(message)));
  await ana.keys('1', 'n');
  tap.toPage(await held);
  await ana.status(ana.t.wins(ana.t.playerNumber(1)));
  await ana.sees(ana.t.lines.up);
  await ana.press(ana.t.review);
  await ana.seesBoard('1212121');
});

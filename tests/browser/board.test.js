import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wordsOf } from './support/coach.js';
import { playOut } from './support/match.js';
import { tapSockets, useStage } from './support/stage.js';
import { beatMachine } from './support/tactics.js';

const stage = useStage();

const wonCells = ({ page }) =>
  page
    .locator('.discs [data-cell]:not(.dim)')
    .evaluateAll((discs) => discs.map((disc) => disc.dataset.cell).sort());

test('a first visit is a board, and a win shows its score, the new best and what to do next', async () => {
  const ana = await stage.person({ screen: 'small' });
  const { page, t } = ana;
  await ana.open('./');
  await ana.status(t.yourTurn);
  const moves = await beatMachine(ana);
  const left = 21 - (moves.length + 1) / 2;
  const score = 100 + 100 * left;
  await ana.sees(`+${t.points(score)}`);
  await ana.sees(t.newBest);
  // The cards are out of view on a phone, so the sum and the rarest feat stand over the board.
  const feat = score < 900 ? t.newBest : t.newRank(score >= 1500 ? t.ranks.pro : t.ranks.expert);
  for (const text of [t.forDiscsLeft(left), feat]) await page.locator('.banner').getByText(text).waitFor();
  assert.equal(await page.locator('.stats dd').first().innerText(), score.toLocaleString('en'));
  assert.equal((await ana.api('me')).levels.easy.best_score, score);

  await ana.press(t.review);
  await ana.sees(wordsOf(ana).review.title);
  await page.goBack();
  do {
    await ana.press(t.again);
    await ana.seesBoard('');
    await beatMachine(ana);
  } while ((await ana.api('me')).levels.easy.streak < 2);
  await ana.sees(t.newBestStreak(2));
});

test('each tab keeps its game through switching, back, forward and reload', async () => {
  const ana = await stage.person();
  const { page, t } = ana;
  const games = {};
  await ana.open('./');
  for (const [column, level] of ['easy', 'medium', 'hard', 'perfect'].entries()) {
    await ana.press(t.levels[level]);
    await page.locator('.plate.seat2', { hasText: t.levels[level] }).waitFor();
    await ana.drop(column + 1);
    await ana.hasTurn();
    games[level] = await ana.moves();
    assert.match(games[level], new RegExp(`^${column + 1}\\d$`));
  }
  await page.goBack();
  await ana.seesBoard(games.hard);
  await page.goBack();
  await ana.seesBoard(games.medium);
  await page.goForward();
  await page.reload();
  await ana.seesBoard(games.hard);
  await ana.open('./');
  await ana.seesBoard(games.hard);
  await ana.press(t.levels.easy);
  await ana.seesBoard(games.easy);
});

test('two tabs opened together on a first visit are one player at one board', async () => {
  const ana = await stage.person();
  const second = await ana.context.newPage();
  await Promise.all([ana.play('local'), second.goto(`${ana.base}play/local`)]);
  await ana.drop(3);
  await second.locator('.board[data-moves="3"][data-playable=true]').waitFor();
});

test('a run of five is marked whole, the last move is marked, and the 42nd disc can win', async () => {
  const ana = await stage.person();
  await ana.play('local');
  await playOut([ana], '11224455');
  assert.match(await ana.page.locator('.slot.last').getAttribute('style'), /--column: 5; --row: 2/);
  await ana.drop(3);
  await ana.status(ana.t.wins(ana.t.playerNumber(1)));
  assert.deepEqual(await wonCells(ana), ['1,1', '2,1', '3,1', '4,1', '5,1']);
  assert.equal(await ana.page.locator('.slot.won').count(), 5);

  const luis = await stage.person();
  await luis.play('local');
  for (const half of ['211131416572345677654', '327654322345677654321']) {
    const played = await luis.moves();
    await luis.keys(...half);
    await luis.hears(new RegExp(`column ${half.at(-1)}, row`));
    await luis.seesBoard(played + half);
  }
  await luis.status(luis.t.wins(luis.t.playerNumber(2)));
});

test('a full column takes no disc, and says so', async () => {
  const ana = await stage.person();
  await ana.play('local');
  await ana.keys(...'1111111');
  await ana.isTold(ana.t.errors.column_full);
  await ana.seesBoard('111111');
  await ana.status(ana.t.turnOf(ana.t.playerNumber(1)));
});

test('a double click drops one disc, against the machine and on one screen', async () => {
  const ana = await stage.person();
  await ana.play('easy');
  await ana.column(2).dblclick();
  await ana.hasTurn();
  assert.match(await ana.moves(), /^2\d$/);
  await ana.play('local');
  await ana.column(2).dblclick();
  await ana.drop(5);
  await ana.seesBoard('25');
});

test('a finger aims by sliding and drops where it lifts, but not off the board or by scrolling', async () => {
  const ana = await stage.person({ screen: 'small' });
  await ana.play('local');
  const devtools = await ana.context.newCDPSession(ana.page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const over = async (column, across = 0, down = 0) => {
    const { x, y, width, height } = await ana.column(column).boundingBox();
    return { x: x + width / 2 + across, y: y + height / 2 + down };
  };
  const slide = async (from, ...through) => {
    await touch('touchStart', from);
    for (const point of through) await touch('touchMove', point);
  };

  await slide(await over(2), await over(3), await over(6));
  await ana.page.locator('.waiting[style*="--column: 6"]').waitFor();
  await ana.seesBoard('');
  await touch('touchEnd');
  await ana.seesBoard('6');

  // Short enough to be a tap as well: one disc.
  await slide(await over(1), await over(1, 10));
  await touch('touchEnd');
  await slide(await over(2), await over(4), await over(4, 0, -190));
  await touch('touchEnd');
  await slide(await over(3), await over(3, 0, 30), await over(3, 0, 60));
  await touch('touchEnd');
  await ana.drop(7);
  await ana.seesBoard('617');
});

test('a disc falls before the server answers, and is taken back with the reason if refused', async () => {
  const ana = await stage.person({ reducedMotion: 'no-preference' });
  const tap = await tapSockets(ana);
  await ana.play('local');
  const held = new Promise((resolve) => (tap.up = (message) => message.type !== 'move' || resolve(message)));
  await ana.drop(4);
  await ana.seesBoard('4');
  tap.toServer({ ...(await held), ply: 6 });
  await ana.isTold(ana.t.errors.stale_move);
  await ana.seesBoard('');
});

/** Notes, as each disc is added, whether it falls and whether an earlier one is still moving. */
const watchDiscs = ({ page }) =>
  page.evaluate(() => {
    window.drops = [];
    new MutationObserver((changes) => {
      for (const added of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
        const moving = [...document.querySelectorAll('[data-cell]')].filter(
          (disc) => disc.getAnimations().length,
        );
        window.drops.push({
          falls: moving.includes(added),
          othersMoving: moving.some((disc) => disc !== added),
        });
      }
    }).observe(document.querySelector('.discs'), { childList: true });
  });

for (const [reducedMotion, falls] of [
  ['no-preference', true],
  ['reduce', false],
]) {
  test(`the machine's disc waits for the person's to settle (motion: ${reducedMotion})`, async () => {
    const ana = await stage.person({ reducedMotion, realPace: true });
    await ana.play('easy');
    await watchDiscs(ana);
    await ana.drop(4);
    await ana.hasTurn();
    assert.deepEqual(
      await ana.page.evaluate(() => window.drops),
      Array(2).fill({ falls, othersMoving: false }),
    );
  });
}

test('discs make a sound, until it is muted, which lasts', async () => {
  const ana = await stage.person({ sound: true });
  await ana.page.addInitScript(() => {
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      start.call(this, when);
    };
  });
  await ana.play('local');
  await playOut([ana], '44');
  assert.ok((await ana.page.evaluate(() => window.tones)) > 0);
  await ana.press(ana.t.mute);
  await ana.page.reload();
  await playOut([ana], '44', { played: '44' });
  assert.equal(await ana.page.evaluate(() => window.tones), 0);
});

test('the audio rests after a quiet while, and the next sound wakes it', async () => {
  const ana = await stage.person({ sound: true });
  await ana.page.clock.install();
  await ana.page.addInitScript(() => {
    const { resume } = AudioContext.prototype;
    AudioContext.prototype.resume = function () {
      return resume.call((window.audio = this));
    };
  });
  const audioIs = (state) => ana.page.waitForFunction((state) => window.audio?.state === state, state);
  await ana.play('local');
  await playOut([ana], '4');
  await audioIs('running');
  await ana.page.clock.fastForward(15_000);
  await audioIs('suspended');
  // As when a rival's disc falls, with no tap or key before it.
  await ana.page.evaluate(async () => {
    const main = document.querySelector('script[type=module]').src;
    (await import(new URL('ui/sound.js', main))).clack(1, 0);
  });
  await audioIs('running');
});

/** How often brightness swings between dark and light across the middle of a disc. */
async function greySwings({ page }, cell) {
  const png = await page.locator(`[data-cell="${cell}"]`).screenshot();
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.filter = 'grayscale(1)';
      canvas.drawImage(image, 0, 0);
      const line = canvas.getImageData(image.width * 0.2, image.height / 2, image.width * 0.6, 1).data;
      let [swings, anchor] = [0, line[0]];
      for (let at = 0; at < line.length; at += 4) {
        if (Math.abs(line[at] - anchor) > 50) [swings, anchor] = [swings + 1, line[at]];
      }
      return swings;
    },
    [...png],
  );
}

for (const forcedColors of ['none', 'active']) {
  test(`plain and striped discs differ without colour (forced colours: ${forcedColors})`, async () => {
    const ana = await stage.person({ forcedColors });
    await ana.play('local');
    await playOut([ana], '127');
    assert.equal(await greySwings(ana, '1,1'), 0);
    assert.ok((await greySwings(ana, '2,1')) >= 6);
  });
}

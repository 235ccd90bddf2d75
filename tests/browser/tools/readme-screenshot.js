// Regenerates the README's pictures in docs/pictures/, from real games on a real server.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stageGame } from '../support/bot.js';
import { playOut } from '../support/match.js';
import { REPOSITORY } from '../support/server.js';
import { Stage } from '../support/stage.js';
import { SAMPLE_GAME } from '../support/tour.js';
import { enterBot } from '../support/tournament.js';
import { savePng } from './png.js';

const MOST_BYTES = 250_000;
const DESKTOP = { viewport: { width: 1160, height: 780 } };
const CLASS = 'Ana Luis Marta Diego Sofía Omar Lucía Hugo Mei Pablo Noa Iker'.split(' ');
/** Openings that nobody has won yet, one for each board of the projector. */
const OPENINGS = ['44443553352', '4453344', '434455236', '3445542', '44352256', '4444326551'];

const stage = await new Stage().open();

async function save(name, screenshot) {
  const bytes = await savePng(stage.browser, screenshot, join(REPOSITORY, 'docs/pictures', name));
  console.log(`docs/pictures/${name}: ${bytes} bytes`);
  assert.ok(bytes < MOST_BYTES);
}

/** One game, on a desktop and on the opponent's phone. */
async function game() {
  const ana = await stage.person(DESKTOP);
  const luis = await stage.person({ screen: 'phone', locale: 'es-ES', colorScheme: 'dark' });
  await luis.join(await ana.invite('Ana', { clock: [180, 2] }), 'Luis');
  await playOut([ana, luis], '44443553352256');
  await ana.column(3).hover();
  await ana.page.locator('.toast').waitFor({ state: 'detached' });

  const images = [];
  for (const { page } of [ana, luis]) {
    await page.evaluate(() => scrollTo(0, 0));
    const png = (await page.screenshot()).toString('base64');
    images.push(`<img src="data:image/png;base64,${png}" style="border-radius: 16px">`);
  }
  const sheet = await stage.browser.newPage({ viewport: { width: 1610, height: 820 } });
  const row = 'display: flex; gap: 20px; margin: 20px; background: #c9d3f5';
  await sheet.setContent(`<body style="${row}">${images.join('')}`);
  await save('screenshot.png', await sheet.screenshot());
}

/** The move that allowed a double threat, and why. */
async function review() {
  const [, loser] = await stageGame(await stage.bot('Marta'), await stage.bot('Diego'), `${SAMPLE_GAME}3`);
  await loser.until(({ game }) => game.result);
  const reader = await stage.person(DESKTOP);
  await reader.open(`g/${loser.state.game.id}?ply=13`);
  await reader.page.locator('.chart').waitFor();
  await save('review.png', await reader.page.screenshot());
}

/** A class's Swiss tournament, in its second round. */
async function projector() {
  // The picture shows the server's address, so it has one to read.
  const server = await stage.ownServer('--public-url', 'https://cuatro.example');
  const host = await stage.bot('Teacher', server);
  const clock = { initial_s: 180, increment_s: 2 };
  const settings = { name: 'Class 5B', format: 'swiss', rounds: 4, break_s: 5, clock };
  const { code } = await host.api('POST', 'tournaments', settings);
  const pupils = [];
  for (const name of CLASS) pupils.push(await enterBot(await stage.bot(name, server), code, name));
  await host.api('POST', `tournaments/${code}/start`);

  async function playRound(round, games) {
    await Promise.all(pupils.map((pupil) => pupil.until((it) => it.round === round && it.you.room)));
    const sides = await Promise.all(pupils.map((pupil) => pupil.game()));
    const starters = sides.filter(({ state }) => state.you[0] === state.game.starter);
    for (const [board, starter] of starters.entries()) {
      const pair = [starter, sides.find((side) => side !== starter && side.code === starter.code)];
      for (const [ply, column] of [...games[board]].entries()) await pair[ply % 2].move(Number(column));
    }
  }
  await playRound(1, Array(OPENINGS.length).fill('4545454'));
  await playRound(2, OPENINGS);

  const wall = await stage.person({ server, viewport: { width: 1280, height: 720 } });
  await wall.open(`t/${code}/screen`);
  const discs = wall.page.locator('.live .figure .disc');
  await discs.nth(OPENINGS.join('').length - 1).waitFor();
  await save('projector.png', await wall.page.screenshot());
}

try {
  for (const picture of [game, review, projector]) {
    await picture();
    await stage.clear();
  }
} finally {
  await stage.clear().finally(() => stage.close());
}

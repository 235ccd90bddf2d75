import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stageGame } from './support/bot.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage('--exhibition-pace-ms', '100');

const gameBetween = async (one, two, moves, options) =>
  stageGame(await stage.bot(one), await stage.bot(two), moves, options);

test('an empty server says so, and has an exhibition to watch, on TV too', async () => {
  const eva = await stage.person();
  const someDiscs = eva.page.locator('.board [data-cell]').nth(2);
  await eva.open('watch');
  await eva.sees(eva.t.nobodyPlaying);
  await eva.press(eva.t.watchExhibition);
  await someDiscs.waitFor();
  await eva.open('tv');
  await eva.sees(eva.t.exhibitionHint);
  await someDiscs.waitFor();
});

test('the live list has live boards and spectator counts, for listed games alone', async () => {
  await gameBetween('Hidden', 'Private', '11');
  const [ana] = await gameBetween('Ana', 'Luis', '44', { listed: true });
  const eva = await stage.person({ screen: 'small' });
  await eva.open('watch');
  const tile = eva.page.locator('.tiles .tile');
  await tile.locator('[data-cell="4,2"]').waitFor();
  await ana.move(5);
  await tile.locator('[data-cell="5,1"]').waitFor();
  await (await stage.bot('Fan')).enter(ana.code);
  await tile.getByText(eva.t.watching(1)).waitFor();
  assert.equal(await tile.count(), 1);
});

test('TV follows the most watched game, and moves on when it ends', async () => {
  await gameBetween('Marta', 'Diego', '17', { listed: true });
  const [ana] = await gameBetween('Ana', 'Luis', '454545', { listed: true });
  const fan = await stage.bot('Fan');
  for (let tab = 0; tab < 3; tab++) await fan.enter(ana.code);
  const eva = await stage.person();
  await eva.open('tv');
  await eva.seesBoard('454545');
  await ana.move(4);
  await eva.hears(eva.t.wins(named('Ana')));
  await eva.seesBoard('17');
});

test('a spectator steps back while the game goes on, and returns to now', async () => {
  const [ana] = await gameBetween('Ana', 'Luis', '4453');
  const eva = await stage.person();
  const { t } = eva;
  await eva.open(`r/${ana.code}`);
  await eva.seesBoard('4453');
  await eva.press(t.steps.previous);
  await eva.keys('ArrowLeft');
  await ana.move(7);
  await eva.status(t.moveOf(2, 5));
  await eva.seesBoard('44');
  await eva.press(t.backToLive);
  await eva.seesBoard('44537');
});

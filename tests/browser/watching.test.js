import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stageGame } from './support/bot.js';
import { named } from './support/person.js';
import { tapSockets, useStage } from './support/stage.js';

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
  const tile = eva.page.locator('.live-games .tile');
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

test('TV waits for a viewer who has stepped back, and seats nobody in their own game', async () => {
  const server = await stage.ownServer();
  const [host, guest] = [await stage.bot('Ana', server), await stage.bot('Luis', server)];
  const [ana] = await stageGame(host, guest, '454545', { listed: true });
  const eva = await stage.person({ server });
  const { page, t } = eva;
  await eva.context.addCookies([{ name: 'cuatro_token', value: host.token, url: eva.base }]);
  await page.clock.install();
  const tap = await tapSockets(eva);
  await eva.open('tv');
  await eva.sees(t.spectating);
  await eva.press(t.steps.previous);
  const movedOn = new Promise((resolve) => (tap.down = ({ type }) => type !== 'tv' || !resolve()));
  await ana.move(4);
  await movedOn;
  await eva.status(t.moveOf(5, 7));
  await page.clock.runFor(5000);
  await eva.seesBoard('45454');
  await eva.press(t.backToLive);
  await eva.sees(t.exhibitionHint);
});

test('past its first page the live list stays true', async () => {
  const server = await stage.ownServer();
  const games = [];
  for (let count = 0; count < 27; count++) {
    const [host, guest] = [await stage.bot('Ana', server), await stage.bot('Luis', server)];
    games.push((await stageGame(host, guest, '4', { listed: true }))[0]);
  }
  games.sort((a, b) => (a.state.code < b.state.code ? -1 : 1));
  const eva = await stage.person({ server });
  const tile = ({ state }) => eva.page.locator(`.tile[href="r/${state.code}"]`);
  await eva.open('watch');
  await eva.press(eva.t.showMore);
  await tile(games[26]).waitFor();
  // One of the last climbs to the first page and pushes another off it, while a third ends.
  await (await stage.bot('Fan', server)).enter(games[25].code);
  games[26].send({ type: 'resign' });
  await tile(games[25]).getByText(eva.t.watching(1)).waitFor();
  await tile(games[26]).waitFor({ state: 'detached' });
  assert.equal(await eva.page.locator('.live-games .tile').count(), 26);
});

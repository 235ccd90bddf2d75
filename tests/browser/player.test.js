import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import es from '../../client/web/js/text/es.js';
import { en as keyWords } from '../../client/web/js/keys/text.js';
import { playOut } from './support/match.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';
import { beatMachine, earnScore } from './support/tactics.js';

const stage = useStage();

/** Makes a person the bot's player. */
async function become(person, bot) {
  await person.context.addCookies([{ name: 'cuatro_token', value: bot.token, url: person.base }]);
}

test('pairing gives a second device the seat and the saved games, once, until it is removed', async () => {
  const [laptop, phone, stranger] = [
    await stage.person(),
    await stage.person({ screen: 'small' }),
    await stage.person(),
  ];
  const { t } = laptop;
  for (const person of [laptop, phone, stranger]) person.expectErrors(/status of 4\d\d/);
  await laptop.play('local');
  await playOut([laptop], '123');
  const link = await laptop.invite('Ana');
  await (await stage.bot('Luis')).sit(link.slice(-8));
  await laptop.open('settings');
  await laptop.press(t.pairAnother);
  const pairing = await laptop.field(t.pairLink).inputValue();
  await laptop.page.getByRole('img', { name: t.qrCode }).evaluate((image) => image.decode());

  await phone.play('local');
  await phone.open(pairing);
  await phone.sees(t.becomeQuestion(named('Ana')));
  await phone.sees(t.becomeKeeps);
  await phone.press(t.pairThis);
  await phone.isTold(keyWords.youAre(named('Ana')));
  await phone.play('local');
  await phone.seesBoard('123');
  await phone.open(link);
  await phone.status(t.yourTurn);

  await stranger.open(pairing);
  await stranger.sees(t.errors.used_pairing_code);
  await stranger.field(t.pairingCode).fill('2222 2222');
  await stranger.press(t.proceed);
  await stranger.sees(t.errors.wrong_pairing_code);

  await laptop.press(t.unlink);
  await laptop.confirm();
  await laptop.page.locator('.devices li').nth(1).waitFor({ state: 'detached' });
  await phone.isTold(t.errors.device_removed);
  await phone.open('./');
  await phone.sees(t.troubles.device_removed.title);
  await phone.press(t.startAnew);
  await phone.hasTurn();
  await phone.seesBoard('');
});

test('my games has "your turn" first, and finished games a page at a time', async () => {
  const bot = await stage.bot('Ana');
  const board = await bot.open({ mode: 'local' });
  let finished = 0;
  while (!(await bot.api('GET', 'me/games')).next) {
    await board.move(4);
    board.send({ type: 'resign' });
    board.send({ type: 'rematch' });
    await board.until(({ game }) => game.number === finished + 2);
    finished++;
  }
  const hosted = await bot.open({ mode: 'online' });
  await (await stage.bot('Luis')).sit(hosted.code);
  await bot.open({ mode: 'online' });

  const ana = await stage.person();
  const { page, t } = ana;
  await become(ana, bot);
  await ana.open('games');
  const underWay = await page.locator('.tile[href^="r/"]').allInnerTexts();
  assert.deepEqual(
    underWay.map((text) => text.split('\n').at(-1)),
    [t.yourTurn, t.openInvitation],
  );
  const far = page.locator('.tile[href^="g/"]').last();
  await far.scrollIntoViewIfNeeded();
  await far.click();
  await ana.seesBoard('4');
  await page.goBack();
  await far.waitFor();
  await page.waitForFunction(() => scrollY > 0);
  await ana.press(t.showMore);
  await page
    .locator('.tile[href^="g/"]')
    .nth(finished - 1)
    .click();
  await ana.seesBoard('4');
});

test("my data can be renamed, exported and deleted, which leaves the rival's history without the name", async () => {
  const [ana, luis] = [await stage.person(), await stage.person()];
  const { page, t } = ana;
  await luis.join(await ana.invite('Ana'), 'Luis');
  await playOut([ana, luis], '4545454');
  await ana.open('settings');
  await ana.field(t.yourName).fill('Anita');
  await ana.press(t.save);
  await ana.isTold(t.saved);
  await luis.open('games');
  await luis.sees('Anita');

  const [download] = await Promise.all([page.waitForEvent('download'), ana.press(t.exportData)]);
  const data = JSON.parse(readFileSync(await download.path(), 'utf8'));
  assert.deepEqual([data.player.name, data.games.map(({ moves }) => moves)], ['Anita', ['4545454']]);

  await ana.press(t.deleteData);
  await ana.sees('You will forfeit any game under way.');
  await ana.confirm();
  await ana.isTold(t.deleted);
  await ana.hasTurn();
  assert.notEqual((await ana.api('me')).id, data.player.id);
  await luis.open('games');
  await luis.sees(t.formerPlayer);
  assert.equal(await luis.page.getByText('Anita').count(), 0);
});

test('a leaderboard shows only those who opt in, best score first', async () => {
  const rivalScore = await earnScore(await stage.bot('Marta'));
  const ana = await stage.person();
  const { page, t } = ana;
  await ana.play('easy');
  await beatMachine(ana);
  await ana.open('leaderboards');
  const scores = page.locator('.leaders tbody td:nth-child(3)');
  assert.equal(await scores.count(), 1);
  await page.getByRole('switch', { name: t.appear }).click();
  await page.locator('.leaders .you').waitFor();
  const expected = [rivalScore, (await ana.api('me')).levels.easy.best_score].sort((a, b) => b - a);
  assert.deepEqual(
    await scores.allInnerTexts(),
    expected.map((score) => score.toLocaleString('en')),
  );
  await ana.press(t.levels.hard);
  await ana.sees(t.noLeaders);
});

test('the language follows the browser, and a chosen language or theme lasts', async () => {
  const ana = await stage.person({ locale: 'es-MX' });
  const { page } = ana;
  await ana.play('local');
  await playOut([ana], '4');
  await ana.status(es.turnOf(es.playerNumber(2)));
  await ana.press('EN: English');
  await ana.status('Player 2 to play');
  await ana.open('settings');
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.reload();
  await ana.sees('Settings');
  assert.equal(await page.locator('html[lang=en][data-theme=dark]').count(), 1);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import es from '../../client/web/js/text/es.js';
import { useStage } from './support/stage.js';
import { earnScore } from './support/tactics.js';

const stage = useStage();

/** A browser paired with a bot's player, by pasting the whole link. */
async function pairedWith(bot) {
  const person = await stage.person();
  person.expectErrors(/status of 4\d\d/);
  await person.open('pair');
  await person.field(person.t.pairingCode).fill((await bot.api('POST', 'me/pairing')).url);
  await person.press(person.t.proceed);
  await person.press(person.t.pairThis);
  await person.page.getByRole('heading', { name: person.t.nav.games }).waitFor();
  return person;
}

async function removeOthers(bot) {
  const { devices } = await bot.api('GET', 'me/devices');
  for (const { id } of devices.filter(({ current }) => !current)) await bot.api('DELETE', `me/devices/${id}`);
}

test('a removed device says so on every screen that is about its player, and deletes nothing', async () => {
  const bot = await stage.bot('Ana');
  const phone = await pairedWith(bot);
  const { t } = phone;
  // Without its channel, it learns only from the request.
  await phone.page.routeWebSocket(/\/ws\/me/, () => {});
  await phone.open('settings');
  await phone.press(t.deleteData);
  await phone.page.locator('dialog[open]').waitFor();
  await removeOthers(bot);
  await phone.confirm();
  await phone.isTold(t.errors.device_removed);
  for (const path of ['settings', 'games', 'friend', 'play/easy']) {
    await phone.open(path);
    await phone.sees(t.troubles.device_removed.text);
  }
  assert.equal((await bot.api('GET', 'me')).name, 'Ana');
  await phone.press(t.startAnew);
  await phone.hasTurn();
  assert.notEqual((await phone.api('me')).name, 'Ana');
});

test('"Device paired." waits for that very code to be used', async () => {
  const bot = await stage.bot('Ana');
  const laptop = await pairedWith(bot);
  const { t } = laptop;
  const stranger = await stage.bot('Luis');
  const use = (code) => stranger.api('POST', 'pairing', { code });
  await laptop.open('settings');
  await use((await bot.api('POST', 'me/pairing')).code);
  await laptop.press(t.pairAnother);
  await laptop.field(t.pairLink).waitFor();
  await bot.api('POST', 'me/pairing');
  await laptop.isTold(t.pairingEnds.wrong_pairing_code);
  assert.ok(!(await laptop.page.evaluate(() => window.passing)).includes(t.pairingEnds.used_pairing_code));

  await laptop.press(t.pairAnother);
  await use((await laptop.field(t.pairLink).inputValue()).slice(-8));
  await laptop.isTold(t.pairingEnds.used_pairing_code);
  await laptop.page.locator('.devices li').nth(3).waitFor();
});

test("a second tab follows the first one's name and switches, and the Sounds switch the header's", async () => {
  const ana = await stage.person();
  const { t } = ana;
  await ana.open('settings');
  const second = await ana.context.newPage();
  await second.goto(`${ana.base}settings`);
  await second.getByRole('textbox').waitFor();
  await ana.field(t.yourName).fill('Anita');
  await ana.press(t.save);
  await ana.page.getByRole('switch', { name: t.appear }).check();
  await ana.press(t.mute);
  await second.waitForFunction(() => document.querySelector('[data-key=name]').value === 'Anita');
  await second.getByRole('switch', { name: t.appear, checked: true }).waitFor();
  for (const page of [ana.page, second])
    await page.getByRole('switch', { name: t.sounds, checked: false }).waitFor();
});

test('a change of language keeps what was typed and chosen, and a search goes on', async () => {
  const ana = await stage.person();
  const { page, t } = ana;
  await ana.open('friend');
  await ana.field(t.yourName).fill('Anita');
  await page.getByRole('radio', { name: t.customClock }).check();
  await page.getByLabel(t.minutes, { exact: true }).fill('7');
  await ana.press('ES: Español');
  await ana.press(es.createInvitation);
  await page.locator('.plate', { hasText: 'Anita' }).getByText('7:00').waitFor();

  await ana.open('quick');
  await ana.press(es.findRival);
  await page.locator('.queued').waitFor();
  await ana.press('EN: English');
  await page.locator('.queued', { hasText: t.seeking }).waitFor();
});

test('my games says how each game ended, and calls practice practice', async () => {
  const bot = await stage.bot('Ana');
  for (const moves of ['121212', '44']) {
    const room = await bot.open({ mode: 'practice', level: 'easy', moves });
    await room.move(1);
    if (!room.state.game.result) room.send({ type: 'resign' });
    await room.until(({ game }) => game.result);
  }
  const ana = await stage.person();
  const { t } = ana;
  await ana.context.addCookies([{ name: 'cuatro_token', value: bot.token, url: ana.base }]);
  await ana.open('games');
  const [stopped, won] = await ana.page.locator('.tile[href^="g/"]').allInnerTexts();
  assert.ok(stopped.includes(t.practiceEnds.stopped), stopped);
  assert.ok(won.includes(t.practiceEnds.won) && won.includes(t.lines.up), won);
});

test('a rename and a removal from another device show at once, with nothing pressed', async () => {
  const bot = await stage.bot('Ana');
  const phone = await pairedWith(bot);
  await phone.open('settings');
  await bot.api('PATCH', 'me', { name: 'Anita' });
  await phone.page.waitForFunction(() => document.querySelector('[data-key=name]').value === 'Anita');
  await removeOthers(bot);
  await phone.sees(phone.t.troubles.device_removed.text);
});

test('a second server on the same host leaves the first one its player', async () => {
  const ana = await stage.person();
  await ana.play('local');
  const { id } = await ana.api('me');
  const other = await stage.ownServer();
  ana.expectErrors(/A request outside the app/);
  await ana.open(`${other.url}play/local`);
  await ana.hasTurn();
  await ana.play('local');
  assert.equal((await ana.api('me')).id, id);
});

test('a player far down a leaderboard sees their own place', async () => {
  const bots = [await stage.bot('Marta'), await stage.bot('Luis')];
  for (const bot of bots) await earnScore(bot);
  const last = (await bots[0].api('GET', 'leaderboards/easy')).you.place === 2 ? bots[0] : bots[1];
  const ana = await pairedWith(last);
  // Pages of one.
  await ana.page.route('**/api/leaderboards/easy', (route) =>
    route.continue({ url: `${route.request().url()}?limit=1` }),
  );
  await ana.open('leaderboards');
  assert.equal(await ana.page.locator('.own .you .place').innerText(), '2');
  await ana.press(ana.t.showMore);
  await ana.page.locator('tbody:not(.own) .you').waitFor();
  assert.equal(await ana.page.locator('.you').count(), 1);
});

test('a late answer about the player does not undo what the channel has said since', async () => {
  const ana = await stage.person();
  await ana.play('local');
  const stale = await ana.api('me');
  const held = new Promise((hold) => ana.page.route('**/api/me', hold, { times: 1 }));
  const identity = await ana.page.evaluateHandle(
    () => import(document.querySelector('link[href$="net/identity.js"]').href),
  );
  const refreshed = identity.evaluate(({ refreshMe }) => refreshMe());
  const request = await held;
  await ana.api('me', 'PATCH', { name: 'Ana María' });
  await ana.page.waitForFunction(({ me }) => me.name === 'Ana María', identity);
  await request.fulfill({ json: stale });
  assert.equal((await refreshed).name, 'Ana María');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playMatch, playOut } from './support/match.js';
import { named } from './support/person.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage();

test('two people and a spectator play a game and its rematch', () =>
  playMatch(stage.browser, stage.server.url));

test('an invitation made on localhost names the address for phones, or says that there is none', async () => {
  const server = await stage.ownServer('--public-url', 'http://games.test:4444');
  const ana = await stage.person({ base: `http://localhost:${server.port}/` });
  await ana.invite('Ana');
  assert.match(await ana.field(ana.t.inviteLink).inputValue(), /^http:\/\/games\.test:4444\/r\/\w{8}$/);
  assert.equal(await ana.page.getByText(ana.t.unreachable).count(), 0);

  const luis = await stage.person({ base: `http://localhost:${stage.server.port}/` });
  await luis.invite('Luis');
  await luis.sees(luis.t.unreachable);
});

test('on plain http, the link is copied, the QR is drawn and the code can be typed loosely', async () => {
  const [ana, luis] = [await stage.person(), await stage.person({ screen: 'small' })];
  const { page, t } = ana;
  const link = await ana.invite('Ana', { clock: [180, 2] });
  assert.equal(await page.evaluate(() => navigator.clipboard), undefined);
  await page.getByRole('img', { name: t.qrCode }).evaluate((image) => image.decode());
  const code = (await page.locator('.code.big').innerText()).slice(-9);
  await page.locator('.cover').getByRole('button', { name: t.copyLink }).click();
  await ana.isTold(t.copied);

  await luis.open('friend');
  await luis.field(t.anyCode).fill('abc');
  await luis.press(t.enter);
  await luis.sees(t.errors.bad_code);
  await luis.field(t.anyCode).fill(` ${code.toLowerCase().replace(' ', '-')} `);
  await luis.press(t.enter);
  await luis.sees(t.invitesYou(named('Ana')));
  await luis.sees('3 min + 2 s');

  await ana.press(t.nav.people);
  await ana.field(t.anyCode).press('Control+v');
  assert.equal(await ana.field(t.anyCode).inputValue(), link);
});

test('when two press Join at once, one sits and the other is told why', async () => {
  const ana = await stage.person();
  const link = await ana.invite('Ana');
  const [luis, eva] = [await stage.person(), await stage.person()];
  const tap = await tapSockets(eva);
  const late = new Promise((resolve) => (tap.up = (message) => message.type !== 'sit' || resolve(message)));
  await eva.open(link);
  await eva.press(eva.t.join);
  await late;
  await luis.join(link, 'Luis');
  tap.toServer(await late);
  await eva.page.locator('.prompt').getByText(eva.t.errors.seat_taken).waitFor();
  await playOut([ana, luis], '44', { watchers: [eva] });
});

test('a preview takes no seat, and a seat waits for its owner while a stranger watches', async () => {
  const [ana, luis, eva] = [await stage.person(), await stage.person(), await stage.person()];
  const link = await ana.invite('Ana');
  await fetch(new URL(new URL(link).pathname, stage.server.direct));
  await luis.join(link, 'Luis');
  await playOut([ana], '4', { watchers: [luis] });
  await luis.open('help');
  await ana.sees(`${ana.t.rivalLeft(named('Luis'))} ${ana.t.gameWaits}`);
  await eva.open(link);
  await eva.sees(eva.t.seatsTaken);
  await eva.keys('3');
  await luis.open(link);
  await ana.isTold(ana.t.rivalBack(named('Luis')));
  await playOut([luis], '5', { played: '4', watchers: [ana, eva] });
});

test('the watch-only link cannot sit, and never shows the invitation', async () => {
  const [ana, eva] = [await stage.person(), await stage.person()];
  const code = (await ana.invite('Ana')).slice(-8);
  await eva.open(await ana.field(ana.t.watchLink).inputValue());
  await eva.status(eva.t.waitingForPlayer);
  assert.equal(await eva.control(eva.t.join).count(), 0);
  assert.ok(!(await eva.page.content()).includes(code));
});

test('before the first disc the guest may stand, and the host may free the seat or close the room', async () => {
  const [ana, luis] = [await stage.person(), await stage.person()];
  const { t } = ana;
  await luis.open(await ana.invite('Ana'));
  await luis.press(t.justWatch);
  await luis.press(t.takeSeat);
  await luis.press(t.join);
  await luis.press(t.standUp);
  await luis.press(t.join);
  await luis.control(t.standUp).waitFor();
  await ana.press(t.freeTheSeat);
  await luis.sees(t.invitesYou(named('Ana')));
  await ana.press(t.closeRoom);
  await ana.confirm();
  await luis.sees(t.troubles.room_closed.title);
});

test('a clock out of range and a long name are refused with their limits, and nothing typed is lost', async () => {
  const ana = await stage.person();
  const { page, t } = ana;
  ana.expectErrors(/status of 4\d\d/);
  await ana.open('friend');
  await ana.field(t.yourName).fill('x'.repeat(60));
  await ana.press(t.createInvitation);
  await ana.sees(t.errors.bad_name);
  assert.equal(await ana.field(t.yourName).inputValue(), 'x'.repeat(60));
  await ana.field(t.yourName).fill('Ana');
  await page.getByRole('radio', { name: t.customClock }).check();
  await page.getByLabel(t.minutes).fill('0');
  await ana.press(t.createInvitation);
  await ana.sees(t.errors.bad_clock);
});

test('the owner replaces a shared link: its spectator is sent away, and the game goes on', async () => {
  const [ana, eva] = [await stage.person(), await stage.person()];
  const { page, t } = ana;
  await ana.play('local');
  await ana.press(t.shareGame);
  const old = await ana.field(t.watchLink).inputValue();
  await eva.open(old);
  await eva.sees(t.spectating);
  await ana.press(t.replaceLink);
  await eva.sees(t.troubles.no_such_room.title);
  await page.locator(`dialog input:not([value="${old}"])`).waitFor();
  await eva.open(await ana.field(t.watchLink).inputValue());
  await ana.press(t.close);
  await playOut([ana], '44', { watchers: [eva] });
});

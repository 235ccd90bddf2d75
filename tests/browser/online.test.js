import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as online } from '../../client/web/js/room/online-text.js';
import en from '../../client/web/js/text/en.js';
import { playOut } from './support/match.js';
import { en as endings } from '../../client/web/js/room/ending-text.js';
import { named } from './support/person.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage('--absence-s', '2', '--first-move-s', '600');
const t = en;

async function seatTwo(invitation, server) {
  const [ana, luis] = [await stage.person({ server }), await stage.person({ server, screen: 'phone' })];
  await luis.join(await ana.invite('Ana', invitation), 'Luis');
  return [ana, luis];
}

async function seek(person) {
  await person.open('quick');
  await person.press(t.findRival);
  await person.page.locator('.queued, .board').waitFor();
}

test('offers are declined, withdrawn, lapse with a move, and are accepted', async () => {
  const [ana, luis] = await seatTwo();
  const gone = (person) => person.page.locator('.prompt').waitFor({ state: 'detached' });
  await playOut([ana, luis], '445');
  await ana.press(t.offers.takeback.ask);
  await luis.hears(t.offers.takeback.received(named('Ana')));
  await luis.press(t.accept);
  await ana.seesBoard('44');
  await gone(luis);

  await ana.press(t.offers.draw.ask);
  await luis.press(t.decline);
  await ana.isTold(endings.yours.declined(endings.subjects.draw, named('Luis')));
  await ana.page.getByRole('button', { name: t.offers.draw.ask, disabled: true }).waitFor();
  await luis.press(t.offers.draw.ask);
  await ana.control(t.accept).waitFor();
  await luis.press(t.withdraw);
  await gone(ana);

  await playOut([ana], '3', { played: '44', watchers: [luis] });
  await ana.press(t.offers.draw.ask);
  await luis.control(t.accept).waitFor();
  await luis.drop(3);
  await gone(ana);
  await luis.press(t.offers.draw.ask);
  await ana.press(t.accept);
  await luis.status(t.draw);
  await luis.sees(t.reasons.agreement);
});

test('an offer made before the player’s disc is confirmed reaches the rival', async () => {
  const [ana, luis] = [await stage.person(), await stage.person()];
  const tap = await tapSockets(ana);
  await luis.join(await ana.invite('Ana'), 'Luis');
  await playOut([ana, luis], '44');
  tap.down = (message) => message.type !== 'moved' || message.ply < 2;
  await ana.drop(5);
  await ana.press(t.offers.draw.ask);
  await luis.sees(t.offers.draw.received(named('Ana')));
});

test('N resigns after a confirmation, and Enter asks for the rematch', async () => {
  const [ana, luis] = await seatTwo();
  await playOut([ana, luis], '44');
  await ana.keys('n');
  await ana.confirm();
  await luis.sees(t.reasons.resignation);
  await ana.status(t.youLost);
  await ana.keys('Enter');
  await luis.press(t.accept);
  await ana.status(t.turnOf(named('Luis')));
  assert.match(await ana.page.locator('.tally').textContent(), /0–1/);
});

test("the rival's disc moves live, and reactions show until they are muted", async () => {
  const [ana, luis] = await seatTwo();
  await ana.hasTurn();
  await ana.column(7).hover();
  await luis.page.locator('.waiting[style*="--column: 7"]').waitFor();
  await ana.page.getByRole('switch', { name: t.showReactions }).uncheck();
  await ana.press(t.reactions.hello);
  await luis.hears(`${named('Ana')}: ${t.reactions.hello}`);
  await luis.press(t.reactions.wow);
  await luis.hears(t.reactions.wow);
  await playOut([ana, luis], '44');
  assert.ok(!(await ana.page.getByRole('log').textContent()).includes(t.reactions.wow));
});

test('a clock runs out with nobody sending anything', async () => {
  const [ana, luis] = await seatTwo({ clock: [2, 0] });
  await ana.sees(/You have \d+ s for your first move/);
  await playOut([ana, luis], '44');
  await luis.status(t.youWon);
  await ana.sees(t.reasons.timeout);
  assert.deepEqual(await ana.page.getByRole('timer').allInnerTexts(), ['0:00.0', '0:02.0']);
});

test('a missing first move calls a clocked game off', async () => {
  const [ana] = await seatTwo({ clock: [60, 0] }, await stage.ownServer('--first-move-s', '1'));
  await ana.status(t.aborted);
});

for (const [moves, claim, ending] of [
  ['44', t.claimWin, t.youWon],
  ['4', t.callOff, t.aborted],
]) {
  test(`after the rival's absence: ${claim}`, async () => {
    const [ana, luis] = await seatTwo({ clock: [600, 0] });
    await playOut([ana, luis], moves);
    await luis.page.close();
    await ana.hears(t.canClaim);
    await ana.press(claim);
    await ana.status(ending);
  });
}

test('a tab in the background says "your turn" in its title', async () => {
  const [ana, luis] = await seatTwo();
  await luis.setHidden(true);
  assert.doesNotMatch(await luis.page.title(), /Your turn/);
  await playOut([ana], '4', { watchers: [luis] });
  assert.match(await luis.page.title(), /Your turn/);
  await luis.setHidden(false);
  assert.doesNotMatch(await luis.page.title(), /Your turn/);
});

test('quick match pairs two who wait, and not one who has cancelled from another screen', async () => {
  const [eva, ana, luis] = [
    await stage.person(),
    await stage.person(),
    await stage.person({ screen: 'small' }),
  ];
  await seek(eva);
  await eva.press(t.nav.watch);
  await eva.sees(t.nobodyPlaying);
  await eva.press(t.cancel);
  await seek(ana);
  await seek(luis);
  for (const { page } of [ana, luis]) await page.getByRole('timer').first().waitFor();
  assert.equal(ana.page.url(), luis.page.url());
  const anaStarts = (await ana.page.locator('.status').innerText()) === t.yourTurn;
  await playOut(anaStarts ? [ana, luis] : [luis, ana], '44');
  await eva.page.locator('.live-games .tile').click();
  await eva.seesBoard('44');
});

test('quick match offers the machine meanwhile', async () => {
  const ana = await stage.person();
  await seek(ana);
  await ana.press(t.playMachine);
  await ana.status(t.yourTurn);
});

test('given discs are marked, and the buttons follow what the server allows', async () => {
  const rival = await (await stage.bot('Luis')).open({ mode: 'online', start: 'fair' });
  const ana = await stage.person();
  const offered = (name, disabled) => ana.page.getByRole('button', { name, disabled, exact: true }).waitFor();
  await ana.join(`r/${rival.code}`, 'Ana');
  await ana.control(t.standUp).waitFor();
  await rival.move(rival.state.game.moves.at(-1) === '1' ? 7 : 1);
  await offered(t.offers.takeback.ask, true);
  await offered(t.resign, false);
  assert.equal(await ana.page.locator('.board .slot.given').count(), rival.state.game.given);
  assert.equal(await ana.page.locator('.move-list li').count(), rival.state.game.given + 1);
  await ana.drop(2);
  await offered(t.offers.takeback.ask, false);
});

test('the refusal of a reaction does not take back a disc that is on its way', async () => {
  const rival = await (await stage.bot('Luis')).open({ mode: 'online' });
  const ana = await stage.person();
  const tap = await tapSockets(ana);
  await ana.join(`r/${rival.code}`, 'Ana');
  await rival.move(4);
  tap.up = (message) => {
    if (message.type === 'react') tap.toServer({ ...message, type: 'free_seat' });
    return message.type !== 'move' && message.type !== 'react';
  };
  await ana.drop(5);
  await ana.press(t.reactions.hello);
  await ana.page.waitForFunction(
    (texts) => window.passing.some((text) => texts.includes(text)),
    [t.errors.not_host, t.errors.already_started],
  );
  await ana.seesBoard('45');
});

test('a host who may start drops the first disc before the guest comes', async () => {
  const ana = await stage.person();
  await ana.play('local');
  const { code } = await ana.api('rooms', 'POST', { mode: 'online', early_disc: true });
  await ana.open(`r/${code}`);
  await ana.press(online.firstDisc);
  await ana.drop(4);
  await ana.field(t.inviteLink).waitFor();
  await (await (await stage.bot('Luis')).sit(code)).move(5);
  await ana.seesBoard('45');
});

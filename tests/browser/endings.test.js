// What a person reads when something ends. tests/server/endings.rs has every cause on the wire.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as online } from '../../client/web/js/room/online-text.js';
import t from '../../client/web/js/text/en.js';
import { admin } from './support/owner.js';
import { named } from './support/person.js';
import { words } from './support/rivals.js';
import { useStage } from './support/stage.js';

const stage = useStage('--first-move-s', '600');
const CLOCK = { initial_s: 600, increment_s: 0 };
const LUIS = named('Luis');

async function arrive(options) {
  const ana = await stage.person({ screen: 'phone', ...options });
  await ana.open('quick');
  return ana;
}

/** Ana's room, with the rival seated and both first discs played. */
async function begin(ana, rival, terms) {
  const { code } = await ana.api('rooms', 'POST', { mode: 'online', ...terms });
  const room = await rival.sit(code);
  await ana.open(`r/${code}`);
  await ana.drop(4);
  await room.move(4);
  await ana.seesBoard('44');
  return room;
}

const toPeople = (person) => person.page.locator('.nav [data-key=people]').click();
const notice = (person, text) => person.page.locator('.notice').getByText(text).waitFor();

/** Waits until the server holds no ending for them. A page that is left too soon has not dismissed its own. */
const hasNoEndings = (person) =>
  person.page.evaluate(async () => {
    const channel = new WebSocket(new URL('ws/me', document.baseURI));
    await new Promise((resolve) => {
      channel.onmessage = ({ data }) => JSON.parse(data).endings?.length === 0 && resolve();
    });
    channel.close();
  });

/** Each sets a scene in Ana's page, and gives the act that ends it. */
const SCENES = {
  async challenge(ana, luis) {
    // Only people who have met can challenge each other.
    (await begin(ana, luis)).send({ type: 'resign' });
    await ana.status(t.youWon);
    const rival = (await luis.api('GET', 'me')).id;
    const { code } = await ana.api('rooms', 'POST', { mode: 'online', rival });
    await ana.open(`r/${code}`);
    await ana.sees(online.challengeSent);
    return { code, end: () => luis.api('DELETE', `rooms/${code}`) };
  },
  async draw(ana, luis) {
    const room = await begin(ana, luis);
    await ana.press(t.offers.draw.ask);
    await room.until(({ game }) => game.offers.length);
    return { code: room.code, room, end: () => room.send({ type: 'decline', kind: 'draw' }) };
  },
  async game(ana, luis) {
    const room = await begin(ana, luis, { days_per_move: 3 });
    return { code: room.code, end: () => room.send({ type: 'resign' }) };
  },
  async owner(ana, luis) {
    const { code } = await begin(ana, luis);
    return { code, end: () => admin(stage.server, 'close-room', code) };
  },
};

// prettier-ignore
const CASES = [
  // The scene, what its room says, and what is said anywhere else.
  ['challenge', 'Challenge declined', `${LUIS} declined the challenge.`],
  ['draw', `${LUIS} declined the draw.`, `${LUIS} declined the draw.`],
  ['game', 'By resignation', `Your game against ${LUIS} has ended. You won! · By resignation`],
  ['owner', 'This server’s owner has closed it.', 'This server’s owner closed a game of yours.'],
];

for (const [scene, inTheRoom, elsewhere] of CASES) {
  test(`the end of the scene "${scene}" is read in its room, elsewhere, and on coming back`, async () => {
    const [ana, luis] = [await arrive(), await stage.bot('Luis')];
    await (await SCENES[scene](ana, luis)).end();
    await ana.sees(inTheRoom);
    await hasNoEndings(ana);

    for (const away of [false, true]) {
      const { code, room, end } = await SCENES[scene](ana, luis);
      await (away ? ana.page.goto('about:blank') : ana.press(t.nav.learn));
      await room?.until(() => room.presence?.left?.[0]);
      await end();
      if (away) await ana.open('learn');
      await ana.isTold(elsewhere);
      await toPeople(ana);
      await ana.control(`${words.dismiss}: ${elsewhere}`).waitFor();
      await ana.open(`r/${code}`);
      await ana.sees(inTheRoom);
      // Reading it in its room dismisses it.
      await hasNoEndings(ana);
      await toPeople(ana);
      await ana.page.locator('.hub').waitFor();
      await ana.page.getByText(words.endings).waitFor({ state: 'detached' });
    }
  });
}

test('a game against the machine that the owner closes is not wiped without a word', async () => {
  const ana = await stage.person();
  await ana.play('perfect');
  await ana.drop(4);
  await ana.hears('Machine: column');
  await admin(stage.server, 'close-room', (await ana.api('me/rooms')).rooms[0].code);
  await ana.isTold('This server’s owner closed a game of yours.');
  await ana.seesBoard('');
});

test('a freed seat is told to its guest wherever they are, and a seat given up to its host', async () => {
  const [ana, luis] = [await arrive(), await stage.bot('Luis')];
  const leavings = {
    stays() {},
    // With a clock, the page stays connected to the room from other screens.
    elsewhere: () => ana.press(t.nav.learn).then(() => notice(ana, online.gameGoesOn(LUIS))),
    away: () => ana.page.goto('about:blank'),
  };
  for (const [where, leave] of Object.entries(leavings)) {
    const room = await luis.open({ mode: 'online', clock: CLOCK });
    await ana.join(`r/${room.code}`, 'Ana');
    await leave();
    room.send({ type: 'free_seat' });
    await room.until(({ players }) => !players[1]);
    if (where === 'away') await ana.open(`r/${room.code}`);
    await ana.isTold(`${LUIS} freed your seat before the game began.`);
  }
  const guest = await luis.sit((await ana.invite('Ana')).split('/').at(-1));
  await ana.isTold(t.rivalSat(LUIS));
  guest.send({ type: 'stand' });
  await ana.isTold(`${LUIS} gave up their seat before the game began.`);
});

test('a request for a timed rematch stands while its asker is on People, who then reads the answer', async () => {
  const [ana, luis] = [await arrive(), await stage.bot('Luis')];
  const room = await begin(ana, luis, { clock: CLOCK });
  room.send({ type: 'resign' });
  await ana.press(t.rematch);
  await ana.sees(t.offers.rematch.sent);
  await toPeople(ana);
  await notice(ana, online.rematchWaits(LUIS));
  await ana.sees(words.youWait);
  room.send({ type: 'decline', kind: 'rematch' });
  await notice(ana, `${LUIS} declined the rematch.`);
});

test('the way back to a timed game tells of its offers', async () => {
  const [ana, luis] = [await arrive(), await stage.bot('Luis')];
  const room = await begin(ana, luis, { clock: CLOCK });
  await ana.press(t.offers.draw.ask);
  await ana.sees(t.offers.draw.sent);
  await ana.press(t.nav.learn);
  await notice(ana, online.yourClockRuns(LUIS));
  room.send({ type: 'decline', kind: 'draw' });
  await ana.isTold(`${LUIS} declined the draw.`);
  room.send({ type: 'offer', kind: 'takeback' });
  await notice(ana, t.offers.takeback.received(LUIS));
});

test('a second timed game takes a yes, and each way back names its rival and ends with its result', async () => {
  const [ana, luis, eva] = [await arrive(), await stage.bot('Luis'), await stage.bot('Eva')];
  const first = await begin(ana, luis, { clock: CLOCK });
  const second = await eva.open({ mode: 'online', clock: CLOCK });
  await ana.open(`r/${second.code}`);
  await notice(ana, online.yourClockRuns(LUIS));
  await ana.field(t.yourName).fill('Ana');
  await ana.press(t.join);
  await ana.sees(online.secondTimed(LUIS).text);
  assert.equal(second.state.players[1], null);
  await ana.confirm();
  await ana.status(t.turnOf(named('Eva')));
  await ana.press(t.nav.learn);
  await notice(ana, online.gameGoesOn(named('Eva')));
  first.send({ type: 'resign' });
  await notice(ana, online.gameEnded(LUIS, 'You won! · By resignation'));
});

test('a search goes on after a reload', async () => {
  const [ana, luis] = [await arrive(), await stage.bot('Luis')];
  await ana.press(t.findRival);
  await ana.press(t.nav.learn);
  await ana.page.reload();
  await notice(ana, t.seeking);
  await luis.seek({});
  await ana.sees(words.found);
});

test('after a restart, a rival who never left is not said to have gone or come back', async () => {
  const server = await stage.ownServer();
  const [ana, luis] = [await arrive({ server }), await stage.bot('Luis', server)];
  ana.expectErrors(/WebSocket connection|net::ERR_/);
  const { code } = await begin(ana, luis);
  await server.kill();
  await server.run();
  await ana.sees(online.notConnected(LUIS));
  const room = await luis.enter(code);
  await ana.page.getByText(online.notConnected(LUIS)).waitFor({ state: 'detached' });
  assert.deepEqual(await ana.page.evaluate(() => window.passing), []);
  room.close();
  await ana.sees(t.rivalLeft(LUIS));
  await luis.enter(code);
  await ana.isTold(t.rivalBack(LUIS));
});

test('the wait for a bot has a reason, and a sent challenge is found again', async () => {
  const [ana, robo] = [await arrive(), await stage.bot('Maker')];
  robo.token = '';
  await robo.goOnlineAsBot('Robo');
  const rival = (await robo.api('GET', 'me')).id;
  const { code } = await ana.api('rooms', 'POST', { mode: 'online', rival });
  await ana.open(`r/${code}`);
  await ana.sees(online.botAsked);
  await robo.sit((await (await stage.bot('Eva')).open({ mode: 'online' })).code);
  await ana.sees(online.botBusy(1));
  robo.leave();
  await ana.sees(online.botOffline);
  await toPeople(ana);
  await ana.press(`${t.withdraw}: ${words.sent.challenge(named('Robo'))}`);
  await ana.page.getByText(words.youWait).waitFor({ state: 'detached' });
});

test('My games marks sparring by its strength, and rated games as rated', async () => {
  const [ana, luis] = [await arrive(), await stage.bot('Luis')];
  await luis.sit((await ana.api('rooms', 'POST', { mode: 'online', rated: true, days_per_move: 2 })).code);
  await ana.open(`r/${(await ana.api('rooms', 'POST', { mode: 'sparring', strength: 2 })).code}`);
  await ana.drop(4);
  await ana.press(t.newGame);
  await ana.confirm();
  await ana.seesBoard('');
  await ana.open('games');
  const [rated, sparring] = await ana.page.locator('.tile').allInnerTexts();
  assert.match(rated, /2 days a move\s+Rated/);
  assert.match(sparring, /Machine · Strength 2.*Sparring/s);
});

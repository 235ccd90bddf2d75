import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as online } from '../../client/web/js/room/online-text.js';
import t from '../../client/web/js/text/en.js';
import { acquaint } from './support/bot.js';
import { named } from './support/person.js';
import { words } from './support/rivals.js';
import { tapSockets, useStage } from './support/stage.js';

const stage = useStage();

async function arrive(name, screen) {
  const person = await stage.person({ screen });
  await person.open('quick');
  await person.api('me', 'PATCH', { name });
  return person;
}

/** Whoever has the move drops a disc, and their rival resigns. Gives the winner, and the opening. */
async function playOne(pair) {
  const winner = await Promise.any(pair.map((person) => person.hasTurn().then(() => person)));
  const loser = pair.find((person) => person !== winner);
  const opening = await winner.moves();
  await winner.drop(1);
  await loser.seesBoard(`${opening}1`);
  await loser.press(t.resign);
  await loser.confirm();
  await winner.status(t.youWon);
  return { winner, loser, opening };
}

test('two people meet from the list, play a rated pair, and find each other again from the inbox', async () => {
  const [ana, luis] = [await arrive('Ana', 'phone'), await arrive('Luis', 'desktop')];
  await ana.page.getByRole('switch', { name: words.rated }).check();
  await ana.press(t.findRival);
  await ana.press(t.playMachine);
  await ana.hasTurn();
  await luis.press(t.nav.people);
  // Quick match has the same button, and stays until People is drawn.
  await luis.page.locator('.hub').waitFor();
  await luis.press(`${words.playWith(named('Ana'))}: ${words.anyClock} · ${words.rated}`);
  await ana.sees(words.found);
  await ana.press(words.play);
  await ana.page.getByRole('timer').first().waitFor();

  const first = await playOne([ana, luis]);
  assert.equal(first.opening.length, 6);
  await first.winner.sees('1662 (+162), provisional');
  await first.loser.hears(`${words.yourRating}: 1338 (−162), provisional`);
  for (const person of [ana, luis]) await person.press(t.rematch);
  const second = await playOne([ana, luis]);
  assert.ok(second.opening === first.opening && second.winner === first.loser);

  await luis.press(t.nav.learn);
  await ana.press(t.nav.people);
  await ana.press(words.rivals);
  await ana.sees(words.score({ wins: 1, draws: 0, losses: 1 }));
  await ana.sees(words.isOnline);
  await ana.press(words.challengeName(named('Luis')));
  await luis.page.locator('.nav .badge').waitFor();
  assert.match(await luis.page.title(), /^\(1\) /);
  await luis.page.locator('.nav [data-key=people]').click();
  await luis.press(`${words.see}: ${words.items.challenge(named('Ana'))}`);
  await luis.press(t.accept);
  await Promise.any([ana.hasTurn(), luis.hasTurn()]);
  assert.equal(ana.page.url(), luis.page.url());

  await ana.open('ratings');
  await ana.sees(words.games(2));
});

test('a challenge is declined from the inbox, and its sender blocked and unblocked', async () => {
  const [ana, luis] = [await stage.bot('Ana'), await arrive('Luis', 'small')];
  await acquaint(ana, luis);
  const challenge = async () => ana.open({ mode: 'online', rival: (await luis.api('me')).id });
  const answer = `${t.decline}: ${words.items.challenge(named('Ana'))}`;
  await luis.press(t.nav.people);
  for (const steps of [[t.decline], [words.block, words.block]]) {
    await challenge();
    for (const step of [answer, ...steps]) await luis.press(step);
    await luis.control(answer).waitFor({ state: 'detached' });
    await luis.page.locator('.nav .badge').waitFor({ state: 'detached' });
  }
  await assert.rejects(challenge(), /blocked/);
  await luis.press(words.rivals);
  await luis.press(words.unblockName(named('Ana')));
  await luis.control(words.unblockName(named('Ana'))).waitFor({ state: 'detached' });
  await challenge();
});

test('a replay offers another game on the same terms', async () => {
  const [ana, luis] = [await arrive('Ana', 'phone'), await stage.bot('Luis')];
  await ana.open('friend');
  await ana.page.getByRole('radio', { name: words.days }).check();
  await ana.press(t.createInvitation);
  await ana.field(t.inviteLink).waitFor();
  const seat = await luis.sit(ana.page.url().split('/').at(-1));
  await ana.drop(4);
  await seat.move(4);
  seat.send({ type: 'resign' });
  await ana.status(t.youWon);
  await ana.open(`g/${seat.state.game.id}`);
  await ana.press(words.playAgain);
  await ana.page.waitForURL(/\/r\//);
  const [item] = (await luis.api('GET', 'me/inbox')).items;
  assert.deepEqual([item.kind, item.days_per_move], ['challenge', 3]);
});

async function seeking(person) {
  await person.open('quick');
  await person.press(t.findRival);
  await person.page.locator('.seeking.queued').waitFor();
}

/** Someone without a browser answers the seek. Gives their view of the room. */
async function answer(name, server) {
  const bot = await stage.bot(name, server);
  await bot.seek({});
  let rooms = [];
  while (!rooms.length) ({ rooms } = await bot.api('GET', 'me/rooms'));
  return bot.enter(rooms[0].code);
}

test('a call that is put aside leaves a way to the game', async () => {
  const ana = await stage.person({ screen: 'phone' });
  await seeking(ana);
  await ana.press(t.playMachine);
  await ana.hasTurn();
  const { code } = await answer('Luis');
  await ana.sees(words.foundText);
  await ana.keys('Escape');
  await ana.press(online.backToGame);
  await ana.page.waitForURL(`**/r/${code}`);
});

test('a call ends with its game', async () => {
  const server = await stage.ownServer('--first-move-s', '2');
  const ana = await stage.person({ server });
  await seeking(ana);
  await ana.press(t.playMachine);
  await ana.hasTurn();
  await answer('Luis', server);
  await ana.page.locator('.notice').getByText(`${t.aborted} · ${t.causes.no_first_move}`).waitFor();
  assert.equal(await ana.page.locator('dialog[open]').count(), 0);
});

test('a match whose news was lost is found, and the search is not made again', async () => {
  const ana = await stage.person();
  const tap = await tapSockets(ana);
  await seeking(ana);
  let finds = 0;
  tap.up = ({ type }) => ((finds += type === 'find'), true);
  tap.cut();
  await ana.page.locator('.seeking:not(.queued)').waitFor({ state: 'attached' });
  await ana.page.locator('.seeking.queued').waitFor();
  assert.equal(finds, 1);

  tap.down = ({ type }) => type !== 'matched' || !tap.cut();
  const { code } = await answer('Luis');
  await ana.page.waitForURL(`**/r/${code}`);
  assert.equal(finds, 1);
});

test('two people who challenge each other are seated at one game', async () => {
  const [ana, luis] = [await arrive('Ana', 'phone'), await arrive('Luis', 'desktop')];
  await luis.join(await ana.invite('Ana'), 'Luis');
  await ana.drop(4);
  await luis.seesBoard('4');
  await playOne([luis, ana]);
  for (const person of [ana, luis]) await person.open('rivals');
  await ana.press(words.challengeName(named('Luis')));
  await ana.sees(online.waitingFor(named('Luis')));
  await luis.press(words.challengeName(named('Ana')));
  await Promise.any([ana.hasTurn(), luis.hasTurn()]);
  await luis.page.locator('.plate.seat2 .detail', { hasText: t.you }).waitFor();
  assert.equal(luis.page.url(), ana.page.url());
});

test('a rated win that adds little says why it may', async () => {
  const [ana, luis] = [await arrive('Ana', 'phone'), await stage.bot('Luis')];
  await acquaint(luis, ana);
  const rival = (await ana.api('me')).id;
  const seat = await luis.open({ mode: 'online', rival, rated: true, days_per_move: 1 });
  await ana.open(`r/${seat.code}`);
  await ana.press(t.accept);
  // The second win over a newcomer meets the ceiling.
  for (const [number, change] of [
    [1, '1662 (+162), provisional'],
    [2, '1700 (+38), provisional'],
  ]) {
    await seat.until(({ game }) => game.number === number && game.turn);
    for (const turn of [seat.state.game.turn, 3 - seat.state.game.turn])
      await (turn === 1 ? seat.move(1) : ana.drop(7));
    await seat.until(({ game }) => game.moves.length === game.given + 2);
    seat.send({ type: 'resign' });
    await ana.sees(change);
    assert.equal(await ana.page.locator('.rating-changes').getByText(words.smallGain).count(), number - 1);
    seat.send({ type: 'rematch' });
    if (number === 1) await ana.press(t.rematch);
  }
  await ana.hears(words.smallGain);
});

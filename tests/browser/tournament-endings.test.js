/** What an entrant reads when a tournament, or their part in it, ends. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/tournaments/text.js';
import { admin } from './support/owner.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';
import { enterBot } from './support/tournament.js';

const stage = useStage('--first-move-s', '600');
const GONE = words.troubles.no_such_tournament.title;

/** With CUATRO_SHOTS set to a folder, keeps a picture there. */
const look = (person, name) =>
  process.env.CUATRO_SHOTS && person.page.screenshot({ path: join(process.env.CUATRO_SHOTS, `${name}.png`) });

/** A tournament with two bots in its first game. */
async function underWay(settings) {
  const host = await stage.bot('Teacher');
  const asked = { name: 'Year 6', format: 'swiss', rounds: 1, clock: null, ...settings };
  const { code } = await host.api('POST', 'tournaments', asked);
  const act = (method, path, body) => host.api(method, `tournaments/${code}${path}`, body);
  for (const name of ['Luis', 'Eva']) await enterBot(await stage.bot(name), code, name);
  return { host, code, act, decide: (outcome = 'first_won') => act('PUT', '/games/0', { outcome }) };
}

const inTurn = async (...steps) => {
  for (const step of steps) await step();
};

const forEachPlace = (change) => (it) => inTurn(...[2, 3, 4].map((place) => () => change(it, place)));

/** How it ends; what is read on its page, at once or later; what is read elsewhere, if that differs. */
const ENDINGS = {
  'it is played out': [({ act, decide }) => inTurn(decide, () => act('POST', '/resume')), words.over],
  'the host ends it': [({ act }) => act('POST', '/end'), words.endings.ended_by_host],
  'the owner closes it': [
    ({ code }) => admin(stage.server, 'close-tournament', code),
    words.endings.closed_by_owner,
  ],
  'the host deletes their data': [({ host }) => host.api('DELETE', 'me'), words.endings.abandoned],
  'the host deletes it': [({ act }) => act('DELETE', ''), GONE, words.deleted],
  'the host removes them': [
    forEachPlace(({ act }, place) => act('DELETE', `/entrants/${place}`)),
    words.situations.removed,
  ],
  'their place is passed on': [
    forEachPlace(async ({ act, code }, place) => {
      const offered = await act('POST', `/entrants/${place}/transfer`);
      await (await stage.bot('Spare')).api('POST', `tournaments/${code}/claim`, { code: offered.code });
    }),
    words.placeMoved,
  ],
};

test('each ending is told to whoever is on its page, elsewhere on the site, or away', async () => {
  const people = [await stage.person(), await stage.person(), await stage.person()];
  const [present, elsewhere, away] = people;
  for (const person of people) await person.open('rivals');
  for (const [how, [end, onItsPage, onAnother = onItsPage]] of Object.entries(ENDINGS)) {
    const it = await underWay();
    await inTurn(
      () => it.act('POST', '/start'),
      () => it.act('POST', '/pause'),
    );
    for (const [nth, person] of people.entries())
      await person.api(`tournaments/${it.code}/join`, 'POST', { name: `Pupil ${nth}` });
    for (const person of [present, elsewhere]) await person.open(`t/${it.code}`);
    await elsewhere.page.locator('.own').waitFor();
    await elsewhere.page.locator('.nav a[href="learn"]').click();
    await elsewhere.control(words.back).waitFor();
    await end(it);
    await Promise.all([
      present.sees(onItsPage),
      elsewhere.page.locator('.notices').getByText(onAnother).waitFor(),
    ]);
    await away.open(`t/${it.code}`);
    await away.sees(onItsPage);
    assert.equal(await away.page.locator('.podium').count(), how === 'it is played out' ? 1 : 0, how);
  }
});

test('a knockout tells the truth about a drawn decider and a final that was never finished', async () => {
  const { act, code } = await underWay({ format: 'knockout', break_s: 0 });
  const phone = await stage.person({ screen: 'phone' });
  await phone.open('rivals');
  await phone.api(`tournaments/${code}/join`, 'POST', { name: 'Ana' });
  await enterBot(await stage.bot('Zoe'), code, 'Zoe');
  await phone.open(`t/${code}`);
  await phone.sees(words.waiting.start);
  await act('POST', '/start');
  const games = async () => (await act('GET', '/games')).games;
  const hasAna = ({ players }) => players.some(({ name }) => name === 'Ana');
  const own = (await games()).find(hasAna);
  const settle = (number, outcome) => act('PUT', `/games/${number}`, { outcome });
  await settle(own.number, 'draw');
  await settle(own.number + 1, 'draw');
  const startedDecider = own.players[1].name === 'Ana';
  await phone.sees(startedDecider ? words.eliminations.drawn_decider : words.waiting.other_games);
  await settle((await games()).find((game) => !hasAna(game)).number, 'first_won');
  const [final] = await games();
  await act('POST', '/end');
  await phone.sees(words.noWinner);
  await look(phone, '32-undecided');
  for (const { name } of final.players) await phone.page.locator('.undecided').getByText(name).waitFor();
  assert.deepEqual(await phone.page.locator('.standings .place').allTextContents(), ['=1', '=1', '3', '4']);
});

test('a knockout’s bye is promised nothing, and the paused projector says what is going on', async () => {
  const { act, code } = await underWay({ format: 'knockout' });
  const third = await stage.bot('Ana');
  await enterBot(third, code, 'Ana');
  const { standings } = await act('POST', '/start');
  const { entrant } = standings.find(({ results }) => results.includes('bye'));
  const screen = await stage.person({ viewport: { width: 1280, height: 720 } });
  const arena = await underWay({ format: 'arena' });
  await inTurn(
    () => arena.act('POST', '/start'),
    () => arena.act('POST', '/pause'),
    arena.decide,
  );
  await screen.open(`t/${arena.code}/screen`);
  await screen.sees(words.pausedOnScreen);
  await look(screen, '30-paused');
  await arena.act('POST', '/end');
  await screen.page.locator('.podium').waitFor();
  await look(screen, '31-ended');

  await screen.open('rivals');
  const place = await act('POST', `/entrants/${entrant}/transfer`);
  await screen.open(`t/${code}#${place.code}`);
  await screen.sees(words.byeUnlessTaken);
});

test('a place code typed at /t asks before it takes a classmate’s phone', async () => {
  const { act, code } = await underWay({ format: 'arena' });
  await act('POST', '/start');
  const phone = await stage.person({ screen: 'phone' });
  await phone.open('rivals');
  await phone.api(`tournaments/${code}/join`, 'POST', { name: 'Ana' });
  const place = await act('POST', '/entrants/0/transfer');
  for (const agrees of [false, true]) {
    await phone.open('t');
    await phone.page.locator('main input').fill(place.code.toLowerCase());
    await phone.keys('Enter');
    await phone.sees(words.lendQuestion(named('Ana')).title);
    await look(phone, '33-lend');
    if (agrees) await phone.confirm();
    else await phone.keys('Escape');
    await (agrees ? phone.seesBoard('') : phone.sees(words.waitingInArena));
  }
});

test('a host with no clock ends a stalled game, lets the round finish, and deletes the tournament', async () => {
  const host = await stage.person({ screen: 'phone' });
  await host.open('tournaments/new');
  await host.page.getByRole('radio', { name: words.formats.swiss }).check();
  await host.page.getByRole('radio', { name: host.t.noClock }).check();
  await look(host, '34-form');
  await host.press(words.create);
  await host.sees(words.needsTwo);
  assert.equal(await host.control(words.end).count(), 0);
  const code = host.page.url().split('/').at(-1);
  for (const name of ['Luis', 'Eva', 'Zoe']) await enterBot(await stage.bot(name), code, name);
  await host.api(`tournaments/${code}/start`, 'POST');
  await host.press(words.finishRound);
  await host.confirm();
  await host.sees(words.endingSoon);
  await look(host, '35-finishing');
  await host.press(words.endGame);
  await host.page.getByRole('radio').first().check();
  await look(host, '36-end-game');
  await host.press(host.t.save);
  await host.sees(words.endings.ended_by_host);
  const [download] = await Promise.all([host.page.waitForEvent('download'), host.press(words.download)]);
  assert.equal(download.suggestedFilename(), `results-${code}.xlsx`);
  await look(host, '37-results');
  await host.press(words.delete);
  await host.confirm();
  await host.page.waitForURL('**/tournaments');
  assert.deepEqual((await host.api('me/tournaments')).tournaments, []);
});

test('the changes that the page is sent add up to the whole tournament', async () => {
  const { act, code } = await underWay({ format: 'arena' });
  const ana = await stage.bot('Ana');
  const pupil = await enterBot(ana, code, 'Ana', { changes: true });
  const steps = Array.from({ length: 8 }, (_, nth) => async () => {
    await enterBot(await stage.bot('Late'), code, `Late ${nth}`);
    const { games } = await act('GET', '/games');
    await act('PUT', `/games/${games.findLast((game) => !game.outcome).number}`, { outcome: 'second_won' });
  });
  await inTurn(() => act('POST', '/start'), ...steps);
  await pupil.until(({ boards, playing, entrants }) => entrants === 11 && boards.length === playing);
  for (;;) {
    // Ana asks, because only she sees her own id on her line.
    const whole = await ana.api('GET', `tournaments/${code}`);
    const added = await pupil.until(({ seq }) => seq >= whole.seq);
    if (added.seq > whole.seq) continue;
    assert.deepEqual([added.standings, added.boards], [whole.standings, whole.boards]);
    assert.deepEqual(added.you.rank, whole.standings.find(({ name }) => name === 'Ana').rank);
    break;
  }
  assert.ok(pupil.changes() > 0);
});

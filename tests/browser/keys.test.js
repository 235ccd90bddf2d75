// A player's key, and several players in one browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/keys/text.js';
import { en as owner } from '../../client/web/js/admin/text.js';
import { wordsOf } from './support/coach.js';
import { ownerLink } from './support/owner.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();

const keyOf = async (bot) => (await bot.api('POST', 'me/key')).key;
const keyField = (person) => person.page.getByLabel(words.key, { exact: true });
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

async function signIn(person, key, name) {
  await person.open(`key#${key}`);
  await person.press(words.signIn);
  await person.isTold(words.youAre(named(name)));
}

async function switchTo(person, name) {
  await person.press(person.t.nav.more);
  await person.press(words.playAs(named(name)));
  await person.page.waitForURL(/\/play\//);
  await person.isTold(words.youAre(named(name)));
}

/** The same person at another tab of their browser. */
async function secondTab(person) {
  const first = person.page;
  const second = await person.context.newPage();
  return async (act) => {
    person.page = second;
    await second.bringToFront();
    await act(second);
    person.page = first;
    await first.bringToFront();
  };
}

test('a saved key brings everything back in an empty browser, at another host name', async () => {
  const [ana, luis] = [await stage.person({ screen: 'small' }), await stage.bot('Luis')];
  const { t } = ana;
  await ana.play('local');
  await ana.drop(4);
  await ana.seesBoard('4');
  await ana.open('lessons/centre');
  await ana.drop(4);
  await ana.sees(`✓ ${wordsOf(ana).lesson.done}`);
  await ana.play('easy');
  await ana.drop(1);
  await ana.hasTurn();
  await ana.press(t.newGame);
  await ana.confirm();
  await ana.seesBoard('');
  assert.equal(await ana.control(words.saveKey).count(), 0);

  const rated = await ana.api('rooms', 'POST', { mode: 'online', rated: true, days_per_move: 1 });
  const game = await luis.sit(rated.code);
  await ana.open(`r/${rated.code}`);
  await ana.drop(4);
  await game.move(4);
  game.send({ type: 'resign' });
  await ana.status(t.youWon);
  await ana.press(words.saveKey);
  await ana.sees(words.withoutAKey);
  const cup = await ana.api('tournaments', 'POST', {
    name: 'Spring cup',
    format: 'swiss',
    clock: { initial_s: 60 },
  });

  // It is offered once. After that, only More reminds them.
  await ana.open('learn');
  await ana.page.locator('body.key-needed').waitFor();
  assert.equal(await ana.control(words.saveKey).count(), 0);
  await ana.press(t.nav.more);
  await ana.press(words.saveKey);
  await ana.press(words.make);
  const [file] = await Promise.all([ana.page.waitForEvent('download'), ana.press(words.download)]);
  const [key] = readFileSync(await file.path(), 'utf8').match(/^(\w{4}-){3}\w{4}(?=\r)/m);
  await ana.page.emulateMedia({ media: 'print' });
  assert.match(
    await ana.page.locator('body').innerText(),
    new RegExp(`^Key for [^]+${key}[^]+“Got a code\\?”\\.$`),
  );
  await ana.page.emulateMedia({ media: 'screen' });
  await ana.press(words.iHaveSavedIt);
  await ana.sees(words.keyIsSaved);
  assert.equal(await ana.page.locator('body.key-needed').count(), 0);
  const before = await ana.api('me');
  assert.deepEqual([before.levels.easy.losses, before.rating.games], [1, 1]);

  const back = await stage.person({ base: stage.server.direct });
  const asked = [];
  back.context.on('request', (request) => asked.push(request.url(), request.headers().referer));
  await back.open('people');
  await back.field(t.anyCode).fill(key.toLowerCase().replaceAll('-', ' '));
  await back.press(t.enter);
  await back.isTold(words.youAre(named(before.name)));
  assert.deepEqual(await back.api('me'), before);
  await back.play('local');
  await back.seesBoard('4');
  await back.open('lessons');
  await back.page.locator('[href="lessons/centre"]', { hasText: '✓' }).waitFor();
  await back.open(`t/${cup.code}`);
  await back.control('Start').waitFor();
  assert.ok(!asked.join().toUpperCase().includes(key.slice(0, 4)));
});

test('two players alternate through reloads and a second tab, and each keeps their own', async () => {
  const [ana, luis] = [await stage.bot('Ana'), await stage.bot('Luis')];
  const tablet = await stage.person();
  const { t } = tablet;
  tablet.expectErrors(/status of 401/);
  await signIn(tablet, await keyOf(ana), 'Ana');
  await tablet.play('local');
  await tablet.drop(1);
  await tablet.seesBoard('1');
  const inSecondTab = await secondTab(tablet);
  await inSecondTab(() => tablet.play('local'));

  await signIn(tablet, await keyOf(luis), 'Luis');
  await inSecondTab(async (page) => {
    await page.waitForURL(/play\/easy/);
    await tablet.play('local');
    await tablet.seesBoard('');
    await tablet.drop(7);
    await tablet.seesBoard('7');
  });
  await tablet.open('puzzles?theme=missed_four');
  await tablet.hasTurn();
  const position = await tablet.moves();
  const open = [1, 2, 3, 4, 5, 6, 7].find((column) => position.split(column).length <= 6);
  await Promise.all([tablet.page.waitForResponse(/\/attempt\?/), tablet.drop(open)]);
  await tablet.page.reload();
  await switchTo(tablet, 'Ana');
  await tablet.seesBoard('1');

  // A tab that has not heard of a switch goes on as the player whom it shows.
  await inSecondTab(async (page) => {
    await tablet.seesBoard('1');
    await page.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
    await tablet.play('local');
  });
  await switchTo(tablet, 'Luis');
  await inSecondTab(async (page) => {
    await tablet.press(t.nav.learn);
    await page.getByRole('heading', { name: t.nav.learn }).waitFor();
    await page.goBack();
    await tablet.seesBoard('1');
    await tablet.drop(2);
    await tablet.seesBoard('12');
    await page.close();
  });
  const earned = async (bot) => {
    const { rooms, puzzles } = await bot.api('GET', 'me/export');
    return [rooms.find(({ mode }) => mode === 'local').moves, puzzles.length];
  };
  await (await ana.open({ mode: 'local' })).until(({ game }) => game.moves === '12');
  assert.deepEqual(await earned(ana), ['12', 0]);
  assert.deepEqual(await earned(luis), ['7', 1]);
});

test('signing out warns someone with no key, and leaves nothing of them in any tab', async () => {
  const [ana, rival] = [await stage.person(), await stage.bot('Luis')];
  const { t } = ana;
  ana.expectErrors(/status of 401/);
  const link = await ana.invite('Ana', { clock: [600, 0] });
  const game = await rival.sit(link.slice(-8));
  await ana.drop(4);
  await game.move(4);
  const { id } = await ana.api('me');
  const sockets = [];
  const inSecondTab = await secondTab(ana);
  await inSecondTab(async (page) => {
    page.on('websocket', (socket) => sockets.push(socket));
    await ana.open(link);
    await ana.seesBoard('44');
  });

  await ana.open('players');
  await ana.press(`${words.signOut}: ${named('Ana')}`);
  await ana.sees(words.signOutQuestion(named('Ana')).title);
  await ana.confirm();
  await ana.isTold(words.signedOut);
  await inSecondTab(async (page) => {
    await ana.sees(words.nobodyHere);
    assert.doesNotMatch(await stored(page), new RegExp(`${id}|Ana|${game.code}`));
  });
  assert.ok(sockets.length > 0);
  assert.deepEqual(await ana.context.cookies(), []);
  await ana.open('./');
  await ana.sees(t.troubles.signed_out.title);
});

test('a browser whose cookies were cleared asks for the key, and says what is wrong with one', async () => {
  const [bot, ana] = [await stage.bot('Ana'), await stage.person()];
  const [{ t }, key] = [ana, await keyOf(bot)];
  ana.expectErrors(/status of 40[14]/);
  await signIn(ana, key, 'Ana');
  // An answer that is still on its way would set the cookie again.
  await ana.hasTurn();
  await ana.page.goto('about:blank');
  await ana.context.clearCookies();
  await ana.open('games');
  await ana.sees(t.troubles.device_removed.title);
  await ana.press(t.haveKey);
  for (const [typed, error] of [
    [key.slice(0, 11), 'key_length'],
    [`O${key.slice(1)}`, 'key_characters'],
    ['2222-2222-2222-2222', 'unknown_key'],
  ]) {
    await keyField(ana).fill(typed);
    await ana.press(words.signIn);
    await ana.sees(words.errors[error] ?? t.errors[error]);
  }
  await keyField(ana).fill(key);
  await ana.press(words.signIn);
  await ana.page.getByRole('heading', { name: t.nav.games }).waitFor();
});

test('a shared computer keeps nobody past its session', async () => {
  const [bot, school] = [await stage.bot('Ana'), await stage.person()];
  await school.open('players');
  await school.page.getByRole('switch', { name: words.shared }).click();
  await school.page.getByRole('switch', { name: words.shared, checked: true }).waitFor();
  await school.page.waitForFunction(async () => (await (await fetch('api/browser')).json()).shared);
  await signIn(school, await keyOf(bot), 'Ana');
  await school.hasTurn();
  const lasting = (await school.context.cookies()).filter(({ expires }) => expires > 0);
  assert.deepEqual(
    lasting.map(({ value }) => value),
    ['1'],
  );
  assert.ok(!(await stored(school.page)).includes('Ana'));
});

test('a pairing whose answer is lost is finished by a retry, even after a reload', async () => {
  const [bot, phone] = [await stage.bot('Ana'), await stage.person()];
  const { t } = phone;
  phone.expectErrors(/ERR_FAILED|status of 410/);
  const { code } = await bot.api('POST', 'me/pairing');
  const loseAnswer = async (route) => {
    await fetch(`${stage.server.direct}api/pairing`, { method: 'POST', body: route.request().postData() });
    await route.abort();
  };
  await phone.page.route('**/api/pairing', loseAnswer, { times: 1 });
  await phone.open(`pair#${code}`);
  await phone.press(t.pairThis);
  await phone.sees(t.errors.network);
  await phone.page.reload();
  await phone.isTold(words.youAre(named('Ana')));
  assert.equal((await bot.api('GET', 'me/devices')).devices.length, 2);
});

test('lessons that only the browser had are carried over', async () => {
  const ana = await stage.person();
  await ana.play('local');
  await ana.page.evaluate(() => (localStorage['cuatro.lessons'] = '["centre", "block"]'));
  await ana.open('help');
  await ana.page.waitForFunction(() => !localStorage['cuatro.lessons']);
  assert.deepEqual((await ana.api('me/lessons')).finished.sort(), ['block', 'centre']);
});

test("the owner's page gives a key, and the player's devices are told", async () => {
  const [eva, admin] = [await stage.person(), await stage.person()];
  await eva.invite('Eva Key');
  await admin.open(await ownerLink(stage.server));
  await admin.press(`${owner.manage} ${named('Eva Key')}`);
  await admin.press(owner.giveKey);
  await admin.confirm();
  const key = await admin.page.locator('.code.key').innerText();
  await eva.page.locator('.notice', { hasText: 'made you a new key' }).waitFor();
  assert.equal((await (await stage.bot('Phone')).api('POST', 'keys', { key })).name, 'Eva Key');
});

test('two on one screen go by Player 1 and 2, or by the names that they type, and can undo', async () => {
  const ana = await stage.person({ screen: 'small' });
  const { t } = ana;
  await ana.play('local');
  await ana.status(t.turnOf(t.playerNumber(1)));
  await ana.field(t.playerNumber(1)).fill(' <b>Nil ');
  await ana.keys('Enter');
  await ana.status(t.turnOf(named('<b>Nil')));
  await ana.drop(7);
  await ana.status(t.turnOf(t.playerNumber(2)));
  await ana.page.locator('[data-key=undo]:not([aria-disabled])').tap();
  await ana.seesBoard('');
  for (const column of '1212121') await ana.drop(Number(column));
  await ana.status(t.wins(named('<b>Nil')));
  await ana.page.locator('.status .disc.seat1').waitFor();
});

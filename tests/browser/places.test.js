import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENTRIES } from '../../client/web/js/places.js';
import { SCREENS } from './support/screens.js';
import { acquaint, stageGame } from './support/bot.js';
import { typeKey } from './support/class.js';
import { words as rivals } from './support/rivals.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();

/** The addresses that a place's screen offers. */
async function offered({ page }, place) {
  await page.locator(`.nav [href=${place}]`).tap();
  await page.locator(`body:not(.loading):has(.nav [href=${place}][aria-current=page]) .hub`).waitFor();
  return page.locator('main a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
}

test('every entry is two taps from the board, once there is something behind it', async () => {
  const ana = await stage.person({ screen: 'phone', base: stage.server.direct });
  const { page, t } = ana;
  await ana.play('easy');
  assert.equal(await page.locator('.stats, .move-list .card, .tally').count(), 0);
  const atFirst = [...(await offered(ana, 'people')), ...(await offered(ana, 'learn'))];
  for (const empty of ['rivals', 'progress', 'studies', 'class']) assert.ok(!atFirst.includes(empty), empty);

  await acquaint(await stage.bot('Marta'), ana);
  const study = { title: 'A', board: '7x6', starter: 1, lines: ['4'], comments: {}, revision: 0 };
  await ana.api('studies', 'POST', study);
  for (const [place, entries] of Object.entries(ENTRIES)) {
    for (const { href, en } of entries.filter(({ href }) => href !== 'class')) {
      await page.locator(`.nav [href=${place}]`).tap();
      await page.locator('.hub, .watch-top').waitFor();
      await ana.press(en[0]);
      await page.waitForURL((url) => url.href.startsWith(ana.base + href));
      await page.locator('body:not(.loading) h1').waitFor({ state: 'attached' });
      const marked = await page.locator('.nav [aria-current]').getAttribute('href');
      assert.equal(marked, SCREENS[href.split('/')[0]].place);
      assert.equal(await page.getByText(t.troubles.not_found.title).count(), 0);
    }
  }
});

test('People leads with the game that waits, and what arrives there moves no entry', async () => {
  const [ana, marta, luis] = [
    await stage.person({ screen: 'small' }),
    await stage.bot('Marta'),
    await stage.bot('Luis'),
  ];
  await ana.play('local');
  await acquaint(marta, ana);
  await offered(ana, 'people');
  const entriesTop = () => ana.page.locator('.entries').evaluate((list) => list.offsetTop);
  const before = await entriesTop();
  const game = await marta.open({ mode: 'online', rival: (await ana.api('me')).id, days_per_move: 3 });
  await luis.seek({});
  await ana.sees(rivals.items.challenge(named('Marta')));
  await ana.sees('Luis');
  assert.equal(await entriesTop(), before);

  await ana.press(`${rivals.see}: ${rivals.items.challenge(named('Marta'))}`);
  await ana.press(ana.t.accept);
  await game.move(4);
  assert.equal((await offered(ana, 'people'))[0], `r/${game.code}`);
  await ana.page.locator('.lead [data-cell="4,1"]:only-child').waitFor();
});

test('Learn leads with a pupil’s homework and today’s puzzle, and a pupil is offered no strangers', async () => {
  const teacher = await stage.bot('Profe');
  await teacher.api('POST', 'me/key', {});
  const path = `classes/${(await teacher.api('POST', 'classes', { name: '4B' })).id}`;
  const { pupils } = await teacher.api('POST', `${path}/pupils`, { names: ['Ana'] });
  const { id } = await teacher.api('POST', `${path}/assignments`, { title: 'Week 1', positions: ['12121'] });
  const ana = await stage.person({ screen: 'small' });
  await typeKey(ana, pupils[0].key);
  assert.deepEqual(await offered(ana, 'people'), ['class', 'class']);
  assert.equal(await ana.page.locator('.nav [href=watch]').count(), 0);
  assert.deepEqual((await offered(ana, 'learn')).slice(0, 2), [`class/homework/${id}/0`, 'puzzles/daily']);
  const daily = await ana.api('puzzles/daily');
  const discs = await ana.page
    .locator('.lead .discs')
    .evaluateAll((all) => all.map((it) => it.children.length));
  assert.deepEqual(discs, [5, daily.moves.length]);
});

test('the server gives the page at every screen’s address, and says when there is no such screen', async () => {
  const status = async (path) =>
    (await fetch(stage.server.direct + path, { headers: { accept: 'text/html' } })).status;
  for (const name of Object.keys(SCREENS)) assert.equal(await status(name), 200, name);
  assert.equal(await status('place'), 404);
});

test('while a screen is slow to come, the one before it fades and takes no tap', async () => {
  const ana = await stage.person();
  await ana.play('local');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await ana.page.route('**/screens/hub.js', (route) => held.then(() => route.continue()));
  await ana.press(ana.t.nav.people);
  await ana.page.waitForFunction(() => getComputedStyle(document.querySelector('main > *')).opacity < 1);
  // Without the tests' own guard, to see the page's.
  await ana.page.locator('main > *').evaluate((old) => old.removeAttribute('style'));
  const { x, y, width, height } = await ana.column(4).boundingBox();
  const hits = ([x, y]) => document.elementFromPoint(x, y).matches('.board *');
  assert.equal(await ana.page.evaluate(hits, [x + width / 2, y + height / 2]), false);
  release();
  await ana.field(ana.t.anyCode).click();
});

test('one box takes a room’s code, a device’s code and any of our links', async () => {
  const [marta, luis] = [await stage.bot('Marta'), await stage.bot('Luis')];
  const { code } = await marta.open({ mode: 'online' });
  const [over] = await stageGame(marta, luis, '4545454');
  const pairing = await luis.api('POST', 'me/pairing');
  const ana = await stage.person();
  const { t } = ana;
  ana.expectErrors(/status of 4\d\d/);
  await ana.open('./');
  const invitation = t.invitesYou(named('Marta'));
  for (const [typed, outcome] of [
    [`\u200e${code.slice(0, 4).toLowerCase()}–${code.slice(4)}.`, invitation],
    [`Play me! http://192.168.1.4:8080/games/cuatro/r/${code}, now`, invitation],
    [pairing.code, t.becomeQuestion(named('Luis'))],
    [pairing.url, t.becomeQuestion(named('Luis'))],
    [`${ana.base}g/${over.state.game.id}?ply=3`, 'Marta'],
    ['2222 2222', t.errors.unknown_code],
    ['https://example.com/', t.errors.bad_code],
  ]) {
    await ana.press(t.nav.people);
    await ana.page.getByRole('heading', { name: t.nav.people }).waitFor();
    await ana.field(t.anyCode).fill(typed);
    await ana.press(t.enter);
    await ana.sees(outcome);
  }
});

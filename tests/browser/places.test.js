import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENTRIES } from '../../client/web/js/places.js';
import { SCREENS } from './support/screens.js';
import { stageGame } from './support/bot.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('every entry is two taps from the board, and marks its place', async () => {
  const ana = await stage.person({ screen: 'phone' });
  const { page, t } = ana;
  await ana.play('easy');
  for (const [place, entries] of Object.entries(ENTRIES)) {
    for (const { href, en } of entries) {
      await page.locator(`.nav [href=${place}]`).tap();
      await ana.press(en[0]);
      await page.waitForURL((url) => url.href.startsWith(ana.base + href));
      await page.locator('body:not(.loading) h1').waitFor({ state: 'attached' });
      assert.equal(await page.locator('.nav [aria-current]').getAttribute('href'), place);
      assert.equal(await page.getByText(t.troubles.not_found.title).count(), 0);
    }
  }
});

test('the server gives the page at every screen’s address, and says when there is no such screen', async () => {
  const status = async (path) =>
    (await fetch(stage.server.direct + path, { headers: { accept: 'text/html' } })).status;
  for (const name of Object.keys(SCREENS)) assert.equal(await status(name), 200, name);
  assert.equal(await status('place'), 404);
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

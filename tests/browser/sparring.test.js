import assert from 'node:assert/strict';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/coach/sparring-text.js';
import t from '../../client/web/js/text/en.js';
import { useStage } from './support/stage.js';

const stage = useStage();

const radio = (person, name) => person.page.getByRole('radio', { name, exact: true });
const showsChosen = (person, name) => radio(person, name).and(person.page.locator(':checked')).waitFor();
const faces = (person, strength) =>
  person.page.locator('.plate.seat2').getByText(t.strength(strength), { exact: true }).waitFor();

test('the strength changes at once, and opening the page leaves the game as it is', async () => {
  const phone = await stage.person();
  await phone.open('sparring');
  await phone.drop(4);
  await phone.page.locator('.board [data-cell]').nth(1).waitFor();
  await phone.sees(words.whenChanges);
  await radio(phone, '2').check();
  await faces(phone, 2);
  await radio(phone, words.firsts.random).check();
  const moves = await phone.moves();

  const laptop = await stage.person();
  await laptop.open('help');
  await laptop.api('pairing', 'POST', { code: (await phone.api('me/pairing', 'POST')).code });
  await laptop.open('sparring');
  await laptop.seesBoard(moves);
  await faces(laptop, 2);
  await showsChosen(laptop, words.firsts.random);

  await radio(laptop, '1').check();
  await showsChosen(phone, '1');
  await phone.page.reload();
  await faces(phone, 1);
  await showsChosen(phone, '1');
  await showsChosen(phone, words.firsts.random);
  assert.equal(await phone.moves(), moves);
});

test('a change that the server did not get is taken back', async () => {
  const ana = await stage.person();
  ana.expectErrors(/ERR_FAILED/);
  await ana.open('sparring');
  await showsChosen(ana, words.adapts);
  await ana.page.route('**/api/rooms', (route) => route.abort());
  await radio(ana, '9').click();
  await ana.isTold(t.errors.network);
  await showsChosen(ana, words.adapts);
});

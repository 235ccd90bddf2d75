import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';
import { enterBot, wordsOf } from './support/tournament.js';

const stage = useStage('--first-move-s', '600');
const PROJECTOR = { viewport: { width: 1280, height: 720 } };

/** With CUATRO_SHOTS set to a folder, keeps a picture of each step there. */
const look = (person, name) =>
  process.env.CUATRO_SHOTS && person.page.screenshot({ path: join(process.env.CUATRO_SHOTS, `${name}.png`) });

async function enter(link, name, options = {}) {
  const phone = await stage.person({ screen: 'phone', ...options });
  phone.expectErrors(/status of 40[049]/);
  await phone.open(link);
  await phone.field(phone.t.yourName).fill(name);
  if (!options.wait) await phone.press(wordsOf(phone).enter);
  return phone;
}

/** The phones that are in a game, as pairs with the starter first. */
async function tables(host, code, phones, count) {
  let boards = [];
  while (boards.length < count) ({ boards } = await host.api(`tournaments/${code}`));
  return boards.map(({ players }) => players.map(({ name }) => phones[name]));
}

async function play(table, moves, from = 0) {
  for (let ply = from; ply < moves.length; ply++) {
    await table[ply % 2].seesBoard(moves.slice(0, ply));
    await table[ply % 2].drop(Number(moves[ply]));
  }
}

const fitsTheScreen = (person) =>
  person.page.$$eval('.projector :is(li, p, img, h1)', (parts) =>
    parts.every(
      (part) =>
        part.getBoundingClientRect().bottom <= innerHeight &&
        part.getBoundingClientRect().right <= innerWidth,
    ),
  );

test('a host, a projector and five phones go from the QR code to the podium and the spreadsheet', async () => {
  const host = await stage.person({ locale: 'es-ES' });
  const words = wordsOf(host);
  await host.open('people');
  await host.press(words.tournaments);
  await host.press(words.create);
  await host.field(words.title).fill('4.º B');
  await host.page.getByRole('radio', { name: words.formats.swiss }).check();
  await host.page.getByRole('radio', { name: '5 min' }).check();
  await host.page.getByLabel(words.rounds, { exact: true }).fill('2');
  await host.sees(words.lastsSwiss(28));
  await look(host, '01-form');
  await host.page.getByText(words.moreOptions).click();
  await host.page.getByLabel(words.breakSeconds).fill('0');
  await host.press(words.create);
  const code = (await host.field(words.link).inputValue()).split('/').at(-1);
  const link = `t/${code}`;
  const projector = await stage.person({ locale: 'es-ES', ...PROJECTOR });
  await projector.open(`${link}/screen`);
  await projector.page.waitForFunction(() => document.querySelector('.qr').naturalWidth > 0);

  const phones = { Ana: await enter(link, 'Gilipollas', { locale: 'es-ES' }) };
  await phones.Ana.sees(words.errors.rude_name);
  await look(phones.Ana, '02-entry');
  await phones.Ana.field(phones.Ana.t.yourName).fill('Ana');
  await phones.Ana.press(words.enter);
  await phones.Ana.sees(words.waiting.start);
  for (const name of ['Íñigo', '=1+1', 'xX_Pro_Xx']) phones[name] = await enter(link, name);
  await projector.sees('xX_Pro_Xx');
  await host.press('xX_Pro_Xx');
  await host.field(words.columns.name).fill('Marta');
  await host.press(words.rename);
  phones.Marta = phones.xX_Pro_Xx;
  await Promise.all([projector.sees('Marta'), phones.Marta.sees('Marta')]);
  await Promise.all([look(host, '03-host'), look(projector, '04-arrivals'), look(phones.Ana, '05-waiting')]);

  // Someone who plays the machine meanwhile, and reloads, is still fetched for their game.
  await phones.Ana.press(words.playMachine);
  await phones.Ana.hasTurn();
  await phones.Ana.page.reload();
  await phones.Ana.control(words.back).waitFor();
  await look(phones.Ana, '06-machine');
  await host.press(words.start);
  await phones.Ana.page.waitForURL(`**/${link}`);
  const first = await tables(host, code, phones, 2);
  await Promise.all(first.map((table) => play(table, '1212')));
  await projector.page.locator('.live [data-cell]').nth(7).waitFor();
  await Promise.all([look(projector, '07-boards'), look(phones.Ana, '08-game')]);
  assert.ok(await fitsTheScreen(projector));

  const late = await enter(link, 'Late', { wait: true });
  await late.sees(wordsOf(late).late.swiss);
  await look(late, '09-late');
  await late.press(wordsOf(late).enter);
  await late.sees(wordsOf(late).waiting.other_games);
  await look(late, '10-between');
  phones.Late = late;

  // A phone dies in mid-game, and the host passes its place to another.
  await phones['Íñigo'].page.close();
  await host.press('Íñigo');
  await host.sees(words.watch);
  await look(host, '11-entrant');
  await host.press(words.transfer);
  await host.sees(words.transferTitle(named('Íñigo')));
  await look(host, '12-transfer');
  const placeCode = (await host.page.locator('dialog .code').textContent()).slice(-9).replace(' ', '');
  const spare = await stage.person({ screen: 'phone' });
  await spare.open(`${link}#${placeCode}`);
  await spare.seesBoard('1212');
  phones['Íñigo'] = spare;
  await Promise.all((await tables(host, code, phones, 2)).map((table) => play(table, '1212121', 4)));

  await projector.sees(words.roundOf(2, 2));
  const second = await tables(host, code, phones, 2);
  const bye = ['Ana', 'Íñigo', '=1+1', 'Marta', 'Late']
    .map((name) => phones[name])
    .find((phone) => !second.flat().includes(phone));
  await bye.sees(wordsOf(bye).waiting.bye);
  await Promise.all([look(bye, '13-bye'), look(host, '14-hosting')]);
  await Promise.all(second.map((table) => play(table, '4343434')));

  await projector.page.locator('.podium').waitFor();
  const { standings } = await host.api(`tournaments/${code}`);
  assert.deepEqual(
    standings.map(({ points }) => points).reduce((sum, points) => sum + points),
    5,
  );
  assert.deepEqual(
    await projector.page.locator('.podium strong').allTextContents(),
    standings.slice(0, 3).map(({ name }) => name),
  );
  assert.ok(await fitsTheScreen(projector));
  await phones.Ana.sees(words.over);
  await Promise.all([look(projector, '15-podium'), look(phones.Ana, '16-results'), look(host, '17-results')]);

  const [download] = await Promise.all([host.page.waitForEvent('download'), host.press(words.downloadCsv)]);
  if (process.env.CUATRO_SHOTS) await download.saveAs(join(process.env.CUATRO_SHOTS, 'results.csv'));
  const rows = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n')
    .map((row) => row.slice(1, -1).split('";"'));
  assert.deepEqual(
    rows.slice(1).map((row) => row[1]),
    standings.map(({ name }) => name.replace(/^=/, "'=")),
  );
  assert.match(rows.find((row) => row[1] === 'Late')[6], /^llegó después/);
  await phones.Ana.press(words.review);
  await phones.Ana.page.waitForURL('**/g/*');
});

test('a class of thirty fits the projector, in an arena and in a bracket', async () => {
  const projector = await stage.person(PROJECTOR);
  const host = await stage.bot('Teacher');
  const pupils = await Promise.all(Array.from({ length: 30 }, () => stage.bot('Pupil')));
  for (const format of ['arena', 'knockout']) {
    const asked = {
      name: 'The longest name that the spring tournament of year 6 can be',
      format,
      clock: { initial_s: 600 },
    };
    const { code } = await host.api('POST', 'tournaments', asked);
    const name = (nth) => (nth % 7 ? `Valentina ${nth}` : `María de los Ánge ${nth}`);
    await Promise.all(pupils.map((bot, nth) => enterBot(bot, code, name(nth))));
    await projector.open(`t/${code}/screen`);
    await projector.page.locator('.arrivals li').nth(29).waitFor();
    await look(projector, `20-${format}-arrivals`);
    assert.ok(await fitsTheScreen(projector));
    await host.api('POST', `tournaments/${code}/start`);
    await projector.page
      .locator('.live .figure')
      .nth(format === 'arena' ? 5 : 0)
      .waitFor();
    await look(projector, `21-${format}`);
    assert.ok(await fitsTheScreen(projector));
  }
});

const settingsOf = (format, more) => ({ name: 'Year 6', format, clock: { initial_s: 600 }, ...more });

async function hosted(format, more) {
  const host = await stage.bot('Teacher');
  return { host, code: (await host.api('POST', 'tournaments', settingsOf(format, more))).code };
}

/** Someone without a browser, who has entered and is present. */
const pupil = async (code, name) => enterBot(await stage.bot(name), code, name);

async function entered(code, name) {
  const phone = await enter(`t/${code}`, name);
  await phone.sees(wordsOf(phone).waiting.start);
  return phone;
}

test('Start asks first when entrants are not connected, on the projector too', async () => {
  for (const [locale, path] of [
    ['es-ES', ''],
    ['en-GB', '/screen'],
  ]) {
    const host = await stage.person({ locale });
    const words = wordsOf(host);
    await host.open('rivals');
    const { code } = await host.api('tournaments', 'POST', settingsOf('swiss'));
    const [ana] = [await pupil(code, 'Ana'), await pupil(code, 'Luis')];
    for (const name of ['Eva', 'Zoe'])
      await (await stage.bot(name)).api('POST', `tournaments/${code}/join`, { name });
    await host.open(`t/${code}${path}`);
    await host.press(words.start);
    await host.page
      .getByRole('dialog', { name: words.notConnected(2) })
      .getByText(`${named('Eva')}, ${named('Zoe')}.`)
      .waitFor();
    await host.keys('Enter');
    assert.equal((await host.api(`tournaments/${code}`)).status, 'open');
    await host.press(words.start);
    await host.confirm();
    await ana.until(({ status }) => status === 'running');
  }
});

test('a refused place code is explained to someone who has entered, in a game too', async () => {
  const { host, code } = await hosted('swiss');
  await pupil(code, 'Luis');
  const ana = await entered(code, 'Ana');
  const words = wordsOf(ana);
  for (const playing of [false, true]) {
    if (playing) {
      await host.api('POST', `tournaments/${code}/start`);
      await ana.seesBoard('');
    }
    await ana.open(`t/${code}#ABCD2345`);
    await ana.confirm();
    await ana.sees(words.errors.wrong_place_code);
    await ana.keys('Escape');
    await ana.press(words.havePlaceCode);
    await ana.field(words.placeCode).fill('ABCD2346');
    await ana.keys('Enter');
    await ana.confirm();
    await ana.page.getByRole('alert').getByText(words.errors.wrong_place_code).waitFor();
    await ana.keys('Escape');
  }
});

test('someone who entered again on another phone takes their first place back', async () => {
  const { host, code } = await hosted('swiss');
  const { you } = await (await pupil(code, 'Ana')).until(() => true);
  const phone = await entered(code, 'Ana again');
  const words = wordsOf(phone);
  const place = await host.api('POST', `tournaments/${code}/entrants/${you.entrant}/transfer`);
  await phone.press(words.havePlaceCode);
  await phone.field(words.placeCode).fill(place.code);
  await phone.press(words.takePlace);
  await phone.confirm();
  await phone.page.locator('.own').getByText('Ana', { exact: true }).waitFor();
});

test('the tournament entered last fetches its entrant, whose own name stays as it was', async () => {
  const [abandoned, real] = [await hosted('swiss'), await hosted('swiss')];
  await pupil(real.code, 'Luis');
  const ana = await entered(abandoned.code, 'Ana');
  const words = wordsOf(ana);
  await ana.open(`t/${real.code}`);
  await ana.field(ana.t.yourName).fill('Ana');
  await ana.press(words.enter);
  await ana.press(words.playMachine);
  await ana.hasTurn();
  assert.equal(await ana.control(words.back).getAttribute('href'), `t/${real.code}`);
  await real.host.api('POST', `tournaments/${real.code}/start`);
  await ana.page.waitForURL(`**/t/${real.code}`);
  await ana.hears(words.yourGame);
  assert.notEqual((await ana.api('me')).name, 'Ana');
});

test('a knockout offers no pause, and fetches a loser whom a correction puts through', async () => {
  const { host, code } = await hosted('knockout', { break_s: 0 });
  const others = [await pupil(code, 'Luis'), await pupil(code, 'Eva'), await pupil(code, 'Zoe')];
  const ana = await entered(code, 'Ana');
  const words = wordsOf(ana);
  await host.api('POST', `tournaments/${code}/start`);
  const { boards } = await others[0].until(({ boards }) => boards.length === 2);
  const hasAna = ({ players }) => players.some(({ name }) => name === 'Ana');
  const [own, other] = [boards.find(hasAna), boards.find((game) => !hasAna(game))];
  const outcomes = own.players[0].name === 'Ana' ? ['first_won', 'second_won'] : ['second_won', 'first_won'];
  const settle = ({ number }, outcome) => host.api('PUT', `tournaments/${code}/games/${number}`, { outcome });
  await ana.seesBoard('');
  await settle(own, outcomes[0]);
  await ana.sees(words.waiting.other_games);
  assert.equal(await ana.control(words.rest).count(), 0);

  await settle(own, outcomes[1]);
  await ana.sees(words.eliminations.lost);
  await ana.press(ana.t.playMachine);
  await ana.hasTurn();
  await settle(own, outcomes[0]);
  await settle(other, 'first_won');
  await ana.page.waitForURL(`**/t/${code}`);
  await ana.sees(words.round(2));
});

test('sixty long names fit the projector, and of more than fit it shows the newest', async () => {
  const projector = await stage.person(PROJECTOR);
  await projector.open('rivals');
  const { code } = await projector.api('tournaments', 'POST', settingsOf('swiss'));
  await projector.open(`t/${code}/screen`);
  const names = projector.page.locator('.arrivals li:not(.earlier)');
  let count = 0;
  // How many fit depends on the machine's fonts, so the class grows until some do not.
  for (let total = 60; (await names.count()) === count; total += 40) {
    assert.ok(total < 300, 'The names never overflowed.');
    for (; count < total; count++) {
      const bot = await stage.bot('Pupil');
      await bot.api('POST', `tournaments/${code}/join`, { name: `María Fernández ${count + 1}` });
    }
    await names.last().getByText(`María Fernández ${total}`).waitFor();
    await look(projector, `22-arrivals-${total}`);
    assert.ok(await projector.page.$eval('.second', (box) => box.scrollHeight <= box.clientHeight));
    assert.ok(await fitsTheScreen(projector));
    if (total === 60) assert.equal(await names.count(), 60);
  }
  await projector.sees(wordsOf(projector).earlier(count - (await names.count())));
});

test('a bot is marked wherever a tournament names it', async () => {
  const { host, code } = await hosted('knockout', { bots: true });
  const program = await stage.bot('Program');
  program.token = null;
  await program.goOnlineAsBot('Centre');
  const [centre, luis] = [await enterBot(program, code, 'Centre'), await pupil(code, 'Luis')];
  const viewer = await stage.person(PROJECTOR);
  const marked = async (...parts) => {
    for (const part of parts) await viewer.page.locator(part).getByText('BOT Centre').first().waitFor();
    assert.equal(await viewer.page.getByText('BOT Luis').count(), 0);
  };
  await viewer.open(`t/${code}/screen`);
  await marked('.arrivals');
  await host.api('POST', `tournaments/${code}/start`);
  await marked('.bracket', '.live');
  const seats = [await centre.game(), await luis.game()];
  const first = seats.findIndex(({ state }) => state.you[0] === state.game.turn);
  for (const seat of [seats[first], seats[1 - first]]) await seat.move(4);
  seats[1].send({ type: 'resign' });
  await marked('.podium', '.ranking');
  await viewer.open(`t/${code}`);
  await marked('.podium', '.bracket', '.games');
});

/** Lists that redraw by themselves do not lose a press that is under way. */
import { test } from 'node:test';
import { en as ownerWords } from '../../client/web/js/admin/text.js';
import { en as botWords } from '../../client/web/js/bots/text.js';
import t from '../../client/web/js/text/en.js';
import { en as tournamentWords } from '../../client/web/js/tournaments/text.js';
import { acquaint, stageGame } from './support/bot.js';
import { ownerLink } from './support/owner.js';
import { named } from './support/person.js';
import { words } from './support/rivals.js';
import { useStage } from './support/stage.js';
import { enterBot } from './support/tournament.js';

const stage = useStage();

/** Runs in the page. Notes what the server has said, once the page has acted on it. */
function keepNews() {
  window.news = [];
  const note = (text) => setTimeout(() => window.news.push(text));
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => note(data));
    }
  };
  Response.prototype.json = async function () {
    const text = await this.text();
    note(text);
    return JSON.parse(text);
  };
}

async function arrive(path, options) {
  const person = await stage.person(options);
  await person.context.addInitScript(keepNews);
  await person.open(path);
  return person;
}

/** Each presses a control, and gives the way to let it go. */
const HOLDS = {
  async mouse({ page }, control) {
    await control.hover();
    await page.mouse.down();
    return () => page.mouse.up();
  },
  async finger({ page, context }, control) {
    await control.tap({ trial: true });
    const { x, y, width, height } = await control.boundingBox();
    const screen = await context.newCDPSession(page);
    // The times are given, or a slow machine would make a long press of it.
    const timestamp = Date.now() / 1000;
    const touch = (type, touchPoints) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await touch('touchStart', [{ x: x + width / 2, y: y + height / 2 }]);
    return () => touch('touchEnd', []);
  },
  async 'space bar'({ page }, control) {
    await control.focus();
    await page.keyboard.down(' ');
    return () => page.keyboard.up(' ');
  },
};

/** Holds a control down until `change` has brought the page news that names Zoe. */
async function pressThrough(person, name, change, hold = HOLDS.mouse) {
  const letGo = await hold(person, person.control(name));
  await person.page.evaluate(() => (window.news = []));
  await change();
  await person.page.waitForFunction(() => window.news.some((text) => text.includes('Zoe')));
  await letGo();
}

for (const [means, hold] of Object.entries(HOLDS))
  test(`a name in the standings opens though someone enters during the press (${means})`, async () => {
    const [host, ana, zoe] = await Promise.all(['Host', 'Ana', 'Zoe'].map((name) => stage.bot(name)));
    const asked = { name: 'Year 6', format: 'arena', clock: { initial_s: 600 } };
    const { code } = await host.api('POST', 'tournaments', asked);
    await enterBot(ana, code, 'Ana');
    const person = await arrive(`t/${code}`, { screen: means === 'finger' ? 'phone' : 'desktop' });
    await pressThrough(person, 'Ana', () => enterBot(zoe, code, 'Zoe'), hold);
    await person.sees(tournamentWords.noGames);
    await person.sees('Zoe');
  });

test('a seek is taken, and a search cancelled, though someone else seeks during the press', async () => {
  const [ana, zoe] = [await stage.bot('Ana'), await stage.bot('Zoe')];
  const luis = await arrive('quick');
  await luis.press(t.findRival);
  await luis.page.locator('.seeking.queued').waitFor();
  await luis.press(t.nav.learn);
  await luis.page.locator('main .seeking').waitFor({ state: 'detached' });
  await pressThrough(luis, t.cancel, () => zoe.seek({ rated: true }));
  await luis.control(t.cancel).waitFor({ state: 'detached' });

  await ana.seek({});
  await luis.press(t.nav.people);
  const another = await stage.bot('Zoe 2');
  zoe.leave();
  await luis
    .control(`${words.playWith(named('Zoe'))}: ${words.anyClock} · ${words.rated}`)
    .waitFor({ state: 'detached' });
  await pressThrough(luis, `${words.playWith(named('Ana'))}: ${words.anyClock}`, () =>
    another.seek({ rated: true }),
  );
  await luis.page.waitForURL(/\/r\//);
});

test('an item of the inbox opens though another arrives during the press', async () => {
  const [ana, zoe] = [await stage.bot('Ana'), await stage.bot('Zoe')];
  const luis = await arrive('rivals');
  for (const bot of [ana, zoe]) await acquaint(bot, luis);
  const challenge = { mode: 'online', rival: (await luis.api('me')).id };
  const { code } = await ana.open(challenge);
  await luis.open('people');
  await pressThrough(luis, `${words.see}: ${words.items.challenge(named('Ana'))}`, () => zoe.open(challenge));
  await luis.page.waitForURL(`**/r/${code}`);
});

test('a rival is challenged though the list is refreshed during the press', async () => {
  const [ana, eva] = [await stage.bot('Ana'), await stage.bot('Eva')];
  const luis = await stage.bot('Luis');
  for (const rival of [ana, eva]) {
    const [seat] = await stageGame(luis, rival, '1212121');
    await seat.until(({ game }) => game.result);
  }
  const person = await stage.person();
  await person.context.addInitScript(keepNews);
  await person.open('help');
  await person.api('pairing', 'POST', { code: (await luis.api('POST', 'me/pairing')).code });
  await person.open('rivals');
  await pressThrough(person, words.challengeName(named('Ana')), () =>
    eva.api('PATCH', 'me', { name: 'Zoe' }),
  );
  await person.page.waitForURL(/\/r\//);
});

test('a bot is challenged though another comes online during the press', async () => {
  const [first, second] = [await stage.bot('One'), await stage.bot('Two')];
  first.token = second.token = null;
  await first.goOnlineAsBot('Ana');
  const person = await arrive('bots');
  await pressThrough(person, botWords.challengeNamed(named('Ana')), () => second.goOnlineAsBot('Zoe'));
  await person.page.waitForURL(/\/r\//);
});

test("the owner's page opens a player though another comes online during the press", async () => {
  const server = await stage.ownServer();
  const [first, second] = [await stage.bot('One', server), await stage.bot('Two', server)];
  first.token = second.token = null;
  await first.goOnlineAsBot('Ana');
  const owner = await arrive(await ownerLink(server), { server });
  await pressThrough(owner, `${ownerWords.manage} ${named('Ana')}`, () => second.goOnlineAsBot('Zoe'));
  await owner.control(ownerWords.acts.hide).waitFor();
});

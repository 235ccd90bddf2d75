/** A tournament's strings, entrants without a browser, and its leg of the tour of every screen. */
import { once } from 'node:events';
import WebSocket from 'ws';
import { withChanges } from '../../../client/web/js/tournaments/changes.js';
import { en, es } from '../../../client/web/js/tournaments/text.js';

export const wordsOf = (person) => (person.t.product === 'Cuatro en raya' ? es : en);

/** Enters a bot, which is present until it leaves, and plays only when told to. */
export async function enterBot(bot, code, name, { changes = false } = {}) {
  await bot.api('POST', `tournaments/${code}/join`, { name });
  const socket = new WebSocket(`${bot.base.replace('http', 'ws')}ws/t/${code}?changes=${changes}`, {
    headers: { authorization: `Bearer ${bot.token}` },
  });
  socket.on('error', () => {});
  let latest = null;
  let partial = 0;
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.type === 'changes') partial++;
    latest = message.type === 'changes' ? withChanges(latest, message) : message;
  });
  await once(socket, 'message');
  return {
    /** How many messages held only changes. */
    changes: () => partial,
    async until(holds) {
      while (!holds(latest)) await once(socket, 'message');
      return latest;
    },
    /** Its game's room, once it has one. */
    async game() {
      return bot.enter((await this.until(({ you }) => you.room)).you.room);
    },
  };
}

export async function tournamentScreens({ person, names, bots, stop }) {
  const words = wordsOf(person);
  await person.open('tournaments/new');
  await person.page.getByText(words.moreOptions).click();
  await person.page.getByRole('radio', { name: words.formats.knockout }).check();
  await stop('tournament-form');
  await person.press(words.create);
  await person.sees(words.needsTwo);
  const code = person.page.url().split('/').at(-1);
  const entrants = [];
  for (const [nth, bot] of bots.entries()) entrants.push(await enterBot(bot, code, names[nth + 1]));
  await person.sees(words.entrants(bots.length));
  await stop('tournament-host', names[1]);
  await person.open(`t/${code}/screen`);
  await stop('projector-open');
  await person.press(words.start);
  await person.page.locator('.live .figure').waitFor();
  await stop('projector-bracket');
  await person.open(`t/${code}`);
  await stop('tournament-running', names[1]);
  await person.page.locator('.standings button').first().click();
  await person.sees(words.transfer);
  await stop('tournament-entrant');
  await person.keys('Escape');
  await person.press(words.end);
  await person.confirm();
  await person.sees(words.download);
  await stop('tournament-results', names[1]);
  await person.open('tournaments');
  await stop('tournaments');
}

export async function entrantScreens({ person, t, names, bots: [host, rival], stop }) {
  const words = wordsOf(person);
  const settings = { name: '4.º B', format: 'swiss', rounds: 1, clock: { initial_s: 600, increment_s: 0 } };
  const { code } = await host.api('POST', 'tournaments', settings);
  const other = await enterBot(rival, code, names[2]);
  await person.open(`t/${code}`);
  await person.field(t.yourName).fill(names[0]);
  await stop('tournament-entry');
  await person.press(words.enter);
  await person.sees(words.waiting.start);
  await stop('tournament-waiting', names[0]);
  await host.api('POST', `tournaments/${code}/start`);
  const game = await other.game();
  if (game.state.you[0] === game.state.game.turn) await game.move(4);
  await person.drop(3);
  if (game.state.you[0] !== game.state.game.starter) await game.move(4);
  await stop('tournament-game', names[2]);
  await person.open(`t/${code}/screen`);
  await person.page.locator('.live .figure').waitFor();
  await stop('projector-standings', names[2]);
  await person.open(`t/${code}`);
  game.send({ type: 'resign' });
  await person.sees(words.over);
  await stop('tournament-over', names[0]);
  await person.open(`t/${code}/screen`);
  await stop('projector-podium', names[0]);
}

/** The rivals' strings, and their screens for the tour. */
import { en, es } from '../../../client/web/js/rivals/text.js';
import { acquaint } from './bot.js';

export const words = en;

export async function rivalScreens({ person, t, names, bots, stop }) {
  const words = t.cancel === 'Cancel' ? en : es;
  const rival = (await person.api('me')).id;
  for (const bot of [bots[1], bots[2]]) await acquaint(bot, person);
  const game = await bots[1].open({ mode: 'online', rival, rated: true, days_per_move: 3 });
  await bots[2].open({ mode: 'online', rival, clock: { initial_s: 180, increment_s: 2 } });
  await bots[0].seek({ rated: true });
  await person.open('people');
  await person.sees(names[2]);
  await person.sees(names[1]);
  await stop('inbox', names[2]);

  await person.open(`r/${game.code}`);
  await person.control(t.accept).waitFor();
  await stop('challenge', names[2]);
  await person.press(t.accept);
  await game.move(1);
  await person.hasTurn();
  await stop('days', names[2]);
  game.send({ type: 'resign' });
  await person.sees(words.yourRating);
  await stop('rated', names[2]);

  for (const [path, name] of [
    ['rivals', names[2]],
    [`friend/${game.state.players[0].id}`, names[2]],
    ['ratings'],
    ['notifications'],
  ]) {
    await person.open(path);
    await stop(path.replace(/\/.*/, '-challenge'), name);
  }
}

import { Bot } from './bot.js';

/** The tour's stop at the list of bots. */
export async function botList({ person, names, bots, stop }) {
  const program = Object.assign(new Bot(), { base: bots[0].base });
  await program.goOnlineAsBot(names[1]);
  try {
    await person.open('bots');
    await person.sees(names[1]);
    await stop('bots', names[1]);
  } finally {
    await program.leave();
  }
}

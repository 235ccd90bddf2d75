/** Games between people, against any base URL: one server, a proxy's sub-path or a cluster. */
import assert from 'node:assert/strict';
import { named, Person } from './person.js';

/** Plays `moves` on from `played`, with `players[0]` moving first, until everyone has seen each disc. */
export async function playOut(players, moves, { played = '', watchers = [] } = {}) {
  for (const [index, digit] of [...moves].entries()) {
    await players[index % players.length].drop(Number(digit));
    played += digit;
    for (const person of [...players, ...watchers]) await person.seesBoard(played);
  }
}

/**
 * From invitation to rematch, with a spectator. Each person may come by another address, as to
 * different nodes; `midGame` runs after the fourth disc, for a test that breaks something there.
 */
export async function playMatch(browser, base, { guestBase = base, watcherBase = base, midGame } = {}) {
  const ana = await Person.arrive(browser, base);
  const luis = await Person.arrive(browser, guestBase, { screen: 'small', locale: 'es-ES' });
  const eva = await Person.arrive(browser, watcherBase);

  const room = (await ana.invite('Ana')).slice(base.length);
  const invitation = await ana.field(ana.t.inviteLink).inputValue();
  assert.ok(invitation.endsWith(`/${room}`), invitation);
  await luis.open(room);
  await luis.sees(luis.t.invitesYou(named('Ana')));
  await luis.join(room, 'Luis');
  await eva.open(room);
  await eva.sees(eva.t.seatsTaken);
  await ana.page.getByRole('img', { name: ana.t.watching(1) }).waitFor();

  await playOut([ana, luis], '4545', { watchers: [eva] });
  await midGame?.({ ana, luis, eva });
  await luis.page.reload();
  await luis.seesBoard('4545');
  await playOut([ana, luis], '454', { played: '4545', watchers: [eva] });
  await ana.status(ana.t.youWon);
  await luis.status(luis.t.youLost);
  await eva.status(eva.t.wins(named('Ana')));
  assert.equal(await eva.page.locator('.slot.won').count(), 4);

  await luis.press(luis.t.rematch);
  await ana.sees(ana.t.offers.rematch.received(named('Luis')));
  await ana.press(ana.t.accept);
  await eva.seesBoard('');
  await luis.status(luis.t.yourTurn);
  await playOut([luis, ana], '1122334', { watchers: [eva] });
  await eva.status(eva.t.wins(named('Luis')));
  for (const person of [ana, luis, eva]) await person.page.locator('.tally', { hasText: '1–1' }).waitFor();

  for (const person of [ana, luis, eva]) await person.leave();
  return { invitation };
}

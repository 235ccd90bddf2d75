/**
 * Changes who is playing in this browser. Every tab then loads afresh, so nothing of the player before
 * stays on screen, in memory or in a socket.
 */
import { api, NOBODY, playerId } from '../net/api.js';
import { me, randomSecret, restartAs, whileLeaving } from '../net/identity.js';
import { keep, kept, keptNames } from '../prefs.js';
import { isolated } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { words } from './text.js';

/**
 * The stored items that belong to the device. All others belong to the current player, and are put away when the player
 * changes.
 */
const OF_THE_DEVICE = /^(language|theme|sound|shortcuts|reactions|player\..*|away\..*)$/;

/**
 * The browser has one subscription, so only whoever is playing is notified.
 * @param {boolean} signedIn If not, the server has dropped its half already.
 */
async function stopNotifications(signedIn) {
  if (!kept('push')) return;
  if (signedIn) await api('DELETE', 'me/push').catch(() => {});
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await worker?.getNotifications?.()) ?? []) shown.close();
  await (await worker?.pushManager?.getSubscription())?.unsubscribe();
}

/**
 * Puts the current player's items away, takes the next one's out, and deletes those of anyone who has left.
 * @param {string} next
 * @param {string[]} present The ids of the players who are signed in.
 */
function swapStorage(next, present) {
  const own = keptNames().filter((name) => !OF_THE_DEVICE.test(name));
  // Before this browser had a player, only finished lessons can have been stored. They pass to the first player.
  if (playerId) {
    keep(`away.${playerId}`, Object.fromEntries(own.map((name) => [name, kept(name)])));
    for (const name of own) keep(name, null);
  }
  for (const [name, value] of Object.entries(kept(`away.${next}`) ?? {})) keep(name, value);
  for (const name of keptNames().filter((name) => name.startsWith('away.'))) {
    const id = name.slice('away.'.length);
    if (id === next || !present.includes(id)) keep(name, null);
  }
}

/**
 * @param {string} id One of the browser's players, or `NOBODY`, or '' for a new guest when one is needed.
 * @param {string[]} present
 * @param {string} address The screen to open.
 * @param {string} told What to tell them there.
 */
async function change(id, present, address, told) {
  if (id !== playerId) await stopNotifications(present.includes(playerId)).catch(() => {});
  swapStorage(id, present);
  await restartAs(id, address, told);
}

const presentIds = async () => (await api('GET', 'browser')).players.map(({ id }) => id);

/** A clock does not stop for a change of player. */
export const mayLeaveGame = async () => !me || !kept('clocked') || confirmed(words.leaveClockQuestion);

/**
 * @param {{ id: string, name: string }} player Someone whose cookie this browser holds.
 * @param {string} address
 */
export async function become({ id, name }, address = './') {
  // This request also makes them the cookies' default player, in case the browser loses its storage.
  await api('GET', 'me', { as: id });
  await change(id, await presentIds(), address, words.youAre(isolated(name)));
}

/** With this secret, asking again after a lost answer does not make a second guest. */
const guestSecret = randomSecret();

/** @param {string} [address] */
export async function addGuest(address) {
  await become(await api('POST', 'players', { body: { once: guestSecret }, as: NOBODY }), address);
}

/**
 * Signs a player out of this browser, after a warning if they could not come back.
 * @param {Wire.BrowserPlayer} player
 */
export async function signOut({ id, name, key_saved: saved }) {
  const current = id === playerId;
  if (!saved && !(await confirmed(words.signOutQuestion(isolated(name))))) return;
  if (saved && current && !(await mayLeaveGame())) return;
  const others = (await presentIds()).filter((other) => other !== id);
  await whileLeaving(async () => {
    await api('DELETE', 'me/session', { as: id });
    keep(`away.${id}`, null);
    if (current) await change(NOBODY, others, 'players', words.signedOut);
  });
}

/**
 * Deletes the current player's data. If they were alone here, a new guest takes their place.
 * @param {() => Promise<unknown>} erase
 * @param {string} told
 */
export async function leaveForGood(erase, told) {
  const others = (await presentIds()).filter((id) => id !== playerId);
  await whileLeaving(async () => {
    await erase();
    await (others.length ? change(NOBODY, others, 'players', told) : change('', [], './', told));
  });
}

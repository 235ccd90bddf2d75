/** The guest whom this browser's cookie names. A `mechange` event tells of a new name or choice. */
import { keep, kept } from '../prefs.js';
import { api, Refusal, refusedWith } from './api.js';

/** Under this the device notes who it is, so that it can tell a removal from a first visit. */
const NOTE = `player.${document.documentElement.dataset.server ?? ''}`;

/** @type {Wire.Me | null} */
export let me = null;

/** @type {Promise<Wire.Me> | null} */
let identifying = null;
let deleting = false;

/**
 * A secret that all tabs share, so that two opened together on a first visit make one player.
 * IndexedDB holds it because its transactions are atomic across tabs.
 * @param {boolean} renew
 * @returns {Promise<string>}
 */
function sharedSecret(renew) {
  let secret = crypto.getRandomValues(new Uint32Array(8)).join('-');
  return new Promise((resolve) => {
    const done = () => resolve(secret);
    const opening = indexedDB.open('cuatro');
    opening.onerror = done;
    opening.onupgradeneeded = () => opening.result.createObjectStore('secrets');
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('secrets', 'readwrite');
      const store = transaction.objectStore('secrets');
      const reading = store.get('once');
      reading.onsuccess = () => {
        if (reading.result && !renew) secret = reading.result;
        else store.put(secret, 'once');
      };
      transaction.oncomplete = transaction.onabort = done;
      opening.result.close();
    };
  }).catch(() => secret);
}

/** @param {Wire.Me} player */
function setMe(player) {
  me = player;
  keep(NOTE, { id: player.id, name: player.name, leaderboard: player.leaderboard });
  dispatchEvent(new Event('mechange'));
  return player;
}

/** The page is no longer that player's. The router hears `identitychange`, and draws the screen again. */
function dropMe() {
  if (!me) return;
  me = null;
  dispatchEvent(new Event('mechange'));
  dispatchEvent(new Event('identitychange'));
}

/**
 * A device that the server no longer knows is told so. It becomes a new guest only by `forgetMe`.
 * @type {typeof api}
 */
async function known(method, path, ...options) {
  try {
    return await api(method, path, ...options);
  } catch (error) {
    if (!refusedWith(error, 'no_identity')) throw error;
    dropMe();
    throw new Refusal({ code: kept(NOTE) ? 'device_removed' : 'cookies_blocked' });
  }
}

/** Reads the profile and statistics afresh. */
export const refreshMe = async () => setMe(await known('GET', 'me'));

/**
 * Takes in what the player's channel says. The statistics are left to the screen that compares them.
 * @param {Wire.Me} player
 */
export function profileChanged(player) {
  if (me?.id === player.id) setMe({ ...player, levels: me.levels });
}

/** Asks who this is, after the channel has said that its token is gone. The cookie may hold a newer one. */
export function checkMe() {
  if (!deleting) refreshMe().catch(() => {});
}

export async function deleteMe() {
  deleting = true;
  try {
    await asPlayer('DELETE', 'me');
    await forgetMe();
  } finally {
    deleting = false;
  }
}

async function introduce() {
  if (!navigator.cookieEnabled) throw new Refusal({ code: 'cookies_blocked' });
  if (!kept(NOTE)) await api('POST', 'players', { body: { once: await sharedSecret(false) } });
  return refreshMe();
}

/** Makes sure that this browser is a player. */
export async function identify() {
  if (me) return me;
  identifying ??= introduce().finally(() => (identifying = null));
  return identifying;
}

/** Whether this browser has been a player here before. */
export const isReturning = () => Boolean(kept(NOTE));

/** To call once the cookie names someone else, or nobody. */
export async function forgetMe() {
  me = null;
  dispatchEvent(new Event('mechange'));
  await sharedSecret(true);
  keep(NOTE, null);
}

/**
 * A request that needs a player.
 * @type {typeof api}
 */
export async function asPlayer(method, path, ...options) {
  await identify();
  return known(method, path, ...options);
}

/** @param {Wire.ProfileChange} change */
export async function updateProfile(change) {
  setMe(await asPlayer('PATCH', 'me', { body: change }));
}

/**
 * @param {Wire.NewRoom} room
 * @returns {Promise<Wire.RoomLink>}
 */
export const openRoom = (room) => asPlayer('POST', 'rooms', { body: room });

// What another tab has done holds here too.
addEventListener('storage', ({ key }) => {
  if (key !== `cuatro.${NOTE}` || !me) return;
  const note = kept(NOTE);
  if (note?.id === me.id) {
    me = { ...me, ...note };
    dispatchEvent(new Event('mechange'));
  } else dropMe();
});

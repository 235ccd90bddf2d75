/** The guest whom this browser's cookie names. */
import { api, Refusal, refusedWith } from './api.js';

/** @type {Wire.Me | null} */
export let me = null;

/** @type {Promise<Wire.Me> | null} */
let identifying = null;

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

/** Reads the profile and statistics afresh. */
export async function refreshMe() {
  return (me = /** @type {Wire.Me} */ (await api('GET', 'me')));
}

async function introduce() {
  if (!navigator.cookieEnabled) throw new Refusal({ code: 'cookies_blocked' });
  await api('POST', 'players', { body: { once: await sharedSecret(false) } });
  return refreshMe().catch((error) => {
    throw refusedWith(error, 'no_identity') ? new Refusal({ code: 'cookies_blocked' }) : error;
  });
}

/** Makes sure that this browser is a player. */
export async function identify() {
  if (me) return me;
  identifying ??= introduce().finally(() => (identifying = null));
  return identifying;
}

/** To call once the cookie names someone else, or nobody. */
export async function forgetMe() {
  me = null;
  await sharedSecret(true);
}

/**
 * A request that needs a player. If another device has revoked this one, it starts as a new guest.
 * @type {typeof api}
 */
export async function asPlayer(method, path, options) {
  await identify();
  try {
    return await api(method, path, options);
  } catch (error) {
    if (!refusedWith(error, 'no_identity')) throw error;
    await forgetMe();
    await identify();
    return api(method, path, options);
  }
}

/** @param {Wire.ProfileChange} change */
export async function updateProfile(change) {
  me = await asPlayer('PATCH', 'me', { body: change });
}

/**
 * @param {Wire.NewRoom} room
 * @returns {Promise<Wire.RoomLink>}
 */
export const openRoom = (room) => asPlayer('POST', 'rooms', { body: room });

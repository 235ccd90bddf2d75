/** The player whom this tab plays as. A `mechange` event tells of a new name or choice. */
import { keep, kept, stopKeeping } from '../prefs.js';
import { actAs, api, NOBODY, playerId, Refusal, refusedWith, ROOT } from './api.js';

/** The storage key under which the browser notes who is playing, for all its tabs. A first visit has no note. */
const NOTE = `player.${document.documentElement.dataset.server ?? ''}`;

/** @returns {string} */
const notedId = () => kept(NOTE)?.id ?? '';

actAs(notedId());

/** @type {Wire.Me | null} */
export let me = null;

/** @type {Promise<Wire.Me> | null} */
let identifying = null;
let leaving = false;

export const randomSecret = () => crypto.getRandomValues(new Uint32Array(8)).join('-');

/**
 * A secret that all tabs share, so that two opened together on a first visit make one player.
 * IndexedDB holds it because its transactions are atomic across tabs.
 * @param {boolean} renew
 * @returns {Promise<string>}
 */
function sharedSecret(renew) {
  let secret = randomSecret();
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
  actAs(player.id);
  if (!notedId()) keep(NOTE, { id: player.id });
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
 * Makes a request as the current player. If the server no longer knows this device, the person is told, and becomes a
 * new guest only if they ask to.
 * @type {typeof api}
 */
async function known(method, path, ...options) {
  try {
    return await api(method, path, ...options);
  } catch (error) {
    if (!refusedWith(error, 'no_identity')) throw error;
    dropMe();
    if (playerId === NOBODY) throw new Refusal({ code: 'signed_out' });
    throw new Refusal({ code: playerId ? 'device_removed' : 'cookies_blocked' });
  }
}

/**
 * Asks again if the profile changes meanwhile, since the answer may be older than what the channel has just said.
 * @returns {Promise<Wire.Me>}
 */
export async function readMe() {
  const before = JSON.stringify(me);
  const player = await known('GET', 'me');
  return JSON.stringify(me) === before ? player : readMe();
}

/** Reads the profile and statistics afresh. */
export const refreshMe = async () => setMe(await readMe());

/**
 * Applies a profile from the player's channel. The statistics are not updated here, since a screen compares them with
 * the earlier ones.
 * @param {Wire.Me} player
 */
export function profileChanged(player) {
  if (me?.id === player.id) setMe({ ...player, levels: me.levels });
}

/** Asks who this is, after the channel has said that its token is gone. The cookie may hold a newer one. */
export function checkMe() {
  if (!leaving) refreshMe().catch(() => {});
}

/** @param {() => Promise<unknown>} leave Ends the player's sign-in, which is then no news to tell them. */
export async function whileLeaving(leave) {
  leaving = true;
  await leave().finally(() => (leaving = false));
}

async function introduce() {
  if (!navigator.cookieEnabled) throw new Refusal({ code: 'cookies_blocked' });
  if (!playerId) {
    await api('POST', 'players', { body: { once: await sharedSecret(false) } });
    // The token can be worked out from the secret, so it is not kept.
    sharedSecret(true);
  }
  return refreshMe();
}

/** Makes sure that this browser is a player. */
export async function identify() {
  if (me) return me;
  identifying ??= introduce().finally(() => (identifying = null));
  return identifying;
}

/** Whether this browser has been a player here before. */
export const isReturning = () => Boolean(playerId) && playerId !== NOBODY;

/**
 * Loads the page afresh, as whoever the note names. It never resolves.
 * @param {string} address
 * @param {string} [told] Shown once it has loaded.
 */
function restart(address, told) {
  stopKeeping();
  document.body.hidden = true;
  // A script that runs while the page unloads may write to this storage too, so it is emptied last.
  addEventListener('pagehide', () => {
    sessionStorage.clear();
    if (told) sessionStorage.setItem('told', told);
  });
  location.replace(new URL(address, ROOT));
  return new Promise(() => {});
}

/**
 * Makes this the player of every tab. Features call `keys/switch.js`, which also swaps what is stored.
 * @param {string} id
 * @param {string} address
 * @param {string} told
 */
export function restartAs(id, address, told) {
  keep(NOTE, id ? { id } : null);
  return restart(address, told);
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

/** Follows another tab's change of player. */
function followNote() {
  const id = notedId();
  if (!playerId) actAs(id);
  else if (id !== playerId) restart(id === NOBODY ? 'players' : './');
}

addEventListener('storage', ({ key }) => key === `cuatro.${NOTE}` && followNote());
// A page that was kept for the back button has heard no events.
addEventListener('pageshow', ({ persisted }) => persisted && followNote());

/** The service worker, and this browser's subscription to notifications. */
import { api, Refusal, ROOT } from '../net/api.js';
import { asPlayer, identify, isReturning, me } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { language } from '../text/index.js';

export const canPush = () => 'serviceWorker' in navigator && 'PushManager' in window;

async function worker() {
  await navigator.serviceWorker.register(new URL('sw.js', ROOT));
  return navigator.serviceWorker.ready;
}

/** @param {string} base64url */
const bytes = (base64url) =>
  Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));

async function subscribe() {
  // The server sends no notifications to a sign-in that ends with the session, since the browser's next user would get
  // them.
  const { players } = await api('GET', 'browser');
  if (players.find(({ id }) => id === me?.id)?.session_only) throw new Refusal({ code: 'push_shared' });
  /** @type {[ServiceWorkerRegistration, Wire.PushKey]} */
  const [{ pushManager }, { key }] = await Promise.all([worker(), api('GET', 'push')]);
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes(key) });
  // A subscription that was made for another server's key must be removed first.
  const askAfresh = async () => {
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  };
  const subscription = await ask()
    .catch(askAfresh)
    .catch(() => Promise.reject(new Refusal({ code: 'push_failed' })));
  const { endpoint, keys } = /** @type {Wire.PushSubscription} */ (subscription.toJSON());
  await asPlayer('PUT', 'me/push', { body: { endpoint, keys, language } });
}

/** The choice is stored as the id of the player who made it, so that it does not apply to the device's next player. */
export const isOn = () => kept('push') === me?.id && canPush() && Notification.permission === 'granted';

/** @type {Promise<void> | null} */
let renewing = null;

/** Subscribes again if the player has chosen to. Two at once could undo each other's subscription. */
export async function renew() {
  if (isOn()) await (renewing ??= subscribe().finally(() => (renewing = null)));
}

/** Withdraws the choice, and the browser's half of the subscription, without which nothing arrives. */
export async function forget() {
  keep('push', null);
  await (await (await worker()).pushManager.getSubscription())?.unsubscribe();
}

export async function switchOn() {
  if ((await Notification.requestPermission()) !== 'granted') throw new Refusal({ code: 'push_denied' });
  await subscribe();
  keep('push', me?.id ?? null);
}

export async function switchOff() {
  await asPlayer('DELETE', 'me/push');
  await forget();
}

/** Runs at each visit, since browsers replace subscriptions and people change language. */
export async function start() {
  await worker();
  if (!kept('push') || !isReturning()) return;
  await identify();
  await renew();
}

/** The service worker, and this browser's subscription to notifications. */
import { api, Refusal, ROOT } from '../net/api.js';
import { asPlayer, isReturning } from '../net/identity.js';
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
  /** @type {[ServiceWorkerRegistration, Wire.PushKey]} */
  const [{ pushManager }, { key }] = await Promise.all([worker(), api('GET', 'push')]);
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes(key) });
  // A subscription that was made for another server's key is in the way.
  const askAfresh = async () => {
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  };
  const subscription = await ask()
    .catch(askAfresh)
    .catch(() => Promise.reject(new Refusal({ code: 'push_failed' })));
  await asPlayer('PUT', 'me/push', { body: { ...subscription.toJSON(), language } });
}

export const isOn = () => Boolean(kept('push')) && canPush() && Notification.permission === 'granted';

export async function switchOn() {
  if ((await Notification.requestPermission()) !== 'granted') throw new Refusal({ code: 'push_denied' });
  await subscribe();
  keep('push', true);
}

export async function switchOff() {
  await asPlayer('DELETE', 'me/push');
  keep('push', null);
  await (await (await worker()).pushManager.getSubscription())?.unsubscribe();
}

/** At each visit, since browsers replace subscriptions and people change language. */
export async function start() {
  await (isOn() && isReturning() ? subscribe() : worker());
}

// The service worker: shows notifications, and a screen of its own when the server cannot be reached.
// It keeps no copy of the page, so it can never serve an outdated build.

// The page's type definitions do not cover a service worker.
const worker = /** @type {any} */ (self);
const ROOT = worker.registration.scope;

const OFFLINE = {
  es: ['Sin conexión', 'Tus partidas están guardadas en el servidor. Volveremos en cuanto responda.'],
  en: ['No connection', 'Your games are saved on the server. We will be back as soon as it answers.'],
};

function offlineScreen() {
  const language = navigator.languages.find((tag) => /^e[sn]\b/i.test(tag))?.startsWith('en') ? 'en' : 'es';
  const [title, text] = OFFLINE[language];
  const page = `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>
  main { display: grid; min-height: 80vh; place-content: center; padding: 24px; font: 16px/1.5 system-ui; text-align: center; }
  svg { width: 160px; margin: auto; }
  p { max-width: 22rem; margin: 0; }
</style>
<main>
  <svg viewBox="0 0 92 28" aria-hidden="true">
    <rect width="92" height="28" rx="8" fill="#2b4acb"/>
    <g fill="#f7f3ea"><circle cx="16" cy="14" r="8"/><circle cx="36" cy="14" r="8"/><circle cx="56" cy="14" r="8"/></g>
    <circle cx="76" cy="14" r="8" fill="#171c36"/>
  </svg>
  <h1>${title}</h1>
  <p>${text}</p>
</main>
<script>
  const check = () => fetch(${JSON.stringify(`${ROOT}api/server`)}).then((answer) => answer.ok && location.reload(), () => {});
  setInterval(check, 2000);
  addEventListener('online', check);
</script>`;
  return new Response(page, {
    headers: { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' },
  });
}

/** @param {string} url */
async function open(url) {
  const pages = await worker.clients.matchAll({ type: 'window' });
  const there = pages.find((/** @type {{ url: string }} */ page) => page.url === url);
  return there ? there.focus() : worker.clients.openWindow(url);
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('fetch', (/** @type {any} */ event) => {
  const { mode, url } = event.request;
  // A download must fail, and not save the offline screen as its file.
  if (mode !== 'navigate' || url.startsWith(`${ROOT}api/`)) return;
  // A proxy answers 502 or above when the server behind it is away.
  const pageOrOffline = (/** @type {Response} */ answer) => (answer.status >= 502 ? offlineScreen() : answer);
  event.respondWith(fetch(event.request).then(pageOrOffline, offlineScreen));
});

worker.addEventListener('push', (/** @type {any} */ event) => {
  const { title, body, code } = event.data.json();
  // A room's next notification replaces its last.
  const options = {
    body,
    tag: code,
    renotify: true,
    icon: `${ROOT}assets/icons/icon-192.png`,
    data: `${ROOT}r/${code}`,
  };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener('notificationclick', (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

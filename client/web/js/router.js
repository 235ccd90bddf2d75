/** Maps the address to a screen, and keeps back, forward and reload working. */
import { api, Refusal, ROOT } from './net/api.js';
import { noteBuild, reloadIfOutdated } from './net/upgrade.js';
import { showTrouble } from './screens/trouble.js';

/**
 * What a screen is given. It draws in `root`, and stops all that it started when `signal` aborts.
 * @typedef {{ root: HTMLElement, param: string, query: URLSearchParams, signal: AbortSignal }} Page
 */

/** @type {Record<string, () => Promise<{ show: (page: Page) => unknown }>>} */
const SCREENS = {
  play: () => import('./screens/play.js'),
  r: () => import('./screens/room.js'),
  g: () => import('./screens/review.js'),
  analysis: () => import('./screens/analysis.js'),
  friend: () => import('./screens/friend.js'),
  quick: () => import('./screens/quick.js'),
  watch: () => import('./screens/watch.js'),
  tv: () => import('./screens/tv.js'),
  games: () => import('./screens/games.js'),
  leaderboards: () => import('./screens/leaderboards.js'),
  help: () => import('./screens/help.js'),
  settings: () => import('./screens/settings.js'),
  pair: () => import('./screens/pair.js'),
};

let current = new AbortController();

/** The screen's name and its parameter. */
export function route() {
  const [name, param = ''] = location.pathname.slice(ROOT.pathname.length).split('/');
  return { name: name || 'play', param };
}

/** @param {string} name */
async function load(name) {
  if (!Object.hasOwn(SCREENS, name)) throw new Refusal({ code: 'not_found' });
  try {
    return await SCREENS[name]();
  } catch {
    // An upgraded server no longer has this build's files.
    noteBuild((await api('GET', 'server')).build);
    if (reloadIfOutdated()) current.abort();
    throw new Refusal({ code: 'network' });
  }
}

/**
 * Draws the screen that the address names.
 * @param {boolean} arrive Whether to move focus and scroll to it, as after following a link.
 */
export async function render(arrive = true) {
  current.abort();
  const { signal } = (current = new AbortController());
  if (reloadIfOutdated()) return;
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  const root = /** @type {HTMLElement} */ (document.querySelector('main'));
  const { name, param } = route();
  const page = { root, param, query: new URLSearchParams(location.search), signal };
  const scrolled = history.state?.scrolled ?? 0;
  dispatchEvent(new Event('routechange'));
  document.body.classList.add('loading');
  try {
    const screen = await load(name);
    if (signal.aborted) return;
    await screen.show(page);
  } catch (error) {
    if (!signal.aborted) showTrouble(page, error instanceof Refusal ? error.code : 'unknown');
    if (!(error instanceof Refusal) && !signal.aborted) throw error;
  }
  if (signal.aborted) return;
  document.body.classList.remove('loading');
  if (arrive) scrollTo(0, scrolled);
  const focusTaken = root.contains(document.activeElement) || document.querySelector('dialog[open]');
  if (arrive && !focusTaken) root.querySelector('h1')?.focus({ preventScroll: true });
}

/**
 * Changes the address without drawing anything.
 * @param {string} path
 */
export function rewrite(path) {
  try {
    history.replaceState(null, '', new URL(path, ROOT));
  } catch {
    // Safari refuses more than a hundred changes in ten seconds, which a held key can reach.
  }
}

/** @param {string} path */
export function go(path) {
  const url = new URL(path, ROOT);
  if (url.href !== location.href) {
    history.replaceState({ scrolled: scrollY }, '');
    history.pushState(null, '', url);
  }
  return render();
}

export function startRouter() {
  // A relative base would drift as the address changes.
  document.querySelector('base')?.setAttribute('href', ROOT.href);
  // A screen is drawn too late for the browser's own restoring.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => render());
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.hasAttribute('download') || !link.href.startsWith(ROOT.href)) return;
    event.preventDefault();
    go(link.href);
  });
  return render(false);
}

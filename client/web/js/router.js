/** Draws the screen that the address names, and keeps back, forward and reload working. */
import { go, route, SCREENS, setRenderer } from './navigation.js';
import { api, Refusal, ROOT } from './net/api.js';
import { me } from './net/identity.js';
import { noteBuild, reloadIfOutdated } from './net/upgrade.js';
import { showTrouble } from './screens/trouble.js';
import { known } from './text/index.js';
import { focusSoon } from './ui/dom.js';
import { loadStyle } from './ui/style.js';

let current = new AbortController();
let memory = {};

/**
 * @param {string} name
 * @returns {Promise<{ show: (page: import('./navigation.js').Page) => unknown }>}
 */
async function load(name) {
  const found = known(SCREENS, name);
  if (!found) throw new Refusal({ code: 'not_found' });
  if (found.strangers && me?.class?.fenced) throw new Refusal({ code: 'class_only' });
  try {
    // Every screen but the first also needs pages.css.
    const styles = [name !== 'play' && 'pages', found.style].map((style) => style && loadStyle(style));
    return (await Promise.all([import(`./${found.module}`), ...styles]))[0];
  } catch (error) {
    // A module that could not be fetched gives a TypeError. Any other error is a bug, and retrying is useless.
    if (!(error instanceof TypeError || error instanceof Refusal)) throw error;
    // An upgraded server no longer has this build's files.
    const server = await api('GET', 'server').catch(() => null);
    if (server) noteBuild(server.build);
    if (reloadIfOutdated()) current.abort();
    throw new Refusal({ code: 'missing_files' });
  }
}

/** @param {boolean} arrive */
async function draw(arrive) {
  current.abort();
  const { signal } = (current = new AbortController());
  if (reloadIfOutdated()) return;
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  const root = /** @type {HTMLElement} */ (document.querySelector('main'));
  const { name, param, rest } = route();
  if (arrive) {
    memory = {};
    for (const old of root.children) old.classList.add('departed');
  }
  const page = { root, param, rest, query: new URLSearchParams(location.search), memory, signal };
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
  if (arrive && !focusTaken) focusSoon('main h1');
}

export function startRouter() {
  setRenderer(draw);
  // A relative base would drift as the address changes.
  document.querySelector('base')?.setAttribute('href', ROOT.href);
  // The browser would restore the scroll position before the screen is drawn.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => draw(true));
  addEventListener('identitychange', () => draw(false));
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.target || link.hasAttribute('download')) return;
    if (!link.href.startsWith(ROOT.href)) return;
    event.preventDefault();
    go(link.href);
  });
  return draw(false);
}

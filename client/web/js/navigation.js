/** The address, and ways to change it. Screens use this; the router, which knows the screens, listens. */
import { ROOT } from './net/api.js';

/**
 * What a screen is given. It draws in `root`, and stops all that it started when `signal` aborts.
 * For `t/CODE/screen`, `param` is `CODE` and `rest` is `['screen']`. What it puts in `memory` is still there when
 * the same address is drawn again, as in another language.
 * @typedef {{ root: HTMLElement, param: string, rest: string[], query: URLSearchParams, memory: Record<string, any>, signal: AbortSignal }} Page
 */

/** @typedef {'play' | 'people' | 'learn' | 'watch' | 'more'} Place */

/**
 * A line of `screens.json`.
 * @typedef {object} Screen
 * @property {Place} [place] The place that the navigation marks.
 * @property {string} module The file in `js/` that exports its `show(page)`.
 * @property {string} [style] A file in `css/` to load first, without its ending.
 * @property {boolean} [strangers] It shows strangers, so a class's fence closes it.
 */

/**
 * Every screen, by the first part of its address. The server copies `screens.json` into the page.
 * @type {Record<string, Screen>}
 */
export const SCREENS = JSON.parse(document.documentElement.dataset.screens ?? '{}');

/** @type {(arrive: boolean) => Promise<void>} */
let renderer = async () => {};

/** @param {typeof renderer} draw */
export function setRenderer(draw) {
  renderer = draw;
}

/** The screen's name and what follows it. */
export function route() {
  const [name, param = '', ...rest] = location.pathname.slice(ROOT.pathname.length).split('/');
  return { name: name || 'play', param, rest };
}

/**
 * Draws the screen that the address names.
 * @param {boolean} arrive Whether to move focus and scroll to it, as after following a link.
 */
export const render = (arrive = true) => renderer(arrive);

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

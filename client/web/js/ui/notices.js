/** What the page tells the person in passing: speech, toasts and the tab's title. */
import { explain, t } from '../text/index.js';
import { h } from './dom.js';

const TOAST_MS = 5000;
const SPOKEN_LINES_KEPT = 8;

const speech = h('div', { class: 'unseen', role: 'log', 'aria-live': 'polite', id: 'speech' });
const toasts = h('div', { class: 'toasts', role: 'status' });
export const noticeRegions = [speech, toasts];

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  speech.append(h('p', '', text));
  if (speech.childElementCount > SPOKEN_LINES_KEPT) speech.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const note = h('p', 'toast', text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Runs an action, and shows why if it fails.
 * @param {() => Promise<unknown>} action
 */
export const attempt = (action) => action().catch((error) => toast(explain(error)));

let title = '';
let yourTurn = false;
let waiting = 0;

function showTitle() {
  // The page may be hidden before its language has loaded.
  if (!t) return;
  const lead = yourTurn && document.hidden ? `● ${t.yourTurn}` : title;
  document.title = `${waiting ? `(${waiting}) ` : ''}${lead ? `${lead} · ` : ''}${t.product}`;
}

/** @param {string} text @param {boolean} turn Whether a hidden tab should call the person back. */
export function setTitle(text, turn = false) {
  title = text;
  yourTurn = turn;
  showTitle();
}

/** @param {number} count How many other rooms are waiting for the person. */
export function setTitleCount(count) {
  waiting = count;
  showTitle();
}

document.addEventListener('visibilitychange', showTitle);

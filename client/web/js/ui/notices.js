/** What the page tells the person in passing: speech, toasts and the tab's title. */
import { explain, t } from '../text/index.js';
import { h } from './dom.js';

const TOAST_MS = 5000;
const KEPT_CLEAR =
  'a, button:not(.column), input, textarea, summary, .board .frame, .status, .clock, .prompt';
const SPOKEN_LINES_KEPT = 8;
const SPOKEN_MS = 2000;

/** The page has one, and so has each dialog, since an open dialog silences all that is behind it. */
export const speechLog = () => h('div', { class: 'unseen', role: 'log', 'aria-live': 'polite' });

const speech = speechLog();
const toasts = h('div', { class: 'toasts', role: 'status' });
export const noticeRegions = [speech, toasts];

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  const log = document.querySelector('dialog[open] [role=log]') ?? speech;
  // Orca skips a line that is the same as the last one.
  const line = h('p', '', text === log.lastChild?.textContent ? `${text}\u00a0` : text);
  log.append(line);
  if (log.childElementCount > SPOKEN_LINES_KEPT) log.firstElementChild?.remove();
  // Lines that stayed would all be said again whenever a dialog closes.
  setTimeout(() => (line.hidden = true), SPOKEN_MS);
}

let clearing = 0;

/** Slides the toast up or down to the nearest place where it hides nothing important. */
function keepClear() {
  const note = toasts.querySelector('p');
  clearTimeout(clearing);
  if (!note) return;
  const { left, right, top, height } = toasts.getBoundingClientRect();
  const boxes = [...document.querySelectorAll(KEPT_CLEAR)]
    .map((element) => element.getBoundingClientRect())
    .filter((box) => box.left < right && box.right > left);
  /** @param {number} y */
  const cost = (y) =>
    boxes.reduce(
      (sum, box) => sum + Math.max(0, Math.min(y + height, box.bottom) - Math.max(y, box.top)) * box.width,
      Math.abs(y - top) / 1e4,
    );
  const [best = top] = [top, ...boxes.flatMap((box) => [box.bottom + 1, box.top - height - 1])]
    .filter((y) => y >= 0 && y + height <= innerHeight)
    .sort((a, b) => cost(a) - cost(b));
  note.style.translate = `0 ${best - top}px`;
  clearing = setTimeout(keepClear, 200);
}

addEventListener('resize', keepClear);

/** @param {string} text */
export function toast(text) {
  const note = h('p', 'toast', text);
  toasts.replaceChildren(note);
  keepClear();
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

/**
 * A control that has just appeared, moved or changed its meaning ignores taps, since they were aimed at something else.
 */
import { PACE } from './dom.js';

/** Longer than a double tap, and shorter than it takes to read a new control and aim at it. */
export const GUARD_MS = 450 * PACE;
/** A control that has moved less than this is still under the finger. */
const SLACK_PX = 16;
const CONTROLS = 'a[href], button:not(.column), .toggle, .choice label';

/** @typedef {{ x: number, y: number, since: number }} Spot */

/** @type {Map<string, Spot[]>} Where each control stood at the last scan, by `meaningOf`. */
let spots = new Map();
let timer = 0;

/**
 * What a control means: a link's address, or a button's key and words. Digits are left out, since they may count down.
 * @param {HTMLElement} control
 */
const meaningOf = (control) =>
  control.getAttribute('href') ??
  `${control.dataset.key} ${(control.getAttribute('aria-label') ?? control.textContent)?.replace(/\d/g, '')}`;

/**
 * A control's centre. It is measured by offsets, which ignore scrolling and animation.
 * @param {HTMLElement} control
 */
function centreOf(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let /** @type {Element | null} */ box = control; box instanceof HTMLElement; box = box.offsetParent) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  return { x, y };
}

function scan(now = performance.now()) {
  const before = spots;
  spots = new Map();
  const found = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]).map((control) => {
    const [meaning, { x, y }] = [meaningOf(control), centreOf(control)];
    const since = before.get(meaning)?.find((spot) => Math.hypot(spot.x - x, spot.y - y) < SLACK_PX)?.since;
    spots.set(meaning, [...(spots.get(meaning) ?? []), { x, y, since: since ?? now }]);
    return { control, left: (since ?? now) + GUARD_MS - performance.now() };
  });
  // The style sheet turns off pointer events for `data-fresh`.
  for (const { control, left } of found) control.toggleAttribute('data-fresh', left > 0);
  const waits = found.map(({ left }) => left).filter((left) => left > 0);
  clearTimeout(timer);
  if (waits.length) timer = setTimeout(() => scan(), Math.min(...waits));
}

/** @type {MouseEvent | null} */
let lastClick = null;

/**
 * The board's columns never move, but a dialog or an invitation over them may vanish between two taps.
 * @param {MouseEvent} click
 */
function guardBoard(click) {
  const last = lastClick;
  lastClick = click;
  if (!last || !(click.target instanceof Element) || !click.target.matches('.column')) return;
  const covered = last.target instanceof Element && !last.target.matches('.column');
  const near = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < 2 * SLACK_PX;
  if (covered && near && click.timeStamp - last.timeStamp < GUARD_MS) click.stopPropagation();
}

/** Guards every control that comes from now on. */
export function guardTaps() {
  if (!GUARD_MS) return;
  scan(-Infinity);
  // The person resized the window, so they expect the controls to move.
  addEventListener('resize', () => scan(-Infinity));
  addEventListener('click', guardBoard, true);
  new MutationObserver(() => scan()).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['hidden', 'open'],
  });
}

/** A control that is replaced or moved during a press loses the press, so live lists wait for it to end. */

/** A finger's click comes a moment after it lifts, or not at all. */
const CLICK_WAIT_MS = 400;

let pressed = false;
let timer = 0;
/** @type {Set<() => void>} */
const waiting = new Set();

/** @param {Event} event */
function press({ target }) {
  if (!(target instanceof Element && target.closest('a[href], button'))) return;
  clearTimeout(timer);
  pressed = true;
}

/** @param {number} ms Even with 0, the current event reaches its control first. */
function releaseIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressed = false;
    for (const draw of waiting) if (waiting.delete(draw)) draw();
  }, ms);
}

addEventListener('pointerdown', press, true);
addEventListener('pointerup', () => releaseIn(CLICK_WAIT_MS), true);
for (const type of ['click', 'pointercancel', 'contextmenu'])
  addEventListener(type, () => releaseIn(0), true);
addEventListener('blur', () => releaseIn(0));
// The space bar acts when it is let go.
addEventListener('keydown', (event) => event.key === ' ' && press(event), true);
addEventListener('keyup', (event) => event.key === ' ' && releaseIn(0), true);

/**
 * Makes `draw` wait while a control is pressed. It then runs once, with the latest arguments.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} draw
 * @returns {(...args: A) => void}
 */
export function betweenPresses(draw) {
  /** @type {A} */
  let latest;
  const run = () => void draw(...latest);
  return (...args) => {
    latest = args;
    if (pressed) waiting.add(run);
    else run();
  };
}

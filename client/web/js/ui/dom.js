/** @typedef {Node | string | number | false | null | undefined | unknown[]} Child Arrays of them may nest. */
/** @typedef {string | Record<string, unknown>} Props A class, or attributes, `on…` listeners and `--variables`. */

const FOCUS_MS = 150;

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(8)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(typeof props === 'string' ? { class: props || null } : props)) {
    if (value == null) continue;
    if (typeof value === 'function')
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (typeof value === 'boolean' && !name.startsWith('aria-')) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export const h = (tag, props = '', ...children) => build(document.createElement(tag), props, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export const svg = (tag, props, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), props, children);

/**
 * Replaces an element's children. Focus passes to the new control with the same `data-key`,
 * or else to the board or the heading, so that it is never lost.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && element.contains(focused);
  element.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  if (focusFirst(twinOf(focused))) return;
  focusFirst('dialog[open] button', 'h1');
  returnFocus(focused);
}

/** @param {HTMLElement} control */
const twinOf = (control) => (control.isConnected ? control : `[data-key="${control.dataset.key}"]`);

/** Focuses the first of these that can take the focus, and says whether one did. @param {(HTMLElement | string)[]} choices */
const focusFirst = (...choices) =>
  choices.some((choice) => {
    const element = typeof choice === 'string' ? document.querySelector(choice) : choice;
    if (element instanceof HTMLElement) element.focus({ preventScroll: true });
    return element === document.activeElement;
  });

/**
 * Moves the focus in a moment, unless it has moved by then. Orca ignores the first move after the focused
 * control is removed: it neither says where the focus went, nor gives the keys back to the board.
 * @param {(HTMLElement | string)[]} choices
 */
export function focusSoon(...choices) {
  const holder = document.activeElement;
  pause(FOCUS_MS).then(() => holder === document.activeElement && focusFirst(...choices));
}

/** Soon focuses a control, or what has replaced it, or else the board or the heading. @param {HTMLElement} control */
export const returnFocus = (control) =>
  focusSoon(twinOf(control), 'dialog[open] button', '.column[tabindex="0"]', 'h1');

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only when `facts` have changed, so that a press or typing in it is not disturbed.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => Child} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw());
}

/**
 * Calls `tick` regularly until `signal` aborts.
 * @param {number} ms
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener('abort', () => clearInterval(timer));
}

/** Scales the waits that are only for people's eyes and fingers. Most browser tests set it to 0. */
export const PACE = Number(Reflect.get(globalThis, 'cuatroPace') ?? 1);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms * PACE));

/**
 * A controller that also aborts with `signal`.
 * @param {AbortSignal} signal
 */
export function within(signal) {
  const inner = new AbortController();
  if (signal.aborted) inner.abort();
  signal.addEventListener('abort', () => inner.abort(), { signal: inner.signal });
  return inner;
}

/** Whether to skip animation: the person asked for that, or nobody is looking. */
export const still = () => document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;

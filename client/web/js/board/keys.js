/** Keyboard commands, on any layout. Keys meant for a text field, a button or the browser are left alone. */
import { pref } from '../prefs.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';

/** @typedef {'left' | 'right' | 'drop' | 'new' | 'first' | 'last' | number} Command A number is a column. */

/** @type {Record<string, Command | undefined>} */
const NAMED = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowDown: 'drop',
  Enter: 'drop',
  ' ': 'drop',
  Home: 'first',
  End: 'last',
};
/** @type {Record<string, Command | undefined>} */
const LETTERS = { a: 'left', d: 'right', n: 'new' };

/** @param {KeyboardEvent} event */
function character({ key, code }) {
  // Keys match by position as well as by symbol: AZERTY's top row types "&é"'(-è", and a number pad may be unlocked.
  const digit = /^[1-8]$/.exec(key)?.[0] ?? /^(?:Digit|Numpad)([1-8])$/.exec(code)?.[1];
  if (digit) return Number(digit);
  // On a layout without Latin letters, a letter is found by its position.
  const foreign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return LETTERS[(foreign ? code.replace('Key', '') : key).toLowerCase()];
}

/**
 * @param {(command: Command, repeated: boolean) => boolean} run Says whether it used the key.
 * @param {AbortSignal} signal
 */
export function listenToKeys(run, signal) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const { target } = event;
    if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey || event.isComposing)
      return;
    if (
      target.closest('input:not([type=checkbox]), select, textarea') ||
      document.querySelector('dialog[open]')
    )
      return;
    const onBoard = target.matches('.column');
    const command = pref('shortcuts') ? (character(event) ?? NAMED[event.key]) : onBoard && NAMED[event.key];
    const activates = event.key === 'Enter' || event.key === ' ';
    if (!command || (activates && !onBoard && target.closest('a, button, input'))) return;
    if (run(command, event.repeat)) event.preventDefault();
  };
  document.addEventListener('keydown', pressed, { signal });
}

/**
 * Aims or drops, and brings focus to the board so that Enter goes there next.
 * A key that is held down drops nothing.
 * @param {import('./board.js').Board} board
 * @param {Command} command
 * @param {boolean} repeated
 */
export function steer(board, command, repeated) {
  if (command === 'left' || command === 'right') board.aimAt(board.aim + (command === 'left' ? -1 : 1));
  else if (command !== 'drop' && typeof command !== 'number') return false;
  else if (command !== 'drop' && command > board.size.columns) return false;
  else if (!repeated) board.drop(command === 'drop' ? board.aim : command);
  board.focus();
  return true;
}

/** A reminder of the keys. */
export const keyLegend = (columns = 7) =>
  pref('shortcuts') &&
  [
    ['← →', t.keys.aim],
    [t.keys.enter, t.keys.drop],
    [`1–${columns}`, t.keys.column],
    ['N', t.keys.next],
  ].map(([key, does]) => h('span', '', h('kbd', '', key), does));

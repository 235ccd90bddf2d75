import { pref, setPref } from '../prefs.js';
import { h } from '../ui/dom.js';

/**
 * A button that stays pressed, and is remembered on this device.
 * @param {string} label
 * @param {'threats' | 'bestLine'} name
 * @param {() => void} changed
 */
export function switchButton(label, name, changed) {
  const element = h('button', { type: 'button', class: 'button', 'aria-pressed': pref(name) }, label);
  element.addEventListener('click', () => {
    setPref(name, !pref(name));
    element.setAttribute('aria-pressed', String(pref(name)));
    changed();
  });
  return element;
}

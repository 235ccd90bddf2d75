import { Refusal } from '../net/api.js';
import { h } from './dom.js';

/** @type {Map<string, Promise<unknown>>} */
const requested = new Map();

/**
 * Adds `css/NAME.css` to the page, once.
 * @param {string} name
 */
export function loadStyle(name) {
  const loaded =
    requested.get(name) ??
    new Promise((onload, fail) => {
      const href = new URL(`../../css/${name}.css`, import.meta.url);
      const onerror = () => {
        link.remove();
        requested.delete(name);
        fail(new Refusal({ code: 'network' }));
      };
      const link = document.head.appendChild(h('link', { rel: 'stylesheet', href, onload, onerror }));
    });
  requested.set(name, loaded);
  return loaded;
}

/** Strings that belong to one feature, and load with it. */

/** @typedef {{ errors?: Record<string, string>, troubles?: Record<string, { title: string, text: string }> }} Shared */

/** @type {Shared[]} The strings of every feature that has loaded. */
export const loadedStrings = [];

/**
 * A feature's strings, in whichever language the page has when one is read. Its `errors` and `troubles`,
 * by the server's codes, are found by `explain` and `showTrouble`.
 * @template {object} T
 * @param {T} es
 * @param {NoInfer<T>} en
 * @returns {T}
 */
export function translated(es, en) {
  const strings = new Proxy(es, {
    get: (_, key) => Reflect.get(document.documentElement.lang === 'en' ? en : es, key),
  });
  loadedStrings.push(strings);
  return strings;
}

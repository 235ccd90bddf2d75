/** What is kept on this device. Where storage is blocked it lasts as long as the page. */

const DEFAULTS = {
  language: '',
  theme: 'auto',
  sound: true,
  shortcuts: true,
  reactions: true,
  threats: false,
  bestLine: false,
  tab: 'easy',
};

/** @typedef {typeof DEFAULTS} Prefs */

/** @type {Record<string, unknown>} */
const unsaved = {};

/**
 * @param {string} name
 * @returns {any} Null if nothing is kept.
 */
export function kept(name) {
  try {
    return unsaved[name] ?? JSON.parse(localStorage[`cuatro.${name}`]);
  } catch {
    return null;
  }
}

/**
 * Sets a preference for this page alone.
 * @param {keyof Prefs} name
 * @param {unknown} value
 */
export function assume(name, value) {
  unsaved[name] = value;
}

/** The names of all that is kept. */
export function keptNames() {
  try {
    return Object.keys(localStorage).flatMap((key) => /^cuatro\.(.+)/.exec(key)?.[1] ?? []);
  } catch {
    return [];
  }
}

let frozen = false;

/** Stops writing to storage. Once it belongs to another player, this page must not change it while it unloads. */
export function stopKeeping() {
  frozen = true;
}

/**
 * @param {string} name
 * @param {unknown} value Null to forget it.
 */
export function keep(name, value) {
  if (frozen) return;
  try {
    if (value === null) localStorage.removeItem(`cuatro.${name}`);
    else localStorage.setItem(`cuatro.${name}`, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
}

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @returns {Prefs[K]}
 */
export function pref(name) {
  const value = kept(name);
  return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
}

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @param {Prefs[K]} value
 */
export function setPref(name, value) {
  keep(name, value);
  dispatchEvent(new Event('prefchange'));
}

// Another tab has changed something.
addEventListener('storage', () => dispatchEvent(new Event('prefchange')));

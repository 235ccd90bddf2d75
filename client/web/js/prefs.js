/** Choices kept on this device. Where storage is blocked they last as long as the page. */

const DEFAULTS = {
  language: '',
  theme: 'auto',
  sound: true,
  shortcuts: true,
  reactions: true,
  tab: 'easy',
  quickClock: '60+2',
};

/** @typedef {typeof DEFAULTS} Prefs */

/** @type {Partial<Prefs>} */
const unsaved = {};

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @returns {Prefs[K]}
 */
export function pref(name) {
  try {
    const value = unsaved[name] ?? JSON.parse(localStorage[`cuatro.${name}`]);
    return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @param {Prefs[K]} value
 */
export function setPref(name, value) {
  try {
    localStorage.setItem(`cuatro.${name}`, JSON.stringify(value));
  } catch {
    unsaved[name] = value;
  }
  dispatchEvent(new Event('prefchange'));
}

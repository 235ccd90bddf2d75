import { render } from './navigation.js';
import { setPref } from './prefs.js';
import { loadLanguage } from './text/index.js';

/**
 * Draws the page again in another language.
 * @param {string} code
 */
export async function switchLanguage(code) {
  setPref('language', code);
  await loadLanguage();
  await render(false);
}

import { render } from './navigation.js';
import { setPref } from './prefs.js';
import { loadLanguage } from './text/index.js';

/** The fields of the screen's forms. Switches and choices outside a form show what is stored. */
const fields = () =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll('main form input:not([readonly])')]);

/**
 * Draws the page again in another language, with whatever was typed or chosen.
 * @param {string} code
 */
export async function switchLanguage(code) {
  setPref('language', code);
  await loadLanguage();
  const before = fields();
  await render(false);
  const after = fields();
  if (after.length !== before.length) return;
  after.forEach((field, index) => {
    const { value, checked } = before[index];
    if (field.value === value && field.checked === checked) return;
    Object.assign(field, { value, checked });
    if (checked || field.type !== 'radio') field.dispatchEvent(new Event('change', { bubbles: true }));
  });
}

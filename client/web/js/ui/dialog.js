import { t } from '../text/index.js';
import { h, returnFocus } from './dom.js';
import { speechLog } from './notices.js';
import { button, row } from './parts.js';
import { GUARD_MS } from './tap-guard.js';

/**
 * Opens a modal dialog: a sheet on a phone.
 * @param {string} title
 * @param {import('./dom.js').Child[]} children
 */
export function openDialog(title, ...children) {
  const close = button(t.close, () => dialog.close(), { icon: 'close', iconOnly: true, kind: 'quiet' });
  const dialog = h(
    'dialog',
    { 'aria-label': title },
    h('div', 'sheet', h('div', 'spread', h('h2', '', title), close), children),
    speechLog(),
  );
  // The browser would give the focus back by itself, but too soon for a screen reader.
  const opener = /** @type {HTMLElement} */ (document.activeElement);
  opener.blur();
  dialog.addEventListener('close', () => {
    dialog.remove();
    if (opener !== document.body && document.activeElement === document.body) returnFocus(opener);
  });
  const opened = performance.now();
  // The second half of a double tap may land on the backdrop.
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog && performance.now() - opened > GUARD_MS) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. Focus starts on the safe answer.
 * @param {{ title: string, text: string, yes: string }} question
 * @param {AbortSignal} [signal] Closes it with a no, when the question no longer applies.
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes }, signal) {
  const cancel = button(t.cancel, () => dialog.close());
  const dialog = openDialog(
    title,
    h('p', { id: 'question' }, text),
    row(
      cancel,
      button(yes, () => dialog.close('yes'), { kind: 'danger' }),
    ),
  );
  dialog.setAttribute('aria-describedby', 'question');
  cancel.focus();
  signal?.addEventListener('abort', () => dialog.close());
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes' && !signal?.aborted)),
  );
}

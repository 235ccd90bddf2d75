/** Switching notifications on and off for this device. */
import { identify } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { explain, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { toggle } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { heading, hint } from '../ui/parts.js';
import { canPush, forget, isOn, renew, switchOff, switchOn } from './push.js';
import { words } from './text.js';

/** @param {string} trouble Why the subscription that the player chose could not be renewed. */
function controls(trouble) {
  if (!isSecureContext) return h('p', 'warning', words.needsHttps);
  if (!canPush()) return h('p', 'warning', words.needsInstall);
  const problem = h('p', { class: 'problem', role: 'alert' }, trouble);
  let running = false;
  /** @param {boolean} on @param {HTMLInputElement} input */
  async function change(on, input) {
    // The switch shows the real state, and not what was asked for.
    input.checked = isOn();
    if (running) return;
    running = true;
    problem.textContent = '';
    await (on ? switchOn() : switchOff()).catch((error) => (problem.textContent = explain(error)));
    input.checked = isOn();
    running = false;
  }
  return [toggle(words.notify, words.notifyHint, isOn, change), problem];
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  await identify();
  if (signal.aborted) return;
  setTitle(words.notifications);
  const panel = h('div', 'card', hint(t.connecting));
  fill(root, h('div', 'page', heading(words.notifications), panel));
  // The switch is on only once the server has confirmed a subscription.
  retrying(renew, signal).then(
    () => fill(panel, controls('')),
    (error) => {
      if (signal.aborted) return;
      forget().catch(() => {});
      fill(panel, controls(explain(error)));
    },
  );
}

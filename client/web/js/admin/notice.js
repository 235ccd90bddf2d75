/** The owner's notice, above every screen. */
import { subscribe } from '../net/channel.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';

export function start() {
  let last = '';
  const close = () => setNotice('owner', null);
  subscribe('notice', (/** @type {Wire.Notice} */ { text }) => {
    // Each reconnection repeats it, and one that was closed stays closed.
    if (text === last) return;
    last = text;
    if (!text) return close();
    return setNotice('owner', () => [
      h('span', { dir: 'auto' }, text),
      button(t.close, close, { icon: 'close', iconOnly: true, kind: 'quiet' }),
    ]);
  });
}

/** The owner's notice, above every screen. One that is dismissed stays dismissed on this device. */
import { subscribe } from '../net/channel.js';
import { keep, kept } from '../prefs.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';

export function start() {
  let last = '';
  subscribe('notice', (/** @type {Wire.Notice} */ { text, until_ms: until }) => {
    const id = `${until} ${text}`;
    // Each reconnection repeats it, and a screen reader would read it out again.
    if (id === last) return;
    last = id;
    const dismiss = () => {
      keep('dismissedNotice', id);
      setNotice('owner', null);
    };
    const draw = () => [
      h('span', { class: 'from-owner', dir: 'auto' }, text),
      button(t.close, dismiss, { icon: 'close', iconOnly: true, kind: 'quiet' }),
    ];
    setNotice('owner', text && id !== kept('dismissedNotice') ? draw : null);
  });
}

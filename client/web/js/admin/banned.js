/** Tells someone who has been banned, for as long as it lasts. */
import { subscribe } from '../net/channel.js';
import { t } from '../text/index.js';
import { setNotice } from '../ui/shell-slots.js';

export function start() {
  subscribe('me', (/** @type {Wire.Me} */ { banned }) =>
    setNotice('banned', banned ? () => t.errors.banned : null),
  );
}

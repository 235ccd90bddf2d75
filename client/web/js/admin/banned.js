/** Tells someone who has been banned, for as long as it lasts. */
import { render } from '../navigation.js';
import { subscribe } from '../net/channel.js';
import { t } from '../text/index.js';
import { setNotice } from '../ui/shell-slots.js';

export function start() {
  // This module is loaded by a ban.
  let wasBanned = true;
  subscribe('me', (/** @type {Wire.Me} */ { banned }) => {
    setNotice('banned', banned ? () => t.errors.banned : null);
    // The screen may be one that the ban refused.
    if (wasBanned && !banned) render(false);
    wasBanned = Boolean(banned);
  });
}

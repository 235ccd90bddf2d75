/** Tells someone who has been banned, for as long as it lasts. */
import { render } from '../navigation.js';
import { subscribe } from '../net/channel.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { setNotice } from '../ui/shell-slots.js';
import { words } from './report-text.js';

const notice = () => h('p', '', t.errors.banned, ' ', h('a', { href: 'settings/data' }, words.ownData));

export function start() {
  // This module is loaded only once the player is banned.
  let wasBanned = true;
  subscribe('me', (/** @type {Wire.Me} */ { banned }) => {
    setNotice('banned', banned ? notice : null);
    // The screen may be one that the ban refused.
    if (wasBanned && !banned) render(false);
    wasBanned = Boolean(banned);
  });
}

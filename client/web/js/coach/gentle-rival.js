/** A room's panel for someone who keeps losing to Easy. It offers the weakest sparring rival. */
import { go } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { h } from '../ui/dom.js';
import { attempt } from '../ui/notices.js';
import { button } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';
import { words } from './sparring-text.js';

async function play() {
  await openRoom({ mode: 'sparring', strength: 1, adapts: true, first: 'me' });
  await go('sparring');
}

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ signal }) {
  // The offer is a notice, because on a short phone the space under the game's buttons is out of view.
  const offer = () => [
    h('p', '', words.gentleOffer),
    button(words.gentle, () => attempt(play), { kind: 'primary' }),
  ];
  if (!signal.aborted) setNotice('gentle-rival', offer);
  signal.addEventListener('abort', () => setNotice('gentle-rival', null));
  return () => {};
}

/** A room's panel for someone who keeps losing to Easy. It offers the weakest sparring rival. */
import { go } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { fill } from '../ui/dom.js';
import { attempt } from '../ui/notices.js';
import { button } from '../ui/parts.js';
import { words } from './sparring-text.js';

async function play() {
  await openRoom({ mode: 'sparring', strength: 1, adapts: true, first: 'me' });
  await go('sparring');
}

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ actions }) {
  fill(
    actions,
    button(words.gentle, () => attempt(play), { icon: 'star' }),
  );
  return () => {};
}

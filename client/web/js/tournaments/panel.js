/** In a tournament's room that was opened by its own link: the way to the tournament. */
import { route } from '../navigation.js';
import { fill } from '../ui/dom.js';
import { button } from '../ui/parts.js';
import { attendIfEntered } from './attendance.js';
import { words } from './text.js';

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ session, actions }) {
  const code = session.state?.tournament ?? sessionStorage.getItem(`tournament of ${session.state?.code}`);
  if (code && route().name !== 't') {
    fill(actions, button(words.standings, `t/${code}`, { icon: 'leaderboards' }));
    if (session.state?.you.length) attendIfEntered(code);
  }
  return () => {};
}

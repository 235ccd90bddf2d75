/** Asks before a player starts a timed game while another one runs, on this device or any other. */
import { subscribe } from '../net/channel.js';
import { isolated } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { words } from './online-text.js';

/**
 * Resolves to whether to go ahead.
 * @param {{ clock?: unknown, code?: string }} game The new game's clock, and its room if it has one.
 */
export async function mayStartTimed({ clock, code }) {
  if (!clock) return true;
  const needless = new AbortController();
  /** @type {Wire.TimedGame | undefined} */
  let other;
  /** @param {Wire.Inbox} inbox */
  const follow = ({ timed }) => {
    other = timed.find((game) => game.code !== code);
    if (!other) needless.abort();
  };
  subscribe('inbox', follow, needless.signal);
  const yes = !other || (await confirmed(words.secondTimed(isolated(other.name)), needless.signal));
  needless.abort();
  // If the other game ended while the question was open, there is no longer a reason to stop.
  return yes || !other;
}

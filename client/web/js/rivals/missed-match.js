/** Finding the game that quick match made while the lobby's socket was down. */
import { asPlayer } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { Socket } from '../net/socket.js';
import { within } from '../ui/dom.js';

/**
 * The list of rooms does not say what made each, so the room is asked.
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
function isNewMatch(code, signal) {
  const asking = within(signal);
  return new Promise((resolve) => {
    /** @param {Wire.ServerMessage} message */
    const heard = (message) => {
      if (message.type === 'state')
        resolve(message.quick && message.game.number === 1 && !message.game.result);
    };
    asking.signal.addEventListener('abort', () => resolve(false));
    new Socket(code, { message: heard, gone: () => resolve(false) }, asking.signal);
  }).finally(() => asking.abort());
}

/**
 * The code of a quick match in which the two have not both moved yet, or null.
 * @param {Set<string>} known Rooms that the person already knows of.
 * @param {AbortSignal} signal
 */
export async function missedMatch(known, signal) {
  /** @type {Wire.MyRooms} */
  const { rooms } = await retrying(() => asPlayer('GET', 'me/rooms', { signal }), signal).catch(() => ({
    rooms: [],
  }));
  for (const { code, clock, players, moves, given } of rooms) {
    const unstarted = clock && players.every(Boolean) && moves.length - (given ?? 0) < 2;
    if (unstarted && !known.has(code) && !signal.aborted && (await isNewMatch(code, signal))) return code;
  }
  return null;
}

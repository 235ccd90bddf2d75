/** The player's channel, `/ws/me`: one connection for the whole page, to which features subscribe. */
import { checkMe, me, profileChanged } from './identity.js';
import { Socket } from './socket.js';

/** @typedef {{ type: string } & Record<string, any>} Message */

const messages = new EventTarget();

/** @type {Map<string, Message>} */
const latest = new Map();

/**
 * Calls `listener` with the latest message of a type, if one has come, and with each later one.
 * The type `opened` comes with each new connection.
 * @param {string} type
 * @param {(message: any) => void} listener
 * @param {AbortSignal} [signal]
 */
export function subscribe(type, listener, signal) {
  messages.addEventListener(type, () => listener(latest.get(type)), { signal });
  if (latest.has(type) && !signal?.aborted) listener(latest.get(type));
}

/** @type {{ player: string, socket: Socket<Message, Message>, stop: AbortController } | null} */
let connection = null;

/**
 * @param {Message} message
 * @returns {boolean} Whether it left.
 */
export const send = (message) => connection?.socket.send(message) ?? false;

/** @param {Message} message */
function publish(message) {
  latest.set(message.type, message);
  messages.dispatchEvent(new Event(message.type));
}

subscribe('me', profileChanged);

// The server sends no notification while a page is in sight.
const sayVisibility = () => send({ type: 'visibility', hidden: document.hidden });
subscribe('opened', () => document.hidden && sayVisibility());
document.addEventListener('visibilitychange', sayVisibility);

// It is open whenever the page is a player, as that player.
addEventListener('mechange', () => {
  if (connection?.player === me?.id) return;
  connection?.stop.abort();
  connection = null;
  latest.clear();
  if (!me) return;
  const stop = new AbortController();
  const gone = (/** @type {string} */ why) => {
    if (why !== 'no_identity') return;
    connection = null;
    checkMe();
  };
  const listener = { message: publish, opened: () => publish({ type: 'opened' }), gone, background: true };
  connection = { player: me.id, stop, socket: new Socket('me', listener, stop.signal) };
});

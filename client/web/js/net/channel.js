/** The player's channel, `/ws/me`: one connection for the whole page, to which features subscribe. */
import { api } from './api.js';
import { checkMe, me, profileChanged } from './identity.js';
import { Socket } from './socket.js';

/** @typedef {{ type: string } & Record<string, any>} Message */

/** How often a visitor, who has no channel, asks for the owner's notice. */
const NOTICE_MS = 20_000;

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

/** Publishes the owner's notice for as long as the page is no player's, and so has no channel. */
export function pollNoticeAsVisitor() {
  const ask = async () => {
    if (me || document.hidden) return;
    const notice = await api('GET', 'notice').catch(() => null);
    if (notice && !me) publish({ type: 'notice', ...notice });
  };
  ask();
  setInterval(ask, NOTICE_MS);
  document.addEventListener('visibilitychange', ask);
}

subscribe('me', profileChanged);

// The server sends no notification while a page is in sight.
const sayVisibility = () => send({ type: 'visibility', hidden: document.hidden });
subscribe('opened', () => document.hidden && sayVisibility());
document.addEventListener('visibilitychange', sayVisibility);

// The channel is open whenever this browser is a player, and is reopened when the player changes.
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

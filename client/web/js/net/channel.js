/** The player's channel, `/ws/me`: one connection for the whole page, to which features subscribe. */

/** @typedef {{ type: string } & Record<string, any>} Message */

const messages = new EventTarget();

/** @type {Map<string, Message>} */
const latest = new Map();

/**
 * Calls `listener` with the latest message of a type, if one has come, and with each later one.
 * @param {string} type
 * @param {(message: any) => void} listener
 * @param {AbortSignal} [signal]
 */
export function subscribe(type, listener, signal) {
  messages.addEventListener(type, () => listener(latest.get(type)), { signal });
  if (latest.has(type) && !signal?.aborted) listener(latest.get(type));
}

/** @param {Message} message */
export function publish(message) {
  latest.set(message.type, message);
  messages.dispatchEvent(new Event(message.type));
}

/** A WebSocket that comes back by itself, and notices when it has silently died. */
import { ROOT } from './api.js';

/** Silence after which the server is asked for a sign of life. A clock may be running, so it is short. */
const QUIET_MS = 4000;
/** The same in the background: easier on a battery, and still under a proxy's idle cut-off. */
const HIDDEN_QUIET_MS = 20_000;
const ANSWER_MS = 4000;
/** A server that does not answer is soon left for another try; if that keeps happening, the network is slow. */
const HASTY_TRIES = 4;
const SLOW_ANSWER_MS = 12_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;

/** Close codes after which there is nothing to come back to. */
const FINAL = new Map([
  [4404, 'no_such_room'],
  [4410, 'room_closed'],
]);

/** @typedef {'idle' | 'online' | 'lost'} Health */

/** @type {Map<object, Health>} */
const healths = new Map();

/** The worst health among the page's sockets. A `healthchange` event tells of a change. */
export const health = () =>
  /** @type {Health[]} */ (['lost', 'online']).find((worst) => [...healths.values()].includes(worst)) ??
  'idle';

/**
 * @template {{ type: string }} In
 * @template Out
 */
export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #ended = false;
  #listener;

  /**
   * @param {string} name What follows `/ws/`.
   * @param {{ message: (message: In) => void, opened?: () => void, gone?: (code: string) => void }} listener
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(name, listener, signal) {
    this.name = name;
    this.#listener = listener;
    const wake = () => this.#wake();
    for (const event of ['online', 'offline', 'pageshow']) addEventListener(event, wake, { signal });
    document.addEventListener('visibilitychange', () => document.hidden || wake(), { signal });
    // A page kept for the back button must not hold its seat or its place in the queue.
    addEventListener('pagehide', () => this.#hangUp(), { signal });
    signal.addEventListener('abort', () => this.#end());
    if (!signal.aborted) this.reconnect();
  }

  /**
   * @param {Out | { type: 'ping' }} message
   * @returns {boolean} Whether it left.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Opens a fresh connection, which brings the current cookie and a fresh state. */
  reconnect() {
    if (this.#ended) return;
    this.#hangUp();
    const socket = new WebSocket(new URL(`ws/${this.name}`, ROOT).href.replace(/^http/, 'ws'));
    this.#socket = socket;
    this.#after(this.#patience, () => this.#retry());
    socket.onopen = () => {
      this.#listener.opened?.();
      this.#probe();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      const final = FINAL.get(code);
      if (!final) return this.#retry();
      this.#end();
      return this.#listener.gone?.(final);
    };
  }

  /** @param {In} message */
  #receive(message) {
    // An error may be the server's last word before it closes, which is no recovery.
    if (message.type !== 'error') {
      this.#failures = 0;
      this.#report('online');
    }
    this.#after(document.hidden ? HIDDEN_QUIET_MS : QUIET_MS, () => this.#probe());
    this.#listener.message(message);
  }

  get #patience() {
    return this.#failures < HASTY_TRIES ? ANSWER_MS : SLOW_ANSWER_MS;
  }

  #probe() {
    this.send({ type: 'ping' });
    this.#after(this.#patience, () => this.#retry());
  }

  #wake() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#probe();
    else if (!this.#socket || this.#failures) this.reconnect();
  }

  #retry() {
    this.#hangUp();
    this.#report('lost');
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter keeps a restarted server from meeting all its clients at once.
    this.#after(ceiling * (0.5 + Math.random() / 2), () => this.reconnect());
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onmessage = socket.onclose = null;
    // Closing one that is still connecting would log an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #end() {
    this.#ended = true;
    this.#hangUp();
    this.#report('idle');
  }

  /** @param {Health} now */
  #report(now) {
    if (healths.get(this) === now) return;
    if (now === 'idle') healths.delete(this);
    else healths.set(this, now);
    dispatchEvent(new Event('healthchange'));
  }
}

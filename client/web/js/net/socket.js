/** A WebSocket that comes back by itself, and notices when it has silently died. */
import { noteRoundTrip, patience, reach, urlAsPlayer } from './api.js';

/** After this much silence the server is pinged. A clock may be running, so the wait is short. */
const QUIET_MS = 4000;
/** The wait in a hidden tab is longer. That spares the battery, and is still under a proxy's idle timeout. */
const HIDDEN_QUIET_MS = 20_000;
const FIRST_RETRY_MS = 400;
/** A clock may be waiting for this page, so it reconnects within seconds of the network's return. */
const LONGEST_RETRY_MS = 3000;
/** The longest wait when the server answers but refuses the connection, as when it is full. */
const LONGEST_REFUSED_RETRY_MS = 10_000;
/** Browsers delay sockets to an address that keeps failing, so after this many the server is asked by HTTP. */
const DIRECT_TRIES = 3;

/** Close codes after which reconnecting is useless. */
const FINAL = new Map([
  [4401, 'no_identity'],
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
 * @template In
 * @typedef {object} Listener
 * @property {(message: In) => void} message
 * @property {() => void} [opened]
 * @property {() => void} [lost] Called at each failure, until it is open again.
 * @property {(code: string) => void} [gone]
 * @property {boolean} [background] No game waits on it: it pings seldom, and lets the others reconnect first.
 */

/**
 * @template {{ type: string }} In
 * @template Out
 */
export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #refused = false;
  #probing = false;
  #timer = 0;
  #ended = false;
  #listener;

  /**
   * @param {string} name What follows `/ws/`.
   * @param {Listener<In>} listener
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(name, listener, signal) {
    this.name = name;
    this.#listener = listener;
    const wake = () => this.check();
    for (const event of ['online', 'offline', 'pageshow']) addEventListener(event, wake, { signal });
    document.addEventListener('visibilitychange', () => document.hidden || wake(), { signal });
    // When another socket is lost or comes back, the same has probably happened to this one.
    const woken = () => this.#socket?.readyState !== WebSocket.CONNECTING && wake();
    if (listener.background) addEventListener('healthchange', woken, { signal });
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
    // A browser opens one socket to a server at a time.
    if (this.#listener.background && health() === 'lost') return;
    const started = performance.now();
    const socket = new WebSocket(urlAsPlayer(`ws/${this.name}`).replace(/^http/, 'ws'));
    this.#socket = socket;
    this.#after(patience(), () => {
      // Learns whether the network is only slow, for the next attempt.
      reach();
      this.#retry(true);
    });
    socket.onopen = () => {
      noteRoundTrip((performance.now() - started) / 2);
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
    // The server may send an error just before it closes, so an error does not count as being online.
    this.#refused = message.type === 'error';
    this.#probing = false;
    if (!this.#refused) {
      this.#failures = 0;
      this.#report('online');
    }
    this.#after(document.hidden || this.#listener.background ? HIDDEN_QUIET_MS : QUIET_MS, () =>
      this.#probe(),
    );
    this.#listener.message(message);
  }

  #probe() {
    if (this.#probing) return;
    this.#probing = true;
    this.send({ type: 'ping' });
    this.#after(patience(), () => this.#retry(true));
  }

  /** Checks now whether the connection is alive, or retries now if a retry is waiting. */
  check() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#probe();
    else if (!this.#socket || this.#failures) this.reconnect();
  }

  /** @param {boolean} timedOut After a timeout the next attempt starts soon, since that was a wait already. */
  #retry(timedOut = false) {
    this.#hangUp();
    this.#report('lost');
    this.#listener.lost?.();
    const longest = this.#refused ? LONGEST_REFUSED_RETRY_MS : LONGEST_RETRY_MS;
    const ceiling = Math.min(longest, FIRST_RETRY_MS * 2 ** (timedOut ? 0 : this.#failures));
    const direct = ++this.#failures <= DIRECT_TRIES || timedOut || this.#refused;
    this.#refused = false;
    // The jitter keeps a restarted server from meeting all its clients at once.
    this.#after(ceiling * (0.5 + Math.random() / 2), () => (direct ? this.reconnect() : this.#askFirst()));
  }

  async #askFirst() {
    const timer = this.#timer;
    const answer = await reach();
    if (this.#ended || timer !== this.#timer) return;
    if (answer === 'down') this.#retry();
    else this.reconnect();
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
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    this.#probing = false;
    // Close it even while it is connecting, or the browser would queue every later one behind it.
    socket.close();
  }

  #end() {
    this.#ended = true;
    this.#hangUp();
    this.#report('idle');
  }

  /** @param {Health} now */
  #report(now) {
    if (this.#listener.background || healths.get(this) === now) return;
    if (now === 'idle') healths.delete(this);
    else healths.set(this, now);
    dispatchEvent(new Event('healthchange'));
  }
}

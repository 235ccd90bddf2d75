/** One tournament as this page knows it, kept up to date by its socket. */
import { asPlayer } from '../net/identity.js';
import { Socket } from '../net/socket.js';
import { withChanges } from './changes.js';

/** How many lines of the standings are asked for, at first and when more are wanted. */
const FIRST_LINES = 60;
export const ALL_LINES = 1000;

/** @param {string} code @param {number} lines */
const socketName = (code, lines) => `t/${code}?limit=${lines}&changes=true`;

export class Feed {
  /** @type {Wire.Tournament | null} */
  tournament = null;
  /** @type {string | null} Why there is no tournament to show. */
  trouble = null;
  #receivedAt = 0;
  #changes = new EventTarget();
  /** @type {Socket<Wire.TournamentMessage, Wire.TournamentRequest>} */
  #socket;

  /** @param {string} code @param {AbortSignal} signal */
  constructor(code, signal) {
    this.code = code;
    this.#socket = new Socket(
      socketName(code, FIRST_LINES),
      { message: (message) => this.#take(message), gone: () => this.#fail('no_such_tournament') },
      signal,
    );
    addEventListener('identitychange', () => this.reconnect(), { signal });
  }

  /**
   * Calls `listener` now, if anything is known, and after each change.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  follow(listener, signal) {
    this.#changes.addEventListener('change', listener, { signal });
    if ((this.tournament || this.trouble) && !signal.aborted) listener();
  }

  /**
   * Resolves when there is something to show.
   * @param {AbortSignal} signal
   */
  ready(signal) {
    return new Promise((resolve) => this.follow(() => resolve(null), signal));
  }

  /**
   * What is left of one of the tournament's countdowns. They stand still during a pause.
   * @param {number} ms
   */
  left(ms) {
    return this.tournament?.status === 'paused'
      ? ms
      : Math.max(0, ms - (performance.now() - this.#receivedAt));
  }

  showAll() {
    this.#socket.name = socketName(this.code, ALL_LINES);
    this.#socket.reconnect();
  }

  /** The socket may be from before this browser had a cookie. */
  reconnect() {
    this.#socket.reconnect();
  }

  /**
   * Asks for a change. The socket tells of it.
   * @type {Wire.ApiUnder<'tournaments/CODE'>}
   */
  act = (method, path, ...[body]) =>
    /** @type {Function} */ (asPlayer)(method, `tournaments/${this.code}/${path}`, { body });

  /** @param {Wire.TournamentMessage} message */
  #take(message) {
    if (message.type === 'error' && !this.tournament) this.#fail(message.code);
    if (message.type === 'tournament') this.tournament = message;
    else if (message.type === 'changes' && this.tournament)
      this.tournament = withChanges(this.tournament, message);
    else return;
    [this.trouble, this.#receivedAt] = [null, performance.now()];
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** @param {string} code */
  #fail(code) {
    this.trouble = code;
    this.#changes.dispatchEvent(new Event('change'));
  }
}

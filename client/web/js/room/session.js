/** Runs a room's model: feeds it the socket's messages and the person's acts, and carries out its effects. */
import { Socket } from '../net/socket.js';
import { keep, kept } from '../prefs.js';
import { every, pause, within } from '../ui/dom.js';
import { comesNext, isMyTurn, isUnsent, movesOf, newRoom, reduce, turnOf, unconfirmedIn } from './model.js';

/** @import { Context, RoomEvent } from './model.js' */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(code: string) => void} refused
 * @property {(code: string, failure: Wire.Failure | null) => void} gone Also given the server's last error.
 * @property {(reacted: Wire.Reacted) => void} reacted
 * @property {() => Promise<unknown>} landed Resolves when the last disc has landed.
 * @property {(aim: () => void) => Promise<unknown>} pace Resolves when the machine's reply may be shown.
 *   It calls `aim` to move the machine's waiting disc over its column first.
 * @property {boolean} [spectate] Whether to show the room as a spectator's, even to a player.
 */

/** How long the server may take to confirm something before it is called unsent. */
const OVERDUE_MS = 2000;
/** A page whose timers have stopped for this long was suspended. */
const SUSPENDED_MS = 3000;

const now = () => ({ at: performance.now(), date: Date.now() });

/** @param {Wire.State} state */
const storageKey = (state) => `unsent.${state.watch_code}`;

export class Session {
  #room;
  /** @type {{ event: RoomEvent, context: Context }[]} Messages wait here while a disc falls, in order. */
  #inbox = [];
  #reading = false;
  /** What this page last wrote to the device for this room, as JSON. */
  #stored = 'null';
  #overdueTimer = 0;
  /** @type {Wire.Failure | null} The server may say why it closes a room, just before it does. */
  #lastError = null;
  #changes = new EventTarget();
  #listener;
  #signal;
  /** @type {Socket<Wire.ServerMessage, Wire.ClientMessage & { ref?: number }>} */
  #socket;

  /** @param {string} code @param {Listener} listener @param {AbortSignal} signal */
  constructor(code, listener, signal) {
    this.#room = newRoom(listener.spectate);
    this.#listener = listener;
    this.#signal = signal;
    this.#socket = new Socket(
      code,
      {
        message: (message) => {
          if (message.type === 'error') this.#lastError = message;
          this.#receive(message);
        },
        opened: () => this.#receive({ type: 'opened' }),
        lost: () => this.#dispatch({ type: 'lost' }),
        gone: (why) => {
          const last = this.#lastError;
          listener.gone(last?.code.startsWith('challenge_') ? last.code : why, last);
        },
      },
      signal,
    );
    this.#watchForSuspension();
  }

  /** @returns {Readonly<import('./model.js').Room>} */
  get room() {
    return this.#room;
  }

  get state() {
    return this.#room.state;
  }

  get pending() {
    return this.#room.pending;
  }

  get moves() {
    return movesOf(this.#room);
  }

  get turn() {
    return turnOf(this.#room);
  }

  get myTurn() {
    return isMyTurn(this.#room);
  }

  get unsent() {
    return isUnsent(this.#room);
  }

  /** Plays the move at once on this page. Without a connection, it is sent when there is one. @param {number} column */
  play(column) {
    this.#dispatch({ type: 'play', column });
  }

  /** Shows the rival where the person aims. @param {number} column */
  aim(column) {
    this.#dispatch({ type: 'aim', column });
  }

  /** Resigns or restarts. Like a move, the message waits for a connection. @param {Wire.ClientMessage[]} messages */
  giveUp(messages) {
    this.#dispatch({ type: 'give_up', messages });
  }

  /** Takes the free seat. */
  sit() {
    this.#dispatch({ type: 'sit' });
  }

  /** Sends any other message now, or tells the person that it cannot. @param {Wire.ClientMessage} message */
  send(message) {
    this.#dispatch({ type: 'request', message });
  }

  /** Resolves when the last disc is confirmed and its result is known, or when it has clearly not been sent. */
  async settled() {
    while ((this.#reading || this.pending) && !this.unsent && !this.#signal.aborted) await pause(20);
  }

  /**
   * A signal that aborts once `holds` is false. It closes a question that no longer applies to the room.
   * @param {(state: Wire.State) => unknown} holds
   */
  asLongAs(holds) {
    const stop = within(this.#signal);
    this.#changes.addEventListener('change', () => (this.state && holds(this.state)) || stop.abort(), stop);
    return stop.signal;
  }

  /** @param {RoomEvent} event */
  async #receive(event) {
    this.#inbox.push({ event, context: now() });
    if (this.#reading) return;
    this.#reading = true;
    try {
      for (let next; (next = this.#inbox.shift());) await this.#read(next.event, next.context);
    } finally {
      this.#reading = false;
    }
  }

  /** @param {RoomEvent} event @param {Context} context */
  async #read(event, context) {
    if (this.#signal.aborted) return;
    if (event.type === 'reaction') this.#listener.reacted(event);
    if (event.type === 'state' && !this.state && event.you.length && !this.#room.spectate) {
      context.kept = kept(storageKey(event));
      // The model may drop it, so the device's copy is written afresh.
      this.#stored = '';
    }
    if (event.type === 'moved' && comesNext(this.#room, event) && this.state?.players[event.seat - 1]?.level)
      await this.#listener.pace(() => this.#dispatch({ ...event, type: 'hover' }));
    this.#dispatch(event, context);
    if (!this.#room.heldResult) return;
    await this.#listener.landed();
    this.#dispatch({ type: 'landed' });
  }

  /** @param {RoomEvent} event @param {Context} context */
  #dispatch(event, context = now()) {
    if (this.#signal.aborted) return;
    const { room, effects } = reduce(this.#room, event, context);
    this.#room = room;
    if (room.state) this.#socket.name = room.state.code;
    this.#store();
    for (const effect of effects) {
      if (effect.type === 'reconnect') this.#socket.reconnect();
      else if (effect.type === 'refused') this.#listener.refused(effect.code);
      else if (!this.#socket.send(effect.message) && event.type === 'request')
        this.#listener.refused('network');
    }
    // Neither needs a redraw. The aim is read ten times a second, and the board draws it by itself.
    if (event.type === 'aim' || event.type === 'pong') return;
    this.#changes.dispatchEvent(new Event('change'));
    this.#listener.changed();
  }

  /** Keeps what is unconfirmed for the next visit to this room, and starts the wait for its answer. */
  #store() {
    const unconfirmed = unconfirmedIn(this.#room);
    const json = JSON.stringify(unconfirmed);
    if (!this.state || json === this.#stored) return;
    this.#stored = json;
    keep(storageKey(this.state), unconfirmed);
    clearTimeout(this.#overdueTimer);
    if (!unconfirmed) return;
    this.#overdueTimer = setTimeout(() => {
      this.#socket.check();
      this.#dispatch({ type: 'overdue' });
    }, OVERDUE_MS);
  }

  /** A suspended page counts no time and reads its messages late, so it asks for the clocks again. */
  #watchForSuspension() {
    let [last, suspended] = [Date.now(), false];
    const tick = () => {
      suspended ||= Date.now() - last > SUSPENDED_MS;
      last = Date.now();
      if (!suspended || document.hidden) return;
      suspended = false;
      this.#dispatch({ type: 'woke' });
    };
    every(250, tick, this.#signal);
  }
}

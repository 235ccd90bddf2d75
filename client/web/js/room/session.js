/** One room as this page knows it: the server's state, and what the person has done that is not yet confirmed. */
import { height, ROWS, seatAt } from '../board/cells.js';
import { Socket } from '../net/socket.js';
import { keep, kept } from '../prefs.js';
import { every, pause } from '../ui/dom.js';
import { allowedAfter, may } from './allowed.js';

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(code: string) => void} refused
 * @property {(code: string) => void} gone
 * @property {(reacted: Wire.Reacted) => void} reacted
 * @property {() => Promise<unknown>} rested Resolves when the last disc has landed.
 * @property {(moved: Wire.Moved) => Promise<unknown>} pace Resolves when the machine's reply may be shown.
 * @property {boolean} [spectate] Whether to show the room as a spectator's, even to a player.
 */

/**
 * What is not yet confirmed, as it is kept on the device.
 * @typedef {{ id: string, takebacks: number, moves: string, pending: string, ending: Wire.ClientMessage[] }} Unsent
 */

/** How long the server may take to confirm something before it is called unsent. */
const OVERDUE_MS = 2000;
/** A page whose timers have stopped for this long was suspended. */
const SUSPENDED_MS = 3000;
/** An error repeats its message's `ref`, which says what to take back. */
const REF = { move: 1, ending: 2, other: 3 };

export class Session {
  /** @type {Wire.State | null} */
  state = null;
  /** @type {Wire.Presence | null} */
  presence = null;
  /** When the clocks and the presence arrived, since both hold countdowns. */
  timeAt = 0;
  presenceAt = 0;
  /** @type {number | null} Since when there is no connection. */
  lostAt = null;
  /** The column that each seat's waiting disc is over. */
  hovers = { 1: 4, 2: 4 };
  /** The column that the person has played and the server has not yet confirmed, if any. */
  pending = '';
  /** @type {Wire.ClientMessage[]} A resignation or restart that is not yet confirmed, and what follows it. */
  ending = [];

  /** @type {number[]} On one screen: columns chosen faster than the server confirms them. */
  #typedAhead = [];
  #overdue = false;
  #overdueTimer = 0;
  /** @type {{ message: Wire.ServerMessage | { type: 'opened' }, at: number }[]} */
  #inbox = [];
  #reading = false;
  #fresh = true;
  #wantsSeat = false;
  /** The server may say why it closes a room, just before it does. */
  #lastError = '';
  #listener;
  #signal;
  /** @type {Socket<Wire.ServerMessage, Wire.ClientMessage & { ref?: number }>} */
  #socket;

  /** @param {string} code @param {Listener} listener @param {AbortSignal} signal */
  constructor(code, listener, signal) {
    this.#listener = listener;
    this.#signal = signal;
    this.#socket = new Socket(
      code,
      {
        message: (message) => this.#take(message),
        opened: () => this.#take({ type: 'opened' }),
        lost: () => this.#lose(),
        gone: (why) => listener.gone(this.#lastError.startsWith('challenge_') ? this.#lastError : why),
      },
      signal,
    );
    this.#noticeSuspension();
  }

  /** The moves to draw. */
  get moves() {
    return (this.state?.game.moves ?? '') + this.pending;
  }

  /** Whose turn it is on the board as drawn. */
  get turn() {
    const { state } = this;
    // A host may be allowed the first disc before anyone has the turn.
    const early = state?.actions?.includes('move') && !this.pending;
    return state && (state.game.turn || early) ? seatAt(state.game.starter, this.moves.length) : null;
  }

  get myTurn() {
    return this.turn !== null && Boolean(this.state?.you.includes(this.turn));
  }

  /** Whether the person may drop a disc now. */
  get mayDrop() {
    const allowed = this.pending || (this.state && may(this.state, 'move'));
    return Boolean(allowed) && this.myTurn && !this.unsent && !this.ending.length;
  }

  /** Whether something that the person did has not reached the server, as far as the page can tell. */
  get unsent() {
    return this.#unconfirmed && (this.#overdue || this.lostAt !== null);
  }

  get #unconfirmed() {
    return this.pending !== '' || this.ending.length > 0;
  }

  /** Resolves when the last disc is confirmed and its result known, or when it is plainly unsent. */
  async settled() {
    while ((this.#reading || this.pending) && !this.unsent && !this.#signal.aborted) await pause(20);
  }

  /** @param {Wire.ClientMessage} message */
  send(message) {
    if (!this.#socket.send({ ...message, ref: REF.other })) this.#listener.refused('network');
  }

  /**
   * Gives the game up. Like a move, that is kept until the server has it.
   * @param {Wire.ClientMessage[]} messages
   */
  end(messages) {
    this.ending = messages;
    this.#sendEnding();
    this.#store();
    this.#listener.changed();
  }

  /**
   * Shows the rival where the person aims, on their turn and if that has changed.
   * @param {number} column
   */
  hover(column) {
    if (!this.state?.game.turn || !this.turn || !this.myTurn || this.hovers[this.turn] === column) return;
    this.hovers[this.turn] = column;
    this.#socket.send({ type: 'hover', column, ref: REF.other });
  }

  /** Takes the free seat, over a new connection: the old one may be from before the person had a cookie. */
  sit() {
    this.#wantsSeat = true;
    this.#socket.reconnect();
  }

  /**
   * Plays at once on this page. Without a connection, the move leaves when there is one again.
   * @param {number} column
   */
  play(column) {
    if (!this.mayDrop) return;
    if (this.pending) this.#typedAhead.push(column);
    else if (height(this.moves, column) === ROWS) this.#listener.refused('column_full');
    else {
      this.pending = String(column);
      this.#sendMove();
      this.#store();
      this.#listener.changed();
    }
  }

  #sendMove() {
    if (!this.state || !this.pending) return;
    const { number: game, takebacks, moves } = this.state.game;
    const column = Number(this.pending);
    this.#socket.send({ type: 'move', game, ply: moves.length, column, takebacks, ref: REF.move });
  }

  #sendEnding() {
    for (const message of this.ending) this.#socket.send({ ...message, ref: REF.ending });
  }

  /** @returns {Unsent | null} */
  get #record() {
    if (!this.state || !this.#unconfirmed) return null;
    const { id, takebacks, moves } = this.state.game;
    return { id, takebacks, moves, pending: this.pending, ending: this.ending };
  }

  /** Keeps what is unconfirmed for the next visit to this room, and starts the wait for its answer. */
  #store() {
    if (!this.#listener.spectate) keep(`unsent.${this.state?.watch_code}`, this.#record);
    clearTimeout(this.#overdueTimer);
    this.#overdue &&= this.#unconfirmed;
    if (!this.#unconfirmed) return;
    this.#overdueTimer = setTimeout(() => {
      this.#overdue = true;
      this.#typedAhead = [];
      this.#socket.check();
      if (!this.#signal.aborted) this.#listener.changed();
    }, OVERDUE_MS);
  }

  #lose() {
    this.lostAt ??= performance.now();
    this.#typedAhead = [];
    this.#listener.changed();
  }

  /** A suspended page counts no time and reads its messages late, so it asks for the clocks again. */
  #noticeSuspension() {
    let [last, suspended] = [Date.now(), false];
    const tick = () => {
      suspended ||= Date.now() - last > SUSPENDED_MS;
      last = Date.now();
      if (!suspended || document.hidden) return;
      suspended = false;
      if (!this.state?.game.time || this.state.game.result) return;
      // A second `sit` changes nothing and is answered with the state, and the rival sees no absence.
      if (this.state.you.length) this.#socket.send({ type: 'sit', ref: REF.other });
      else this.#socket.reconnect();
    };
    every(250, tick, this.#signal);
  }

  /**
   * Messages are read strictly in order, though some wait for a disc to land.
   * @param {Wire.ServerMessage | { type: 'opened' }} message
   */
  async #take(message) {
    this.#inbox.push({ message, at: performance.now() });
    if (this.#reading) return;
    this.#reading = true;
    try {
      for (let next; (next = this.#inbox.shift()) && !this.#signal.aborted;)
        await this.#read(next.message, next.at);
    } finally {
      this.#reading = false;
    }
  }

  /** @param {Wire.ServerMessage | { type: 'opened' }} message @param {number} at When it arrived. */
  async #read(message, at) {
    switch (message.type) {
      case 'opened':
        this.#fresh = true;
        return;
      case 'state':
        this.#adopt(this.#listener.spectate ? { ...message, you: [], actions: ['ping'] } : message, at);
        break;
      case 'moved':
        await this.#move(message, at);
        break;
      case 'presence':
        this.presence = message;
        this.presenceAt = at;
        break;
      case 'hover':
        this.hovers[message.seat] = message.column ?? 4;
        break;
      case 'reaction':
        this.#listener.reacted(message);
        return;
      case 'error':
        this.#refuse(message);
        break;
      default:
        return;
    }
    if (this.#signal.aborted) return;
    this.#listener.changed();
    if (!this.myTurn) this.#typedAhead = [];
    if (!this.pending) for (const column of this.#typedAhead.splice(0)) this.play(column);
  }

  /** @param {Wire.Failure} failure */
  #refuse({ ref, code }) {
    this.#lastError = code;
    // Before the first state, it is the connection that is refused.
    if (!this.#fresh && ref !== REF.other) {
      if (ref !== REF.ending) [this.pending, this.#typedAhead] = ['', []];
      if (ref !== REF.move) this.ending = [];
      this.#store();
    }
    this.#listener.refused(code);
  }

  /** @param {Wire.State} state @param {number} at */
  #adopt(state, at) {
    const [before, fresh] = [this.state, this.#fresh];
    if (before && !fresh && state.seq < before.seq) return;
    const unsent = before || !state.you.length ? this.#record : kept(`unsent.${state.watch_code}`);
    this.#fresh = false;
    this.state = state;
    this.timeAt = at;
    this.lostAt = null;
    this.#socket.name = state.code;

    // Presence lags, and whoever has just sat down is here.
    if (before && !before.players[1] && state.players[1] && this.presence) this.presence.online[1] = true;

    if (unsent) this.#reconcile(unsent, state, fresh);
    if (!fresh) return;
    this.#sendMove();
    this.#sendEnding();
    if (this.#wantsSeat) this.send({ type: 'sit' });
    this.#wantsSeat = false;
  }

  /**
   * Keeps what can still be sent, and tells of a disc that cannot.
   * @param {Unsent} unsent
   * @param {Wire.State} state
   * @param {boolean} fresh Whether it is a connection's first state.
   */
  #reconcile({ id, takebacks, moves, pending, ending }, { game, you }, fresh) {
    const goesOn = game.id === id && !game.result && you.length > 0;
    const sameLine = game.id === id && game.takebacks === takebacks;
    this.pending = goesOn && sameLine && game.moves === moves ? pending : '';
    // Giving up before any disc does nothing, and a state is its answer.
    this.ending = goesOn && (fresh || this.moves.length > game.given) ? ending : [];
    this.#store();
    if (!pending || this.pending || ending.length || (sameLine && game.moves.startsWith(moves + pending)))
      return;
    this.#typedAhead = [];
    this.#listener.refused(
      game.id !== id ? 'move_unconfirmed' : game.result ? 'move_too_late' : 'stale_move',
    );
  }

  /** @param {Wire.Moved} moved @param {number} at */
  async #move(moved, at) {
    const { state } = this;
    if (!state || moved.seq <= state.seq) return;
    if (moved.game !== state.game.number || moved.ply !== state.game.moves.length) {
      this.#socket.reconnect();
      return;
    }
    if (state.players[moved.seat - 1]?.level) await this.#listener.pace(moved);
    if (this.#signal.aborted) return;

    this.hovers[moved.seat] = moved.column;
    this.timeAt = at;
    const game = {
      ...state.game,
      moves: state.game.moves + moved.column,
      turn: moved.turn,
      offers: [],
      time: moved.time ?? null,
    };
    this.state = { ...state, ...allowedAfter(state, moved), seq: moved.seq, started: true, game };
    if (this.#unconfirmed) {
      // Another of the person's devices may have played first.
      if (this.pending && this.pending !== String(moved.column)) this.#listener.refused('stale_move');
      this.pending = '';
      if (moved.result) this.ending = [];
      this.#store();
    }
    if (!moved.result) return;

    // The result is told once its disc has landed.
    this.#listener.changed();
    await this.#listener.rested();
    const { winner } = moved.result;
    const [one, two] = state.tally.wins;
    const tally = {
      wins: /** @type {[number, number]} */ ([one + Number(winner === 1), two + Number(winner === 2)]),
      draws: state.tally.draws + Number(!winner),
    };
    this.state = { ...this.state, tally, game: { ...game, result: moved.result } };
  }
}

/** One room as this page knows it: the server's state, and the person's own moves not yet confirmed. */
import { height, ROWS, seatAt } from '../board/cells.js';
import { Socket } from '../net/socket.js';

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(code: string) => void} refused
 * @property {(code: string) => void} gone
 * @property {(reacted: Wire.Reacted) => void} reacted
 * @property {() => Promise<unknown>} rested Resolves when the last disc has landed.
 * @property {(moved: Wire.Moved) => Promise<unknown>} pace Resolves when the machine's reply may be shown.
 */

export class Session {
  /** @type {Wire.State | null} */
  state = null;
  /** @type {Wire.Presence | null} */
  presence = null;
  /** When the clocks and the presence arrived, since both hold countdowns. */
  timeAt = 0;
  presenceAt = 0;
  /** The column that each seat's waiting disc is over. */
  hovers = { 1: 4, 2: 4 };
  /** The columns that the person has played and the server has not yet confirmed. */
  pending = '';

  /** @type {(Wire.ServerMessage | { type: 'opened' })[]} */
  #inbox = [];
  #reading = false;
  #fresh = true;
  #wantsSeat = false;
  #listener;
  #signal;
  /** @type {Socket<Wire.ServerMessage, Wire.ClientMessage>} */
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
        gone: listener.gone,
      },
      signal,
    );
  }

  /** The moves to draw. */
  get moves() {
    return (this.state?.game.moves ?? '') + this.pending;
  }

  /** Whose turn it is on the board as drawn. */
  get turn() {
    return this.state?.game.turn ? seatAt(this.state.game.starter, this.moves.length) : null;
  }

  get myTurn() {
    return this.turn !== null && Boolean(this.state?.you.includes(this.turn));
  }

  /** @param {Wire.ClientMessage} message */
  send(message) {
    if (!this.#socket.send(message)) this.#listener.refused('network');
  }

  /**
   * Shows the rival where the person aims, on their turn and if that has changed.
   * @param {number} column
   */
  hover(column) {
    if (!this.turn || !this.myTurn || this.hovers[this.turn] === column) return;
    this.hovers[this.turn] = column;
    this.#socket.send({ type: 'hover', column });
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
    if (!this.myTurn) return;
    if (height(this.moves, column) === ROWS) {
      this.#listener.refused('column_full');
      return;
    }
    this.pending += column;
    this.#sendMove(this.moves.length - 1);
    this.#listener.changed();
  }

  /** @param {number} ply */
  #sendMove(ply) {
    if (!this.state) return;
    const { number: game, takebacks } = this.state.game;
    this.#socket.send({ type: 'move', game, ply, column: Number(this.moves[ply]), takebacks });
  }

  /**
   * Messages are read strictly in order, though some wait for a disc to land.
   * @param {Wire.ServerMessage | { type: 'opened' }} message
   */
  async #take(message) {
    this.#inbox.push(message);
    if (this.#reading) return;
    this.#reading = true;
    try {
      for (let next; (next = this.#inbox.shift()) && !this.#signal.aborted;) await this.#read(next);
    } finally {
      this.#reading = false;
    }
  }

  /** @param {Wire.ServerMessage | { type: 'opened' }} message */
  async #read(message) {
    switch (message.type) {
      case 'opened':
        this.#fresh = true;
        return;
      case 'state':
        this.#adopt(message);
        break;
      case 'moved':
        await this.#move(message);
        break;
      case 'presence':
        this.presence = message;
        this.presenceAt = performance.now();
        break;
      case 'hover':
        this.hovers[message.seat] = message.column ?? 4;
        break;
      case 'reaction':
        this.#listener.reacted(message);
        return;
      case 'error':
        this.pending = '';
        this.#listener.refused(message.code);
        break;
      default:
        return;
    }
    if (!this.#signal.aborted) this.#listener.changed();
  }

  /** @param {Wire.State} state */
  #adopt(state) {
    const [before, drawn, fresh] = [this.state, this.moves, this.#fresh];
    if (before && !fresh && state.seq < before.seq) return;
    this.#fresh = false;
    this.state = state;
    this.timeAt = performance.now();
    this.#socket.name = state.code;

    // Presence lags, and whoever has just sat down is here.
    if (before && !before.players[1] && state.players[1] && this.presence) this.presence.online[1] = true;

    const { game } = state;
    const sameGame = before?.game.id === game.id && before.game.takebacks === game.takebacks;
    const stillGood = sameGame && game.turn !== null && drawn.startsWith(game.moves);
    const lost = this.pending && !stillGood && !(sameGame && game.moves.startsWith(drawn));
    this.pending = this.pending && stillGood ? drawn.slice(game.moves.length) : '';
    if (lost) this.#listener.refused(game.result ? 'game_over' : 'stale_move');
    if (!fresh) return;
    for (let ply = game.moves.length; ply < this.moves.length; ply++) this.#sendMove(ply);
    if (this.#wantsSeat) this.send({ type: 'sit' });
    this.#wantsSeat = false;
  }

  /** @param {Wire.Moved} moved */
  async #move(moved) {
    const { state } = this;
    if (!state || moved.seq <= state.seq) return;
    if (moved.game !== state.game.number || moved.ply !== state.game.moves.length) {
      this.#socket.reconnect();
      return;
    }
    if (state.players[moved.seat - 1]?.level) await this.#listener.pace(moved);
    if (this.#signal.aborted) return;

    this.pending =
      this.pending.startsWith(String(moved.column)) && !moved.result ? this.pending.slice(1) : '';
    this.hovers[moved.seat] = moved.column;
    this.timeAt = performance.now();
    const game = {
      ...state.game,
      moves: state.game.moves + moved.column,
      turn: moved.turn,
      offers: [],
      time: moved.time ?? null,
    };
    this.state = { ...state, seq: moved.seq, started: true, game };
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

// The room that the JavaScript peers host: the same rules and messages as the server's, in memory.

import { randomBytes } from "node:crypto";

const COLUMNS = 7;
const ROWS = 6;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/**
 * @typedef {{ seat: number, send: (message: object) => void }} Member A seat of 0 only watches.
 * @typedef {{ type: string, game?: number, ply?: number, column?: number }} Command
 * @typedef {{ winner: number | null, reason: string, lines: number[][][], score: null }} Result
 */

/**
 * @param {number} number
 * @param {number} starter
 */
function newGame(number, starter) {
  return {
    id: randomBytes(8).toString("hex"),
    number,
    starter,
    moves: "",
    turn: /** @type {number | null} */ (null),
    result: /** @type {Result | null} */ (null),
    takebacks: 0,
    given: 0,
    offers: /** @type {{ kind: string, seat: number }[]} */ ([]),
    time: null,
  };
}

export class GameRoom {
  /** @type {Set<Member>} */
  members = new Set();
  /** @type {({ name: string, level: null } | null)[]} */
  players = [null, null];
  /** Each cell's seat, column by column. */
  cells = new Uint8Array(COLUMNS * ROWS);
  game = newGame(1, 1);
  tally = { wins: [0, 0], draws: 0 };
  seq = 0;

  /**
   * @param {string} code
   * @param {(message: object) => void} broadcast Serialises once, and sends to every member.
   */
  constructor(code, broadcast) {
    this.code = code;
    this.broadcast = broadcast;
  }

  /** @param {Member} member */
  join(member) {
    this.members.add(member);
    this.sendState(member);
  }

  /**
   * @param {Member} member
   * @param {Command} command
   */
  handle(member, command) {
    const accepted =
      (command.type === "move" && this.play(member.seat, command)) ||
      (command.type === "rematch" && this.rematch(member.seat, command)) ||
      (command.type === "sit" && this.sit(member));
    if (!accepted) member.send({ type: "error", code: "bad_message", message: "refused" });
  }

  /** @param {Member} member */
  sit(member) {
    const free = this.players.indexOf(null);
    if (member.seat || free < 0) return false;
    member.seat = free + 1;
    this.players[free] = { name: `Guest ${member.seat}`, level: null };
    if (member.seat === 2) this.game.turn = 1;
    return this.changed();
  }

  /**
   * @param {number} seat
   * @param {Command} command
   */
  rematch(seat, command) {
    const { game } = this;
    if (!seat || !game.result || command.game !== game.number) return false;
    if (game.offers.some((offer) => offer.seat !== seat)) {
      this.game = newGame(game.number + 1, 3 - game.starter);
      this.game.turn = this.game.starter;
      this.cells.fill(0);
    } else {
      game.offers = [{ kind: "rematch", seat }];
    }
    return this.changed();
  }

  /**
   * @param {number} seat
   * @param {Command} command
   */
  play(seat, { game: number, ply, column = 0 }) {
    const { game } = this;
    if (number !== game.number || ply !== game.moves.length || seat !== game.turn) return false;
    if (!Number.isInteger(column) || column < 1 || column > COLUMNS) return false;
    let row = 1;
    while (this.at(column, row)) row++;
    if (row > ROWS) return false;

    this.cells[(column - 1) * ROWS + row - 1] = seat;
    game.moves += column;
    const lines = this.linesThrough(column, row);
    if (lines.length > 0) {
      game.result = { winner: seat, reason: "line", lines, score: null };
      this.tally.wins[seat - 1]++;
    } else if (game.moves.length === COLUMNS * ROWS) {
      game.result = { winner: null, reason: "full_board", lines, score: null };
      this.tally.draws++;
    }
    game.turn = game.result ? null : 3 - seat;
    const { turn, result } = game;
    const seq = ++this.seq;
    this.broadcast({ type: "moved", seq, game: number, ply, seat, column, row, turn, result });
    return true;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  at(column, row) {
    const inside = column >= 1 && column <= COLUMNS && row >= 1 && row <= ROWS;
    return inside ? this.cells[(column - 1) * ROWS + row - 1] : 0;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  linesThrough(column, row) {
    const seat = this.at(column, row);
    const lines = [];
    for (const [across, up] of DIRECTIONS) {
      let first = 0;
      let last = 0;
      while (this.at(column + (first - 1) * across, row + (first - 1) * up) === seat) first--;
      while (this.at(column + (last + 1) * across, row + (last + 1) * up) === seat) last++;
      if (last - first < 3) continue;
      const run = [];
      for (let step = first; step <= last; step++) run.push([column + step * across, row + step * up]);
      lines.push(run);
    }
    return lines;
  }

  changed() {
    this.seq++;
    for (const member of this.members) this.sendState(member);
    return true;
  }

  /** @param {Member} member */
  sendState(member) {
    member.send({
      type: "state",
      protocol: 1,
      seq: this.seq,
      code: this.code,
      url: "",
      mode: "online",
      you: member.seat ? [member.seat] : [],
      players: this.players,
      game: this.game,
      watch_code: this.code,
      watch_url: "",
      watch_only: false,
      reachable: false,
      listed: false,
      quick: false,
      started: this.game.number > 1 || this.game.moves !== "",
      clock: null,
      tally: this.tally,
      build: "",
    });
  }
}

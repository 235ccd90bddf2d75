/** Puts the room in words: the status line, and what is said and sounded when something happens. */
import { cellsOf, other } from '../board/cells.js';
import { headline, known, reasonText, seatName, t } from '../text/index.js';
import { announce, toast } from '../ui/notices.js';
import { chime } from '../ui/sound.js';
import { LOW_TIME_MS, timeLeft } from './clock.js';

/** @import { Session } from './session.js' */

/** @param {Wire.State} state @param {Wire.Seat | null} turn */
export function statusText(state, turn) {
  if (state.players.includes(null) && !turn) return state.you.length ? t.waitingForRival : t.waitingForPlayer;
  if (state.game.result) return headline(state, state.game.result, state.you);
  if (!turn) return '';
  if (state.mode === 'local') return t.turnOf(seatName(state, turn));
  if (state.you.includes(turn)) return t.yourTurn;
  return state.players[turn - 1]?.level && state.you.length
    ? t.machineThinks
    : t.turnOf(seatName(state, turn));
}

/** @param {Wire.State} state @param {string} moves */
export function lastMoveText(state, moves) {
  const cell = cellsOf(moves, state.game.starter).at(-1);
  if (!cell) return '';
  const mine = state.you.length === 1 && state.you[0] === cell.seat;
  return t.played(mine ? t.you : seatName(state, cell.seat), cell.column, cell.row);
}

/** What someone who cannot see the board needs on arriving: their discs, the last move and the turn. @param {Wire.State} state */
function introduction(state) {
  const { you, game } = state;
  const discs = you.length === 1 && t.yourDiscs(t.discs[you[0]].toLowerCase());
  return [discs, lastMoveText(state, game.moves), statusText(state, game.turn)].filter(Boolean).join(' ');
}

export class Commentary {
  /** @type {Wire.State | null} */
  #state = null;
  #rivalLeft = false;
  #lowOnTime = false;

  /**
   * Tells what has changed since the last call. Only what the server has confirmed is told.
   * @param {Session} session
   */
  follow(session) {
    const [before, { state }] = [this.#state, session];
    if (!state) return;
    this.#state = state;
    if (before !== state) this.#tellGame(before, state);
    if (state.mode !== 'online' || state.you.length !== 1) return;
    if (before && before !== state) this.#tellRival(before, state);

    const rival = other(state.you[0]);
    const { presence } = session.room;
    // After a restart the rival is not online until they reconnect, but they have not left.
    const left =
      state.started &&
      Boolean(presence?.left?.[rival - 1] || (this.#rivalLeft && !presence?.online[rival - 1]));
    if (left && !this.#rivalLeft) announce(t.rivalLeft(seatName(state, rival)));
    if (!left && this.#rivalLeft) toast(t.rivalBack(seatName(state, rival)));
    this.#rivalLeft = left;

    const low =
      state.game.time?.running === state.you[0] && (timeLeft(session.room, state.you[0]) ?? 0) < LOW_TIME_MS;
    if (low && !this.#lowOnTime) {
      announce(t.lowTime);
      chime('notice');
    }
    this.#lowOnTime = low || (this.#lowOnTime && !state.game.result);
  }

  /** @param {Wire.State | null} before @param {Wire.State} state */
  #tellGame(before, state) {
    const { game } = state;
    const status = statusText(state, game.turn);
    if (!before) return announce(introduction(state));
    if (before.game.id !== game.id) return announce(`${t.newGame}. ${status}`);
    if (game.takebacks > before.game.takebacks) toast(t.takenBack);
    const moved = game.moves.length > before.game.moves.length;
    const lastMove = lastMoveText(state, game.moves);
    // The machine's reply follows at once, and must not wait for a sentence about its thinking.
    if (moved && game.turn) announce(status === t.machineThinks ? lastMove : `${lastMove} ${status}`);
    if (game.result && !before.game.result) {
      const { winner, score } = game.result;
      const ending = [status, reasonText(game.result), score && t.points(score)].filter(Boolean).join(' · ');
      // The last disc is told in one line with its result, since Orca may read two in either order.
      announce(moved || !before.game.turn ? `${lastMove} ${ending}`.trim() : ending);
      return chime(!winner ? 'draw' : state.you.length && !state.you.includes(winner) ? 'loss' : 'win');
    }
    return !moved && game.turn !== before.game.turn ? announce(status) : undefined;
  }

  /** @param {Wire.State} before @param {Wire.State} state */
  #tellRival(before, state) {
    const rival = other(state.you[0]);
    const name = seatName(state, rival);
    if (!before.players[rival - 1] && state.players[rival - 1]) {
      toast(t.rivalSat(name));
      chime('notice');
    }
    const [was, now] = [before.game, state.game];
    for (const { kind, seat } of now.offers) {
      const words = known(t.offers, kind);
      if (!words || was.offers.some((offer) => offer.kind === kind && offer.seat === seat)) continue;
      announce(seat === rival ? words.received(name) : words.sent);
      if (seat === rival) chime('notice');
    }
  }
}

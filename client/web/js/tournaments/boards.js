/** Live boards for the projector. Each keeps its place until its game has ended. */
import { figure } from '../board/frame.js';
import { Socket } from '../net/socket.js';
import { h, redraw, within } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { nameOf } from './tables.js';

/** How long a finished game stays. */
const LINGER_MS = 4000;

/**
 * @param {string} room
 * @param {AbortSignal} signal
 * @param {() => void} ended
 */
function liveBoard(room, signal, ended) {
  const element = h('div', 'live');
  /** @type {Wire.State | null} */
  let state = null;
  /** @param {Wire.ServerMessage} message */
  function take(message) {
    if (message.type === 'state') state = message;
    else if (message.type === 'moved' && message.ply === state?.game.moves.length)
      Object.assign(state.game, { moves: state.game.moves + message.column, result: message.result });
    if (!state) return;
    const { game, players, board } = state;
    redraw(element, [game.moves, game.result, players], () => [
      figure({ ...game, board }, game.result?.lines.flat()),
      /** @type {const} */ ([1, 2]).map((seat) =>
        h(
          'p',
          game.result?.winner === seat ? 'winner' : '',
          disc(seat),
          nameOf(players[seat - 1] ?? { name: '' }),
        ),
      ),
    ]);
    if (game.result) setTimeout(ended, LINGER_MS);
  }
  new Socket(room, { message: take, gone: ended }, signal);
  return element;
}

/** @param {AbortSignal} signal */
export function liveBoards(signal) {
  const element = h('div', 'boards');
  /** @type {Map<string, { board: HTMLElement, stop: AbortController }>} */
  const showing = new Map();
  /** @type {string[]} */
  let offered = [];
  let most = 0;

  /** @param {string} room */
  function drop(room) {
    const shown = showing.get(room);
    if (!shown || signal.aborted) return;
    showing.delete(room);
    shown.stop.abort();
    offered = offered.filter((other) => other !== room);
    const next = offered.find((other) => !showing.has(other));
    if (next && showing.size < most) shown.board.replaceWith(open(next));
    else shown.board.remove();
  }

  /** @param {string} room */
  function open(room) {
    const stop = within(signal);
    const board = liveBoard(room, stop.signal, () => drop(room));
    showing.set(room, { board, stop });
    return board;
  }

  return {
    element,
    /** @param {Wire.TournamentGame[]} games @param {number} count How many fit. */
    draw(games, count) {
      [offered, most] = [games.flatMap(({ room }) => room ?? []), count];
      for (const room of [...showing.keys()].slice(most)) drop(room);
      for (const room of offered) if (showing.size < most && !showing.has(room)) element.append(open(room));
    },
  };
}

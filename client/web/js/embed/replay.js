/** An embedded position or game, which can be stepped through. */
import { Board } from '../board/board.js';
import { cellsOf, seatAt } from '../board/cells.js';
import { listenToKeys } from '../board/keys.js';
import { stepButtons, stepByKey } from '../board/stepper.js';
import { headline, reasonText, seatName, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { embedLayout } from './layout.js';
import { words } from './text.js';

/**
 * @param {HTMLElement} root
 * @param {import('./layout.js').Embedded} game
 * @param {URLSearchParams} query `ply` is how many discs it opens with.
 */
export function showReplay(root, game, query) {
  const { moves, starter, given, result, players } = game;
  const board = new Board({ drop() {} });
  const { title, sentence, offer } = embedLayout(root, board, game);
  const steps = { ply: 0, length: moves.length, seek };

  /** @param {number} ply */
  function seek(ply) {
    steps.ply = ply;
    const [shown, ending] = [moves.slice(0, ply), ply === moves.length ? result : null];
    const last = cellsOf(shown, starter).at(-1);
    board.show(shown, starter, ending?.lines, given);
    if (!players.length) {
      const seat = ending ? ending.winner : seatAt(starter, ply);
      fill(
        title,
        seat && disc(seat),
        ending ? headline(game, ending, []) : t.discsTurn[seatAt(starter, ply)],
      );
    }
    const where = ply ? t.moveOf(ply, moves.length) : t.emptyBoard;
    const outcome = ending && [players.length > 0 && headline(game, ending, []), reasonText(ending)];
    fill(
      sentence,
      outcome ? outcome.filter(Boolean).join(' · ') : where,
      last && h('span', 'unseen', ` ${t.played(t.discs[last.seat], last.column, last.row)}`),
    );
    offer(moves && stepButtons(steps));
  }

  /** @param {Wire.Seat} seat */
  const plate = (seat) =>
    h('span', '', disc(seat), h('span', 'unseen', `${t.discs[seat]}: `), h('bdi', '', seatName(game, seat)));
  if (players.length) fill(title, plate(1), h('span', 'versus', words.versus), plate(2));
  const asked = query.get('ply') ?? '';
  seek(Math.min(/^\d+$/.test(asked) ? Number(asked) : Infinity, moves.length));
  listenToKeys((command) => stepByKey(steps, command), new AbortController().signal);
}

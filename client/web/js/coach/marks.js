/** What the coach draws on a board. */
import { cellsOf, height } from '../board/cells.js';
import { slot } from '../board/frame.js';
import { t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { cellList } from './reasons.js';
import { words } from './text.js';

/**
 * A layer over the discs. It returns the function that replaces what the layer holds.
 * @param {import('../board/board.js').Board} board
 */
export function markLayer(board) {
  const layer = h('div', 'coach-marks');
  board.element.querySelector('.marks')?.append(layer);
  return (/** @type {import('../ui/dom.js').Child[]} */ ...marks) => fill(layer, marks);
}

/**
 * The cells of a reason: a ring on each disc, and a small disc where one is still to come.
 * @param {{ cells: number[][], threats: number[][] }} reason
 * @param {Wire.Seat} seat Whose fours they are.
 * @param {string} moves The position on the board.
 */
export function reasonMarks({ cells, threats }, seat, moves) {
  const taken = cellsOf(moves, 1).map(({ column, row }) => `${column},${row}`);
  return cells.map(([column, row]) => {
    const kind = threats.map(String).includes(`${column},${row}`) ? 'threat' : 'joined';
    return slot(kind, { column, row }, !taken.includes(`${column},${row}`) && disc(seat));
  });
}

/**
 * Every threat. A cell that both sides want shows both discs.
 * @param {Wire.Threat[]} threats
 */
export const threatMarks = (threats) =>
  [...new Set(threats.map(({ cell }) => String(cell)))].map((key) => {
    const [column, row] = key.split(',').map(Number);
    const owners = threats.filter(({ cell }) => String(cell) === key).map(({ seat }) => disc(seat));
    return slot(owners.length > 1 ? 'threat shared' : 'threat', { column, row }, owners);
  });

/** @param {Wire.Threat[]} threats */
export function threatsSentence(threats) {
  const sides = /** @type {const} */ ([1, 2]).flatMap((seat) => {
    const cells = threats.filter((threat) => threat.seat === seat).map(({ cell }) => cell);
    return cells.length ? [words.threatsOf(t.discs[seat], cellList(cells))] : [];
  });
  return sides.join(' ') || words.noThreats;
}

/**
 * A tick or a cross where a disc dropped in `column` would land.
 * @param {string} moves
 * @param {number} column
 * @param {boolean} good
 */
export const signMark = (moves, column, good) =>
  slot('sign', { column, row: height(moves, column) + 1 }, good ? '✓' : '✕');

/**
 * A line's discs, small and numbered, over the position that it starts from.
 * @param {string} moves
 * @param {string} line
 * @param {Wire.Seat} starter
 */
export const lineMarks = (moves, line, starter) =>
  cellsOf(moves + line, starter)
    .slice(moves.length)
    .map((cell, index) => slot('numbered', cell, [disc(cell.seat), h('b', '', index + 1)]));

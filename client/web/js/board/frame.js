/** The board as an object: its back, the discs, the face with its holes, and marks on top. */
import { h, svg } from '../ui/dom.js';
import { circle } from '../ui/icons.js';
import { disc } from '../ui/parts.js';
import { cellsOf, CLASSIC, columnsOf } from './cells.js';

/** @import { Cell } from './cells.js' */

let faces = 0;

/**
 * A cell is 100 units; the rim is 14, and 50 at the bottom, where the columns are numbered.
 * @param {Wire.Board} size
 */
function face(size) {
  const straight = size.columns * 100 - 52;
  const outline = `M40 0h${straight}a40 40 0 0 1 40 40v${size.rows * 100 - 4}a28 28 0 0 1-28 28H28a28 28 0 0 1-28-28V40A40 40 0 0 1 40 0z`;
  const holes = columnsOf(size)
    .flatMap((column) =>
      Array.from({ length: size.rows }, (_, row) => circle(column * 100 - 36, row * 100 + 64, 41)),
    )
    .join('');
  const id = `face${faces++}`;
  return svg(
    'svg',
    { class: 'face', viewBox: `0 0 ${straight + 80} ${size.rows * 100 + 64}` },
    svg(
      'linearGradient',
      { id, x2: 0.25, y2: 1 },
      svg('stop', 'top'),
      svg('stop', { class: 'bottom', offset: 1 }),
    ),
    svg(
      'linearGradient',
      { id: `${id}-lip`, gradientUnits: 'userSpaceOnUse', x2: 0, y1: 14, y2: 114, spreadMethod: 'repeat' },
      svg('stop', { class: 'unlit', offset: 0.15 }),
      svg('stop', { class: 'lit', offset: 0.95 }),
    ),
    svg('path', { class: 'shade', d: holes, transform: 'translate(0 3)' }),
    svg('path', { class: 'plate', d: outline + holes, fill: `url(#${id})` }),
    svg('path', { class: 'bevel', d: holes, stroke: `url(#${id}-lip)` }),
    svg('path', { class: 'gleam', d: `M3 40A37 37 0 0 1 40 3h${straight}a37 37 0 0 1 37 37` }),
    columnsOf(size).map((column) => svg('text', { x: column * 100 - 36, y: size.rows * 100 + 46 }, column)),
  );
}

/** The CSS variables from which board.css sizes a board and its cells. @param {Wire.Board} size */
export const sizeStyle = ({ columns, rows }) => ({ '--across': columns, '--up': rows });

export function createFrame(size = CLASSIC) {
  const discs = h('div', 'cells discs');
  const marks = h('div', 'cells marks');
  const element = h(
    'div',
    { class: 'frame', 'aria-hidden': true, ...sizeStyle(size) },
    h('div', 'chute', discs),
    face(size),
    marks,
  );
  /** @param {Wire.Board} next */
  const redrawFace = (next) => element.querySelector('.face')?.replaceWith(face(next));
  return { element, discs, marks, redrawFace };
}

/**
 * An element the size of a cell, placed on that cell.
 * @param {string} kind
 * @param {{ column: number, row: number }} cell
 * @param {import('../ui/dom.js').Child} [content]
 */
export const slot = (kind, { column, row }, content) =>
  h('div', { class: `slot ${kind}`, '--column': column, '--row': row }, content);

/** @param {Cell} cell */
export function placedDisc(cell) {
  const element = slot('', cell, disc(cell.seat));
  element.dataset.cell = `${cell.column},${cell.row}`;
  return element;
}

/**
 * Dims every disc but those on `cells`; with none, dims nothing.
 * @param {HTMLElement} discs
 * @param {number[][]} cells
 */
export function spotlight(discs, cells) {
  const lit = cells.map(String);
  for (const placed of discs.querySelectorAll('[data-cell]')) {
    placed.classList.toggle('dim', lit.length > 0 && !lit.includes(placed.getAttribute('data-cell') ?? ''));
  }
}

/**
 * A ring on each disc of the winning runs.
 * @param {Wire.GameResult['lines']} lines
 */
export const winMarks = (lines) =>
  [...new Map(lines.flat().map((cell) => [String(cell), cell])).values()].map(([column, row], index) => {
    const mark = slot('won', { column, row });
    mark.style.setProperty('--order', String(index));
    return mark;
  });

/**
 * Bars that join those rings, so that a diagonal reads as one line.
 * @param {Wire.GameResult['lines']} lines
 * @param {Wire.Board} size
 */
export function winLinks(lines, { columns, rows } = CLASSIC) {
  const ordered = lines.map((line) => [...line].sort((a, b) => a[0] - b[0] || a[1] - b[1]));
  const bars = ordered.flatMap((line) =>
    line.slice(1).map(([column, row], index) => {
      const [across, down] = [line[index][0] - column, row - line[index][1]];
      // From the edge of one ring to the edge of the next.
      const skip = 43 / Math.hypot(across, down);
      const length = 100 - 2 * skip;
      return `M${column * 100 - 50 + across * skip} ${(rows - row) * 100 + 50 + down * skip}l${across * length} ${down * length}`;
    }),
  );
  return svg(
    'svg',
    { class: 'links', viewBox: `0 0 ${columns * 100} ${rows * 100}` },
    svg('path', { d: bars.join('') }),
  );
}

/**
 * A still board, for lists and diagrams.
 * @param {{ moves: string, starter: Wire.Seat, given?: number, board?: Wire.Board }} game
 * @param {number[][]} lit
 * @param {HTMLElement[]} marks
 */
export function figure({ moves, starter, given = 0, board }, lit = [], marks = []) {
  const frame = createFrame(board);
  frame.element.classList.add('figure');
  const discs = cellsOf(moves, starter).map(placedDisc);
  for (const placed of discs.slice(0, given)) placed.classList.add('given');
  frame.discs.append(...discs);
  frame.marks.append(...marks);
  spotlight(frame.discs, lit);
  return frame.element;
}

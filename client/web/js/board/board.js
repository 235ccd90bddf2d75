/** The board that is played on: it draws what it is told, and reports where the person aims and drops. */
import { t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { clack } from '../ui/sound.js';
import { cellsOf, CLASSIC, columnsOf, height, nameOf } from './cells.js';
import { createFrame, placedDisc, sizeStyle, slot, spotlight, winLinks, winMarks } from './frame.js';
import { fall, remove } from './motion.js';
import { followFinger } from './slide.js';

/** @import { Cell } from './cells.js' */

/** Two taps closer than this are one double tap, even where one person plays both sides. */
const DOUBLE_TAP_MS = 170;

export class Board {
  /** The column that the person's waiting disc is over. */
  aim = 4;
  size = CLASSIC;
  /** Resolves when the last disc has come to rest. */
  settled = Promise.resolve();
  /** @type {{ moves: string, starter: Wire.Seat }} What it shows now. */
  position = { moves: '', starter: 1 };
  /** The strip above the columns, for a screen's own use. */
  lane = h('div', 'lane');

  #frame = createFrame();
  #waiting = slot('waiting', { column: 4, row: 7 });
  #landing = slot('landing', { column: 4, row: 1 });
  #marks = h('div');
  #next = h('div');
  #table = h('table');
  /** In a toolbar, screen readers pass the keys on. Elsewhere they keep digits and letters for themselves. */
  #columns = h('div', { class: 'columns', role: 'toolbar', 'aria-label': t.columns });
  /** @type {HTMLElement[]} */
  #buttons = [];
  #listener;
  /** @type {{ cell: Cell, element: HTMLElement }[]} */
  #placed = [];
  /** @type {string | null} */
  #moves = null;
  #playable = false;
  #lastClick = { column: 0, at: 0 };

  /** @param {{ drop: (column: number) => void, repeats?: boolean }} listener */
  constructor(listener) {
    /** Whether a second tap on a column is a second disc, as where one person plays both sides. */
    this.repeats = Boolean(listener.repeats);
    this.#listener = listener;
    followFinger(this.#columns, this);
    this.#frame.discs.append(this.#waiting, this.#landing);
    this.#frame.marks.append(this.#marks, this.#next);
    this.element = h(
      'div',
      'board',
      this.#frame.element,
      this.#columns,
      this.lane,
      h('div', 'unseen', this.#table),
    );
    this.#makeColumns();
    this.offer(null);
  }

  /**
   * Becomes an empty board of another size. It does nothing if it has that size already.
   * @param {Wire.Board} size
   */
  resize(size) {
    if (nameOf(size) === nameOf(this.size)) return;
    this.size = size;
    for (const [name, value] of Object.entries(sizeStyle(size)))
      for (const { style } of [this.element, this.#frame.element]) style.setProperty(name, String(value));
    this.#frame.redrawFace(size);
    for (const { element } of this.#placed.splice(0)) element.remove();
    this.#moves = null;
    this.aim = Math.ceil(size.columns / 2);
    this.#makeColumns();
    this.#showAim();
  }

  #makeColumns() {
    this.#buttons = columnsOf(this.size).map((column) =>
      h('button', {
        class: 'column',
        type: 'button',
        onclick: (/** @type {MouseEvent} */ event) => this.#clicked(column, event),
        onfocus: () => this.aimAt(column),
      }),
    );
    fill(this.#columns, this.#buttons);
    fill(this.#table, emptyTable(this.size));
    this.#describe([], []);
  }

  /**
   * Shows a position. If it has one more disc than before, that disc falls. Discs that have gone are taken off.
   * @param {string} moves
   * @param {Wire.Seat} starter
   * @param {Wire.GameResult['lines']} lines
   * @param {number} given How many of the discs stood there at the start, which are marked.
   */
  show(moves, starter, lines = [], given = 0) {
    this.position = { moves, starter };
    const cells = cellsOf(moves, starter);
    let kept = 0;
    while (kept < cells.length && JSON.stringify(cells[kept]) === JSON.stringify(this.#placed[kept]?.cell))
      kept++;
    const gone = this.#placed.splice(kept);
    for (const { element, cell } of gone)
      remove(element, cell, kept || gone.length < 3 ? 'lift' : 'release', this.size.rows);

    const added = cells.slice(kept).map((cell) => ({ cell, element: placedDisc(cell) }));
    this.#placed.push(...added);
    this.#frame.discs.append(...added.map(({ element }) => element));
    this.#placed.forEach(({ element }, ply) => element.classList.toggle('given', ply < given));
    const falls = added.length === 1 && this.#moves !== null;
    if (falls) {
      const { impactMs, settled } = fall(added[0].element, added[0].cell.row, this.size.rows);
      this.settled = settled;
      clack(added[0].cell.row, impactMs);
    }

    this.element.dataset.moves = this.#moves = moves;
    spotlight(this.#frame.discs, lines.flat());
    const last = cells.length > given && cells.at(-1);
    redraw(this.#marks, [moves, lines, given], () =>
      lines.length ? [winLinks(lines, this.size), winMarks(lines)] : last && slot('last', last),
    );
    this.#describe(cells, lines.flat(), given);
    this.#showAim();
  }

  /**
   * Hangs a waiting disc above the board.
   * @param {Wire.Seat | null} seat Null for none.
   * @param {number} [rivalColumn] Where it hangs when it is someone else's, and the person cannot drop.
   */
  offer(seat, rivalColumn) {
    this.#playable = seat !== null && !rivalColumn;
    this.element.dataset.playable = String(this.#playable);
    this.#waiting.style.setProperty('--column', String(rivalColumn ?? this.aim));
    redraw(this.#waiting, [seat, this.#moves], () => seat && disc(seat));
    redraw(this.#landing, seat, () => seat && disc(seat));
    this.#showAim();
  }

  /**
   * Outlines the disc that was played next, in a replay.
   * @param {Cell | null} cell
   */
  point(cell) {
    fill(this.#next, cell && slot('next', cell, disc(cell.seat)));
  }

  /** @param {number} column Stops at the edges. */
  aimAt(column) {
    const aim = Math.min(this.size.columns, Math.max(1, column));
    if (aim === this.aim) return;
    this.aim = aim;
    this.#showAim();
    if (this.#columns.contains(document.activeElement)) this.focus();
  }

  focus() {
    this.#buttons[this.aim - 1].focus({ preventScroll: true });
  }

  /** The rows that hold a disc, from the bottom, in words. */
  readRows() {
    const { moves } = this.position;
    const top = Math.max(...columnsOf(this.size).map((column) => height(moves, column)));
    const rows = [...this.#table.tBodies[0].rows].reverse().slice(0, top);
    const read = rows.map(({ cells }) => [...cells].map((cell) => cell.textContent));
    return read.map(([row, ...cells]) => `${row}: ${cells.join('; ')}.`).join(' ') || t.emptyBoard;
  }

  /** @param {number} column */
  drop(column) {
    this.aimAt(column);
    this.#listener.drop(column);
  }

  /** @param {number} column @param {MouseEvent} event */
  #clicked(column, { detail, timeStamp: at }) {
    // A double click drops one disc, however fast the reply comes.
    const last = this.#lastClick;
    const doubled = detail > 1 && column === last.column && (!this.repeats || at - last.at < DOUBLE_TAP_MS);
    this.#lastClick = { column, at };
    if (!doubled) this.drop(column);
  }

  #showAim() {
    const moves = this.#moves ?? '';
    const row = height(moves, this.aim) + 1;
    if (this.#playable) this.#waiting.style.setProperty('--column', String(this.aim));
    this.#landing.style.setProperty('--column', String(this.aim));
    this.#landing.style.setProperty('--row', String(row));
    this.#landing.hidden = !this.#playable || row > this.size.rows;
    this.#buttons.forEach((button, index) => {
      button.tabIndex = index + 1 === this.aim ? 0 : -1;
      button.setAttribute(
        'aria-disabled',
        String(!this.#playable || height(moves, index + 1) === this.size.rows),
      );
    });
  }

  /**
   * Writes the position for screen readers: each column on its button, and each cell in a table.
   * @param {Cell[]} cells
   * @param {number[][]} winning
   * @param {number} given
   */
  #describe(cells, winning, given = 0) {
    const { columns, rows } = this.size;
    const stacks = columnsOf(this.size).map((column) => cells.filter((cell) => cell.column === column));
    stacks.forEach((stack, index) => {
      const label = t.columnHolds(
        index + 1,
        stack.map(({ seat }) => t.disc[seat]),
        stack.length === rows,
      );
      this.#buttons[index].setAttribute('aria-label', label);
    });
    /** @param {Cell | undefined} cell */
    const read = (cell) => {
      if (!cell) return t.emptyCell;
      const won = winning.some(([column, row]) => column === cell.column && row === cell.row);
      const note = cells.indexOf(cell) < given ? t.givenDisc : cell === cells.at(-1) && t.lastMove;
      return [t.disc[cell.seat], won && t.winningDisc, note].filter(Boolean).join(', ');
    };
    // The cells stay the same elements, so that a reader keeps its place when a disc lands.
    this.#table.querySelectorAll('tbody td').forEach((td, index) => {
      const text = read(stacks[index % columns][rows - 1 - Math.floor(index / columns)]);
      if (td.textContent !== text) td.textContent = text;
    });
  }
}

/** @param {Wire.Board} size */
function emptyTable(size) {
  const rows = Array.from({ length: size.rows }, (_, index) =>
    h(
      'tr',
      '',
      h('th', { scope: 'row' }, t.rowNumber(size.rows - index)),
      columnsOf(size).map(() => h('td')),
    ),
  );
  const titles = columnsOf(size).map((column) => h('th', { scope: 'col' }, t.columnNumber(column)));
  return [h('caption', '', t.board), h('thead', '', h('tr', '', h('td'), titles)), h('tbody', '', rows)];
}

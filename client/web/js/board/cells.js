/** Where the discs of a move string lie. The server alone decides results. */

/** The board of the levels, the puzzles and the lessons, and the default wherever no other is named. */
export const CLASSIC = { columns: 7, rows: 6 };

/** @param {Wire.Board} size */
export const columnsOf = ({ columns }) => Array.from({ length: columns }, (_, index) => index + 1);

export const COLUMNS = columnsOf(CLASSIC);
export const ROWS = CLASSIC.rows;

/** A board as requests and links name it, such as `8x7`. */
export const nameOf = ({ columns, rows } = CLASSIC) => `${columns}x${rows}`;

/** @param {string} [name] @returns {Wire.Board} */
export function sizeOf(name = '7x6') {
  const [columns, rows] = name.split('x').map(Number);
  return { columns, rows };
}

/** The end of a query that names a board. The classic one needs none. */
export const boardQuery = (size = CLASSIC) => (nameOf(size) === '7x6' ? '' : `&board=${nameOf(size)}`);

/** @typedef {{ column: number, row: number, seat: Wire.Seat }} Cell */

/** @param {Wire.Seat} seat @returns {Wire.Seat} */
export const other = (seat) => (seat === 1 ? 2 : 1);

/** @param {Wire.Seat} starter @param {number} ply */
export const seatAt = (starter, ply) => (ply % 2 ? other(starter) : starter);

/** @param {string} moves @param {number} column */
export const height = (moves, column) => moves.split(String(column)).length - 1;

/**
 * @param {string} moves
 * @param {Wire.Seat} starter
 * @returns {Cell[]}
 */
export const cellsOf = (moves, starter) =>
  [...moves].map((digit, ply) => ({
    column: Number(digit),
    row: height(moves.slice(0, ply + 1), Number(digit)),
    seat: seatAt(starter, ply),
  }));

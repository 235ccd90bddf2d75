/** Where the discs of a move string lie. The server alone decides results. */

export const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
export const ROWS = 6;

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

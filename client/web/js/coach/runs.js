/** Finding a four without the server, for a lesson or a pasted study. */
import { cellsOf } from '../board/cells.js';

// prettier-ignore
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/**
 * The runs of four or more through the last disc.
 * @param {string} moves
 */
export function runsOf(moves) {
  const cells = cellsOf(moves, 1);
  const last = cells[cells.length - 1];
  /** @param {number} across @param {number} up @param {number} far @returns {[number, number][]} */
  const ray = (across, up, far = 1) => {
    const [column, row] = [last.column + across * far, last.row + up * far];
    const own = cells.some((cell) => cell.column === column && cell.row === row && cell.seat === last.seat);
    return own ? [[column, row], ...ray(across, up, far + 1)] : [];
  };
  const runs = DIRECTIONS.map(([across, up]) => [...ray(-across, -up).reverse(), ...ray(across, up, 0)]);
  return runs.filter((run) => run.length >= 4);
}

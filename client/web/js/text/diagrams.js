/**
 * The help's diagrams. Seat 1 starts each, and is to move. A test checks every claim against the solver.
 *
 * @typedef {object} Diagram
 * @property {string} moves
 * @property {{ seat: Wire.Seat, cell: number[], discs: number[][] }[]} threats Cells are `[column, row]`.
 * @property {{ cell: number[], good: boolean }} [play] The move that the caption speaks of.
 */

/** @type {Record<'odd' | 'even' | 'stacked' | 'poisoned', Diagram>} */
export const DIAGRAMS = {
  odd: {
    moves: '643235156453425253252416614642633111',
    threats: [
      {
        seat: 1,
        cell: [7, 3],
        discs: [
          [4, 6],
          [5, 5],
          [6, 4],
        ],
      },
      {
        seat: 2,
        cell: [7, 4],
        discs: [
          [4, 1],
          [5, 2],
          [6, 3],
        ],
      },
    ],
  },
  even: {
    moves: '644133651461565554343533116146222222',
    threats: [
      {
        seat: 1,
        cell: [7, 2],
        discs: [
          [4, 2],
          [5, 2],
          [6, 2],
        ],
      },
      {
        seat: 2,
        cell: [7, 4],
        discs: [
          [4, 4],
          [5, 4],
          [6, 4],
        ],
      },
    ],
  },
  stacked: {
    moves: '3645433245225453',
    threats: [
      {
        seat: 1,
        cell: [6, 3],
        discs: [
          [3, 3],
          [4, 3],
          [5, 3],
        ],
      },
      {
        seat: 1,
        cell: [6, 4],
        discs: [
          [3, 1],
          [4, 2],
          [5, 3],
        ],
      },
    ],
    play: { cell: [6, 2], good: true },
  },
  poisoned: {
    moves: '6232245343544552',
    threats: [
      {
        seat: 2,
        cell: [6, 3],
        discs: [
          [3, 3],
          [4, 3],
          [5, 3],
        ],
      },
    ],
    play: { cell: [6, 2], good: false },
  },
};

import { translated } from '../text/feature.js';

/**
 * The names of the side that wins and of the side that loses, and the first threat's cell.
 * @typedef {{ winner: string, loser: string, column: number, row: number }} Ending
 */

// Each of a plan's three sentences says before its first comma how sure it is. The card shows that in bold.
export const es = {
  title: 'El plan',
  /** @param {string} winner @param {number} discs @param {string} instead */
  allowed: (winner, discs, instead) =>
    `Ante cualquier defensa, las ${winner} ganan ahora en ${discs} turnos o menos; ${instead}.`,
  /** @param {string} columns @param {string} side */
  wouldWin: (columns, side) => `con la columna ${columns} ganaban las ${side}`,
  /** @param {string} columns */
  wouldDraw: (columns) => `con la columna ${columns} se empataba`,
  /** @param {string} winner @param {number} discs @param {string} column @param {string} others */
  missed: (winner, discs, column, others) =>
    `Ante cualquier defensa, las ${winner} ganaban en ${discs} turnos o menos con la columna ${column}${others && ` (también valía la ${others})`}; esta jugada solo empata.`,
  /** @param {string} winner @param {string} moves @param {string} ending */
  bestLine: (winner, moves, ending) =>
    `En la mejor línea, las ${winner} ${moves && `deben encontrar ${moves}, y `}ganan ${ending}.`,
  /** @param {number} number @param {string} column */
  move: (number, column) => `la jugada ${number} (columna ${column})`,
  /** @param {number} n */
  more: (n) => `${n} más`,
  /** @param {string} cells */
  doubleThreat: (cells) => `con dos amenazas a la vez (${cells}): solo se puede tapar una`,
  /** @param {Ending} it */
  stacked: (it) =>
    `con amenazas apiladas en la columna ${it.column}: tapar la fila ${it.row} les regala la ${it.row + 1}`,
  /** @param {Ending} it @param {boolean} started Whether the winner went first. */
  ownRow: (it, started) =>
    `con su amenaza de la columna ${it.column}, fila ${it.row}: al llenarse las columnas de dos en dos, las filas ${it.row % 2 ? 'impares' : 'pares'} le tocan a quien ${started ? '' : 'no '}empezó`,
  /** @param {Ending} it */
  otherRow: (it) =>
    `con su amenaza de la columna ${it.column}, fila ${it.row}: las filas ${it.row % 2 ? 'impares' : 'pares'} suelen ser de las ${it.loser}, pero aquí se les acaban las jugadas seguras`,
  /** @param {number} number @param {number} column */
  followUp: (number, column) =>
    `Desde la jugada ${number} de esa línea, una regla gana a cualquier defensa: jugar en la columna ${column} y luego hacer cuatro, tapar o, si no, responder a cada ficha en su columna (si se llena, en una con un número impar de huecos).`,
  /** @param {number} number @param {string} column */
  onlyMove: (number, column) => `Jugada ${number}: solo se gana con la columna ${column}.`,
  tryDefences: 'Probar cualquier defensa',
};

/** @type {typeof es} */
export const en = {
  title: 'The plan',
  allowed: (winner, discs, instead) =>
    `Against every defence, ${winner} now wins within ${discs} turns; ${instead}.`,
  wouldWin: (columns, side) => `column ${columns} would have won for ${side}`,
  wouldDraw: (columns) => `column ${columns} would have drawn`,
  missed: (winner, discs, column, others) =>
    `Against every defence, ${winner} could have won within ${discs} turns with column ${column}${others && ` (column ${others} also won)`}; this move only draws.`,
  bestLine: (winner, moves, ending) =>
    `On the best line, ${winner} ${moves && `has to find ${moves}, and `}wins ${ending}.`,
  move: (number, column) => `move ${number} (column ${column})`,
  more: (n) => `${n} more`,
  doubleThreat: (cells) => `with two threats at once (${cells}): only one can be blocked`,
  stacked: (it) =>
    `with stacked threats in column ${it.column}: blocking row ${it.row} hands over row ${it.row + 1}`,
  ownRow: (it, started) =>
    `with its threat in column ${it.column}, row ${it.row}: as the columns fill in pairs, ${it.row % 2 ? 'odd' : 'even'} rows fall to the side that went ${started ? 'first' : 'second'}`,
  otherRow: (it) =>
    `with its threat in column ${it.column}, row ${it.row}: ${it.row % 2 ? 'odd' : 'even'} rows tend to fall to ${it.loser}, but here ${it.loser} runs out of safe moves`,
  followUp: (number, column) =>
    `From move ${number} of that line, one rule beats every defence: play column ${column}, then make four, block, or else answer each disc in its own column (if that is full, in one with an odd number of free cells).`,
  onlyMove: (number, column) => `Move ${number}: only column ${column} keeps the win.`,
  tryDefences: 'Try any defence',
};

export const words = translated(es, en);

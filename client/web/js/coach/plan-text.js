import { translated } from '../text/feature.js';

export const es = {
  title: 'El plan',
  /** @param {number} discs */
  allowed: (discs) => `Ahora el rival gana en ${discs} como mucho, ante cualquier defensa.`,
  /** @param {number} column @param {number} discs */
  missed: (column, discs) => `La columna ${column} ganaba en ${discs} como mucho, ante cualquier defensa.`,
  /** @param {string} columns @param {boolean} win */
  kept: (columns, win) => `${win ? 'Se ganaba' : 'Se empataba'} con la columna ${columns}.`,
  certain: 'Pase lo que pase',
  bestLine: 'En la mejor línea',
  /** @type {Record<string, (side: string, facts: import('./text.js').Facts) => string>} */
  endings: {
    double_threat: (side, it) =>
      `Las ${side} acaban amenazando a la vez las columnas ${it.columns}, y solo se tapa una.`,
    stacked_threats: (side, it) =>
      `Las ${side} apilan amenazas en la columna ${it.column}, filas ${it.row} y ${it.row + 1}: una es par y la otra impar, así que una será suya.`,
    zugzwang: (side, it) =>
      `Las ${side} amenazan la columna ${it.column}, fila ${it.row}, y el otro bando acaba teniendo que jugar debajo.`,
  },
  /** @param {boolean} odd */
  ownRow: (odd) =>
    `Es una fila ${odd ? 'impar' : 'par'}, y al llenarse las columnas de dos en dos esas son de quien ${odd ? '' : 'no '}empezó.`,
  /** @param {boolean} odd */
  otherRow: (odd) =>
    `Las filas ${odd ? 'impares' : 'pares'} suelen ser del otro bando, pero aquí se queda antes sin jugadas seguras.`,
  /** @param {number} number @param {string} column */
  move: (number, column) => `la ${number} (columna ${column})`,
  /** @param {number} n */
  more: (n) => `${n} más`,
  /** @param {string} moves */
  onlyMoves: (moves) => `Jugadas únicas para ganar, aparte de tapar: ${moves}.`,
  /** @param {string} side @param {number} number */
  followUp: (side, number) =>
    `Tras la jugada ${number} de esa línea, las ${side} ganan ante cualquier defensa respondiendo a cada ficha en su misma columna, hasta poder hacer cuatro.`,
  tryDefences: 'Probar cualquier defensa',
};

/** @type {typeof es} */
export const en = {
  title: 'The plan',
  allowed: (discs) => `Now the opponent wins within ${discs}, against every defence.`,
  missed: (column, discs) => `Column ${column} would have won within ${discs}, against every defence.`,
  kept: (columns, win) => `Column ${columns} kept the ${win ? 'win' : 'draw'}.`,
  certain: 'Whatever happens',
  bestLine: 'On the best line',
  endings: {
    double_threat: (side, it) =>
      `${side} ends by threatening columns ${it.columns} at once, and only one can be blocked.`,
    stacked_threats: (side, it) =>
      `${side} stacks threats in column ${it.column}, on rows ${it.row} and ${it.row + 1}: one is odd and one even, so one of them falls to ${side}.`,
    zugzwang: (side, it) =>
      `${side} threatens column ${it.column}, row ${it.row}, and in the end the other side has to play under it.`,
  },
  ownRow: (odd) =>
    `It is an ${odd ? 'odd' : 'even'} row, and as columns fill in pairs those fall to the side that went ${odd ? 'first' : 'second'}.`,
  otherRow: (odd) =>
    `${odd ? 'Odd' : 'Even'} rows usually fall to the other side, but here it runs out of safe moves first.`,
  move: (number, column) => `move ${number} (column ${column})`,
  more: (n) => `${n} more`,
  onlyMoves: (moves) => `Blocks aside, the win has only one move at ${moves}.`,
  followUp: (side, number) =>
    `After move ${number} of that line, ${side} beats every defence by answering each disc in its own column until it can make four.`,
  tryDefences: 'Try any defence',
};

export const words = translated(es, en);

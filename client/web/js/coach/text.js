/** What the coach says of a move, on every screen of its own. */
import { translated } from '../text/feature.js';

/**
 * What a sentence about a reason may name.
 * @typedef {object} Facts
 * @property {number} column That of the first threat.
 * @property {number} row Its row.
 * @property {string} columns Those of all the threats, as a list.
 * @property {number} better The column that was best.
 * @property {number} discs How many the win takes.
 */

/** @typedef {Record<string, (facts: Facts) => string>} Sentences */

export const es = {
  mistakes: {
    missed_four: 'cuatro sin rematar',
    missed_block: 'amenaza sin tapar',
    opened_door: 'puerta abierta',
    allowed_double_threat: 'doble amenaza permitida',
    allowed_stacked_threats: 'amenazas apiladas permitidas',
    allowed_zugzwang: 'sin columnas seguras',
    missed_double_threat: 'doble amenaza no vista',
    missed_stacked_threats: 'amenazas apiladas no vistas',
    missed_zugzwang: 'esperar ganaba',
    deep: 'error difícil de ver',
  },
  themes: {
    missed_four: 'Remata el cuatro',
    missed_block: 'Tapa la amenaza',
    opened_door: 'No abras la puerta',
    allowed_double_threat: 'Evita la doble amenaza',
    allowed_stacked_threats: 'Evita las amenazas apiladas',
    allowed_zugzwang: 'Guarda una columna segura',
    missed_double_threat: 'Crea una doble amenaza',
    missed_stacked_threats: 'Apila dos amenazas',
    missed_zugzwang: 'Deja al rival sin columnas',
  },
  /** @type {Sentences} */
  reasons: {
    missed_four: (it) => `La columna ${it.column} hacía cuatro en raya ya mismo.`,
    missed_block: (it) =>
      `El rival tenía el cuatro listo en la columna ${it.column}, y esta jugada no lo tapa.`,
    opened_door: (it) =>
      `Esta ficha deja libre la casilla de encima, donde el rival hace cuatro: columna ${it.column}, fila ${it.row}.`,
    allowed_double_threat: (it) =>
      `Ahora el rival gana en ${it.discs}: amenaza a la vez las columnas ${it.columns}, y solo se tapa una.`,
    allowed_stacked_threats: (it) =>
      `Ahora el rival gana en ${it.discs} apilando amenazas en la columna ${it.column}: tapar la fila ${it.row} abre la ${it.row + 1}.`,
    allowed_zugzwang: (it) =>
      `Se acaban las columnas seguras, y el rival gana con su amenaza en fila ${it.row % 2 ? 'impar' : 'par'}: columna ${it.column}, fila ${it.row}.`,
    missed_double_threat: (it) =>
      `La columna ${it.better} ganaba en ${it.discs}, amenazando a la vez las columnas ${it.columns}.`,
    missed_stacked_threats: (it) =>
      `La columna ${it.better} ganaba en ${it.discs}, con amenazas apiladas en la columna ${it.column}, filas ${it.row} y ${it.row + 1}.`,
    missed_zugzwang: (it) =>
      `La columna ${it.better} dejaba al rival sin columnas seguras, y ganaba en fila ${it.row % 2 ? 'impar' : 'par'}: columna ${it.column}, fila ${it.row}.`,
    deep: (it) => `Cuesta verlo: se decide ${it.discs} turnos después. Lo mejor era la columna ${it.better}.`,
  },
  help: 'Ayuda',
  /** @param {string} topic */
  helpOn: (topic) => `Ayuda: ${topic}`,
  /** @param {string} cells */
  marked: (cells) => `Casillas marcadas: ${cells}.`,
  /** @param {number} column @param {number} row */
  cell: (column, row) => `columna ${column}, fila ${row}`,
  threats: 'Amenazas',
  noThreats: 'No hay amenazas en el tablero.',
  /** @param {string} name @param {string} cells */
  threatsOf: (name, cells) => `Amenazas de ${name}: ${cells}.`,
  hint: 'Pista',
  undo: 'Deshacer',
  tryAgain: 'Probar desde aquí',
  tryAgainHint: 'Juegas esta posición contra la máquina. No da puntos ni toca tus partidas guardadas.',
  moves: 'Jugadas',
  outcomes: {
    label: 'Resultado de cada columna para quien juega',
    win: 'Gana',
    loss: 'Pierde',
    draw: 'Empate',
    full: 'Llena',
    best: 'la mejor',
    /** @param {number} n */
    within: (n) => `en ${n}`,
  },
  errors: {
    no_such_puzzle: 'Ese problema no existe.',
    no_puzzle_left: 'No queda ningún problema de ese tipo.',
    bad_line: 'Esas jugadas no corresponden a este problema.',
    no_hints: 'En esta partida no hay pistas.',
  },
};

/** @type {typeof es} */
export const en = {
  mistakes: {
    missed_four: 'missed four',
    missed_block: 'missed block',
    opened_door: 'opened door',
    allowed_double_threat: 'double threat allowed',
    allowed_stacked_threats: 'stacked threats allowed',
    allowed_zugzwang: 'out of safe columns',
    missed_double_threat: 'double threat missed',
    missed_stacked_threats: 'stacked threats missed',
    missed_zugzwang: 'missed win by waiting',
    deep: 'hard-to-see mistake',
  },
  themes: {
    missed_four: 'Make four',
    missed_block: 'Block the threat',
    opened_door: 'Keep the door shut',
    allowed_double_threat: 'Stop a double threat',
    allowed_stacked_threats: 'Stop stacked threats',
    allowed_zugzwang: 'Keep a safe column',
    missed_double_threat: 'Make a double threat',
    missed_stacked_threats: 'Stack two threats',
    missed_zugzwang: 'Leave them no safe column',
  },
  reasons: {
    missed_four: (it) => `Column ${it.column} would have made four at once.`,
    missed_block: (it) =>
      `The opponent had four ready in column ${it.column}, and this move does not block it.`,
    opened_door: (it) =>
      `This disc opens the cell above it, where the opponent makes four: column ${it.column}, row ${it.row}.`,
    allowed_double_threat: (it) =>
      `Now the opponent wins in ${it.discs}, by threatening columns ${it.columns} at once: only one can be blocked.`,
    allowed_stacked_threats: (it) =>
      `Now the opponent wins in ${it.discs}, by stacking threats in column ${it.column}: blocking row ${it.row} opens row ${it.row + 1}.`,
    allowed_zugzwang: (it) =>
      `The safe columns now run out, and the opponent wins with a threat on an ${it.row % 2 ? 'odd' : 'even'} row: column ${it.column}, row ${it.row}.`,
    missed_double_threat: (it) =>
      `Column ${it.better} would have won in ${it.discs}, by threatening columns ${it.columns} at once.`,
    missed_stacked_threats: (it) =>
      `Column ${it.better} would have won in ${it.discs}, by stacking threats in column ${it.column}, on rows ${it.row} and ${it.row + 1}.`,
    missed_zugzwang: (it) =>
      `Column ${it.better} would have left the opponent no safe column, and won on an ${it.row % 2 ? 'odd' : 'even'} row: column ${it.column}, row ${it.row}.`,
    deep: (it) => `It is hard to see: it is settled ${it.discs} turns later. Column ${it.better} was best.`,
  },
  help: 'Help',
  helpOn: (topic) => `Help: ${topic}`,
  marked: (cells) => `Marked cells: ${cells}.`,
  cell: (column, row) => `column ${column}, row ${row}`,
  threats: 'Threats',
  noThreats: 'There are no threats on the board.',
  threatsOf: (name, cells) => `${name} threatens ${cells}.`,
  hint: 'Hint',
  undo: 'Undo',
  tryAgain: 'Try from here',
  tryAgainHint:
    'You play this position against the machine. It is not scored, and your saved games stay as they are.',
  moves: 'Moves',
  outcomes: {
    label: 'Each column’s outcome for the side to move',
    win: 'Wins',
    loss: 'Loses',
    draw: 'Draw',
    full: 'Full',
    best: 'best',
    within: (n) => `in ${n}`,
  },
  errors: {
    no_such_puzzle: 'There is no such puzzle.',
    no_puzzle_left: 'No puzzle of that kind is left.',
    bad_line: 'Those moves do not belong to this puzzle.',
    no_hints: 'This game has no hints.',
  },
};

export const words = translated(es, en);

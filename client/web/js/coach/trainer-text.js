import { translated } from '../text/feature.js';

export const es = {
  title: 'Aperturas',
  about:
    'Conserva el resultado ante defensas variadas. Si se te escapa, verás por qué, y esa posición volverá más adelante.',
  firstWin: 'Empieza y gana',
  /** @param {string} column */
  punish: (column) => `Gana a quien empieza en la ${column}`,
  /** @param {string} column */
  hold: (column) => `Empata con quien empieza en la ${column}`,
  /** @param {string} own @param {string} defence */
  branch: (own, defence) => `Tú la ${own}, el rival la ${defence}`,
  untried: 'Sin probar',
  /** @param {number} known @param {number} all */
  knownOf: (known, all) => `Posiciones que sabes: ${known} de ${all}`,
  map: 'Mapa',
  /** @param {string} name */
  mapOf: (name) => `Mapa: ${name}`,
  noBranches: 'Aún no has pasado de aquí.',
  train: 'Practicar desde aquí',
  up: 'Atrás',
  /** @param {number} n */
  due: (n) => `Repasar posiciones (${n})`,
  nextDue: 'Siguiente repaso',
  yourMove: 'Te toca',
  keepIt: 'Busca una jugada que conserve el resultado.',
  checking: 'Comprobando…',
  /** @param {number} column */
  goOn: (column) => `Bien. El rival responde en la columna ${column}.`,
  /** @param {number} column */
  lighter: (column) => `La que enseño aquí es la ${column}.`,
  /** @param {boolean} win */
  slipped: (win) => `Se escapa ${win ? 'la victoria' : 'el empate'}`,
  /** @param {number} column */
  learn: (column) => `Juega la ${column}.`,
  /** @param {string} when */
  comesBack: (when) => `Esta posición volverá: ${when}.`,
  won: '¡Línea ganada!',
  drawn: '¡Empate asegurado!',
  finishedText: 'La próxima vez, el rival probará otra defensa.',
  another: 'Otra línea',
  noLine: 'Esa línea no es del entrenador',
  noLineText: 'La dirección no lleva a ninguna posición que enseñe. Elige una apertura.',
};

/** @type {typeof es} */
export const en = {
  title: 'Opening trainer',
  about:
    'Keep the result against varied defences. If it slips, you see why, and that position comes back later.',
  firstWin: 'Start and win',
  punish: (column) => `Beat a start in column ${column}`,
  hold: (column) => `Draw against a start in column ${column}`,
  branch: (own, defence) => `You ${own}, the opponent ${defence}`,
  untried: 'Not tried yet',
  knownOf: (known, all) => `Positions known: ${known} of ${all}`,
  map: 'Map',
  mapOf: (name) => `Map: ${name}`,
  noBranches: 'You have not gone past here yet.',
  train: 'Train from here',
  up: 'Back',
  due: (n) => `Go over positions (${n})`,
  nextDue: 'Next to go over',
  yourMove: 'Your move',
  keepIt: 'Find a move that keeps the result.',
  checking: 'Checking…',
  goOn: (column) => `Good. The opponent answers in column ${column}.`,
  lighter: (column) => `The move I teach there is column ${column}.`,
  slipped: (win) => `That lets the ${win ? 'win' : 'draw'} slip`,
  learn: (column) => `Play ${column}.`,
  comesBack: (when) => `This position comes back: ${when}.`,
  won: 'Line won!',
  drawn: 'Draw held!',
  finishedText: 'Next time, the opponent will try another defence.',
  another: 'Another line',
  noLine: 'That is not one of the trainer’s lines',
  noLineText: 'The address does not lead to a position that it teaches. Choose an opening.',
};

export const words = translated(es, en);

import { translated } from '../text/feature.js';

export const es = {
  title: 'Entrenar',
  gentleOffer: '¿Quieres un rival más fácil?',
  gentle: '¡Sí, vamos!',
  about: 'Un rival que falla como una persona. No da puntos, y puedes deshacer y pedir pistas.',
  strength: 'Fuerza',
  adapts: 'A mi medida',
  adaptsText:
    '«A mi medida» sube cuando ganas sin deshacer ni pistas, y baja cuando pierdes. La fuerza 10 juega como Difícil.',
  first: 'Quién empieza',
  firsts: { me: 'Yo', rival: 'Mi rival', random: 'Al azar' },
  whenChanges: 'La fuerza cambia al momento. Quién empieza, si ya has jugado, desde la próxima partida.',
  thinking: 'Buscando una pista…',
  /** @param {number} column */
  play: (column) => `Juega en la columna ${column}.`,
  /** @type {import('./text.js').Sentences} */
  hints: {
    four: () => 'Hace cuatro en raya.',
    block: () => 'Tapa el cuatro que el rival tiene listo.',
    double_threat: (it) => `Gana en ${it.discs}, amenazando a la vez las columnas ${it.columns}.`,
    stacked_threats: (it) => `Gana en ${it.discs}, con amenazas apiladas en la columna ${it.column}.`,
    zugzwang: (it) =>
      `El rival se quedará sin columnas seguras, y ganas en la columna ${it.column}, fila ${it.row}.`,
  },
  /** @param {number} column @param {string} mistake */
  avoids: (column, mistake) => `La columna ${column}, en cambio, sería un error: ${mistake}.`,
  /** @param {string} outcome */
  deep: (outcome) => `Cuesta ver por qué. Si nadie falla: ${outcome}.`,
  hopeless: 'Aquí todas las jugadas pierden enseguida. Deshaz, y prueba otra cosa.',
};

/** @type {typeof es} */
export const en = {
  title: 'Sparring',
  gentleOffer: 'Want an easier game?',
  gentle: 'Yes, please!',
  about:
    'An opponent who makes mistakes, as people do. It is not scored, and you can undo and ask for hints.',
  strength: 'Strength',
  adapts: 'Match me',
  adaptsText:
    '“Match me” goes up when you win without undo or hints, and down when you lose. Strength 10 plays as Hard does.',
  first: 'Who starts',
  firsts: { me: 'I do', rival: 'They do', random: 'At random' },
  whenChanges:
    'The strength changes at once. Who starts changes from the next game, if you have already moved.',
  thinking: 'Looking for a hint…',
  play: (column) => `Play column ${column}.`,
  hints: {
    four: () => 'It makes four.',
    block: () => 'It blocks the four that the opponent has ready.',
    double_threat: (it) => `It wins in ${it.discs}, by threatening columns ${it.columns} at once.`,
    stacked_threats: (it) => `It wins in ${it.discs}, by stacking threats in column ${it.column}.`,
    zugzwang: (it) =>
      `The opponent will run out of safe columns, and you win in column ${it.column}, row ${it.row}.`,
  },
  avoids: (column, mistake) => `Column ${column}, by contrast, would be a mistake: ${mistake}.`,
  deep: (outcome) => `It is hard to see why. With best play: ${outcome}.`,
  hopeless: 'Every move loses at once here. Undo, and try something else.',
};

export const words = translated(es, en);

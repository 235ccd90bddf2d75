import { translated } from '../text/feature.js';

export const es = {
  title: 'Progreso',
  empty: 'Aún no hay nada que medir',
  emptyText: 'Juega unas partidas, y aquí verás tu precisión y qué errores repites.',
  counted:
    'Solo cuentan las partidas de 7 × 6. Quedan fuera las de práctica, las de una sola pantalla, las muy cortas y las jugadas con pistas.',
  practise: 'Qué practicar ahora',
  /** @param {string} mistake */
  practiseText: (mistake) => `Tu error más frecuente últimamente: ${mistake}.`,
  toTrainer: 'Practicar aperturas',
  nothingToPractise: 'No hay errores a la vista en tus últimas partidas.',
  /** @param {number} n */
  waiting: (n) => `Corrige tus errores (${n})`,
  accuracy: 'Precisión',
  /** @param {number} mean @param {number} games */
  accuracyText: (mean, games) =>
    games === 1
      ? `${mean}\u00a0% en tu única partida.`
      : `${mean}\u00a0% de media en tus últimas ${games} partidas. La línea sigue la media de cinco.`,
  mistakes: 'Errores, partida a partida',
  /** @param {number} n */
  times: (n) => (n === 1 ? '1 vez' : `${n} veces`),
  table: 'Ver como tabla',
  game: 'Partida',
  mistakesColumn: 'Errores',
  reviewing: 'Revisando tus últimas partidas…',
  /** @param {number} n */
  unreviewed: (n) => `Revisar más partidas (faltan ${n})`,
};

/** @type {typeof es} */
export const en = {
  title: 'Progress',
  empty: 'Nothing to measure yet',
  emptyText: 'Play a few games, and this will show your accuracy and the mistakes that you repeat.',
  counted:
    'Only games on 7 × 6 count. Practice, games on one screen, very short games and games with hints are left out.',
  practise: 'What to practise next',
  practiseText: (mistake) => `Your most frequent mistake lately: ${mistake}.`,
  toTrainer: 'Train openings',
  nothingToPractise: 'Your latest games have no clear mistakes.',
  waiting: (n) => `Put your mistakes right (${n})`,
  accuracy: 'Accuracy',
  accuracyText: (mean, games) =>
    games === 1
      ? `${mean}% in your one game.`
      : `${mean}% on average in your latest ${games} games. The line follows the average of five.`,
  mistakes: 'Mistakes, game by game',
  times: (n) => (n === 1 ? 'once' : `${n} times`),
  table: 'Show as a table',
  game: 'Game',
  mistakesColumn: 'Mistakes',
  reviewing: 'Reviewing your latest games…',
  unreviewed: (n) => `Review more games (${n} left)`,
};

export const words = translated(es, en);

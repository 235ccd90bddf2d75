import { translated } from '../text/feature.js';

export const es = {
  title: 'Problemas',
  tabs: { next: 'A tu nivel', daily: 'Del día', mine: 'De tus partidas' },
  /** @param {number} n */
  winIn: (n) => `Gana en ${n}`,
  /** @param {string} side @param {number} n */
  winText: (side, n) =>
    n === 1
      ? `Juegas con las ${side}. Haz cuatro en raya con esta ficha.`
      : `Juegas con las ${side}. Gana con ${n} fichas, se defienda como se defienda.`,
  save: 'Solo una jugada te salva',
  /** @param {string} side */
  saveText: (side) => `Juegas con las ${side}. Todas las demás pierden.`,
  better: 'Busca una jugada mejor',
  /** @param {string} side @param {string} mistake */
  betterText: (side, mistake) => `Aquí jugabas con las ${side}, y fallaste: ${mistake}.`,
  checking: 'Comprobando…',
  /** @param {number} column @param {number} left */
  goOn: (column, left) =>
    `Bien. El rival responde en la columna ${column}. Te ${left === 1 ? 'queda una ficha' : `quedan ${left} fichas`}.`,
  solved: '¡Resuelto!',
  failed: 'No es esa',
  /** @param {number} column @param {number} n */
  noWin: (column, n) => `Con la columna ${column} ya no ganas en ${n}.`,
  /** @param {number} column @param {number} n */
  losesIn: (column, n) => `Tras la columna ${column}, el rival gana en ${n}, como marcan los números.`,
  /** @param {number} column */
  noBetter: (column) => `La columna ${column} no lo arregla.`,
  /** @param {number} column */
  hintText: (column) => `Juega en la columna ${column}.`,
  solution: 'Solución',
  giveUp: '¿Ver la solución?',
  giveUpText: 'Cuenta como un fallo, y puede bajar tu nivel.',
  giveUpDaily: 'Cuenta como un fallo: puede bajar tu nivel, y el día de hoy no contará para tu racha.',
  showSolution: 'Verla',
  copied: 'Eso es',
  copiedText: 'Como acabas de ver la solución, no cuenta como resuelto.',
  /** @param {string} columns */
  solutionText: (columns) => `Columnas, en orden: ${columns}.`,
  retry: 'Reintentar',
  next: 'Siguiente',
  /** @param {string} change @param {number} rating */
  ratingNow: (change, rating) => `Tu nivel: ${rating} (${change}).`,
  /** @param {number} days */
  streakNow: (days) => `Racha: ${days} ${days === 1 ? 'día' : 'días'}.`,
  record: 'Tus problemas',
  stats: { rating: 'Nivel', solved: 'Resueltos', streak: 'Racha', best_streak: 'Mejor racha' },
  ratingRule: 'Cada problema cuenta una vez, al primer intento. Con pista, resolverlo no sube tu nivel.',
  dailyDone: 'Ya has resuelto el de hoy. A medianoche habrá otro.',
  share: 'Comparte este problema',
  link: 'Enlace al problema',
  /** @param {number} rating */
  difficulty: (rating) => `Dificultad: ${rating}`,
  seeGame: 'Ver la partida',
  themes: 'Por tema',
  reviewing: 'Revisando tus últimas partidas…',
  noneOfYours: 'No tienes errores pendientes',
  noneOfYoursText: 'Los errores de tus partidas vuelven aquí hasta que los resuelves.',
  troubles: {
    no_such_puzzle: { title: 'Ese problema no existe', text: 'Comprueba el enlace.' },
    no_puzzle_left: { title: 'Los has hecho todos', text: 'No queda ningún problema de ese tipo.' },
  },
};

/** @type {typeof es} */
export const en = {
  title: 'Puzzles',
  tabs: { next: 'At your level', daily: 'Daily', mine: 'From your games' },
  winIn: (n) => `Win in ${n}`,
  winText: (side, n) =>
    n === 1
      ? `You play ${side}. Make four with this disc.`
      : `You play ${side}. Win with ${n} discs, whatever the defence.`,
  save: 'Only one move saves you',
  saveText: (side) => `You play ${side}. Every other move loses.`,
  better: 'Find a better move',
  betterText: (side, mistake) => `You played ${side} here, and slipped: ${mistake}.`,
  checking: 'Checking…',
  goOn: (column, left) =>
    `Good. The opponent answers in column ${column}. You have ${left === 1 ? 'one disc' : `${left} discs`} left.`,
  solved: 'Solved!',
  failed: 'Not that one',
  noWin: (column, n) => `Column ${column} does not win in ${n}.`,
  losesIn: (column, n) => `After column ${column} the opponent wins in ${n}, as the numbers show.`,
  noBetter: (column) => `Column ${column} does not put it right.`,
  hintText: (column) => `Play column ${column}.`,
  solution: 'Solution',
  giveUp: 'See the solution?',
  giveUpText: 'It counts as a failure, and can lower your level.',
  giveUpDaily: 'It counts as a failure: it can lower your level, and today will not count for your streak.',
  showSolution: 'Show it',
  copied: 'That is it',
  copiedText: 'You have just seen the solution, so it does not count as solved.',
  solutionText: (columns) => `The columns, in order: ${columns}.`,
  retry: 'Try again',
  next: 'Next',
  ratingNow: (change, rating) => `Your level: ${rating} (${change}).`,
  streakNow: (days) => `Streak: ${days} ${days === 1 ? 'day' : 'days'}.`,
  record: 'Your puzzles',
  stats: { rating: 'Level', solved: 'Solved', streak: 'Streak', best_streak: 'Best streak' },
  ratingRule:
    'A puzzle counts once, at the first attempt. After a hint, solving it does not raise your level.',
  dailyDone: 'You have solved today’s. Another comes at midnight.',
  share: 'Share this puzzle',
  link: 'Link to the puzzle',
  difficulty: (rating) => `Difficulty: ${rating}`,
  seeGame: 'See the game',
  themes: 'By theme',
  reviewing: 'Reviewing your latest games…',
  noneOfYours: 'No mistakes are waiting',
  noneOfYoursText: 'The mistakes of your games come back here until you solve them.',
  troubles: {
    no_such_puzzle: { title: 'No such puzzle', text: 'Check the link.' },
    no_puzzle_left: { title: 'You have done them all', text: 'No puzzle of that kind is left.' },
  },
};

export const words = translated(es, en);

import { translated } from '../text/feature.js';

export const es = {
  title: 'Revisión',
  atTheEnd: 'Retrocede para ver adónde llevaba cada columna. «Gana en 5» significa que gana en cinco turnos.',
  solving: 'Calculando…',
  chart: 'Quién ganaba, jugada a jugada',
  legend: {
    /** @param {string} name */
    ahead: (name) => `Ventaja: ${name}`,
    level: 'Empate',
    mistake: 'Error',
  },
  /** @param {number} n */
  accuracy: (n) => `Precisión ${n}\u00a0%`,
  /** @param {number} n */
  moveNumber: (n) => `Jugada ${n}`,
  verdicts: {
    unjudged: 'sin juzgar',
    best: 'la mejor',
    slower: 'mejorable',
    missed_win: 'ocasión perdida',
    blunder: 'error grave',
  },
  unjudgedText: 'En este tablero está demasiado lejos del final para resolverla.',
  /** @param {number} move */
  judgedFrom: (move) => `Las jugadas anteriores a la ${move} no se juzgan, ni cuentan para la precisión.`,
  noneJudged: 'La partida acabó demasiado pronto para juzgar ninguna jugada en este tablero.',
  noAccuracy: 'No se mide la precisión de una partida muy corta o con pistas.',
  given: 'ficha de salida',
  givenText: 'Esta ficha ya estaba puesta al empezar: nadie la eligió.',
  hopeless: 'sin salida',
  hopelessText: 'Aquí todas las jugadas perdían enseguida. El error fue antes.',
  forced: 'obligada',
  longest: 'la que más resiste',
  /** @param {string} name @param {number} n */
  playedColumn: (name, n) => `${name}: ficha en la columna ${n}.`,
  /** @param {number} n @param {string} outcome */
  betterWas: (n, outcome) => `Lo mejor era la columna ${n}: ${outcome}.`,
  /** @param {string} name @param {string} how @param {number} discs */
  lostWhileWinning: (name, how, discs) => `${name} perdió ${how} con la partida ganada: ganaba en ${discs}.`,
  /** @param {string} name @param {string} how */
  lostWhileLevel: (name, how) => `${name} perdió ${how} en una posición de empate.`,
  offTheBoard: { timeout: 'por tiempo', resignation: 'al rendirse', abandonment: 'por abandono' },
  moments: 'Momentos clave',
  yourLesson: 'Tu lección',
  lesson: 'Lección',
  /** @param {string} name */
  lessonOf: (name) => `Lección de ${name}`,
  decidingMove: 'Jugada decisiva',
  noDecidingMove: 'Ninguna jugada cambió el resultado.',
  fromTheStart: 'Revisar desde el principio',
  /** @param {number} n @param {number} column @param {string} mistake */
  findText: (n, column, mistake) => `Jugada ${n}, en la columna ${column}: ${mistake}. Busca una mejor.`,
  sameMove: 'Esa es la jugada de la partida. Prueba otra.',
  /** @param {number} column @param {string} outcome */
  notBetter: (column, outcome) => `La columna ${column} tampoco: ${outcome}. Prueba otra.`,
  /** @param {number} column @param {string} outcome */
  betterStill: (column, outcome) =>
    `La columna ${column} mejora la partida: ${outcome}. Pero hay otra aún mejor.`,
  /** @param {string} outcome @param {number} played @param {string} mistake @param {string} worse */
  foundText: (outcome, played, mistake, worse) =>
    `Resultado: ${outcome}. En la partida se jugó la columna ${played} (${mistake}): ${worse}.`,
  /** @param {number} column */
  found: (column) => `¡Sí, la columna ${column}!`,
  tellMe: 'Dime por qué',
  showLine: 'Ver qué pasa',
  backToGame: 'Volver',
  /** @param {number} n @param {number} all */
  lineStep: (n, all) => `Qué pasa: paso ${n} de ${all}`,
  practise: 'Problemas así',
  shareReplay: 'Comparte la partida',
  replayLink: 'Enlace a la partida',
  copyMoves: 'Copiar jugadas',
  openInAnalysis: 'Analizar esta posición',
  unfinished: 'Partida sin terminar',
};

/** @type {typeof es} */
export const en = {
  title: 'Game review',
  atTheEnd: 'Step back to see where each column led. “Wins in 5” means five more of the winner’s discs.',
  solving: 'Working it out…',
  chart: 'Who was winning, move by move',
  legend: { ahead: (name) => `${name} ahead`, level: 'Draw', mistake: 'Mistake' },
  accuracy: (n) => `Accuracy ${n}%`,
  moveNumber: (n) => `Move ${n}`,
  verdicts: {
    unjudged: 'not judged',
    best: 'best',
    slower: 'not the best',
    missed_win: 'missed win',
    blunder: 'big mistake',
  },
  unjudgedText: 'It is too far from the end to be solved on this board.',
  /** @param {number} move */
  judgedFrom: (move) => `Moves before move ${move} are not judged, and do not count towards accuracy.`,
  noneJudged: 'The game ended too early for any move to be judged on this board.',
  noAccuracy: 'Accuracy is not measured in a very short game, or in one with hints.',
  given: 'starting disc',
  givenText: 'This disc stood on the board at the start: nobody chose it.',
  hopeless: 'no way out',
  hopelessText: 'Every move lost at once here. The mistake came earlier.',
  forced: 'forced',
  longest: 'longest defence',
  playedColumn: (name, n) => `${name} played column ${n}.`,
  betterWas: (n, outcome) => `Column ${n} was best: ${outcome}.`,
  lostWhileWinning: (name, how, discs) => `${name} lost ${how} from a won position: a win in ${discs}.`,
  lostWhileLevel: (name, how) => `${name} lost ${how} from a drawn position.`,
  offTheBoard: { timeout: 'on time', resignation: 'by resigning', abandonment: 'by leaving' },
  moments: 'Key moments',
  yourLesson: 'Your lesson',
  lesson: 'Lesson',
  lessonOf: (name) => `Lesson for ${name}`,
  decidingMove: 'Turning point',
  noDecidingMove: 'No move changed the outcome.',
  fromTheStart: 'Review from the start',
  findText: (n, column, mistake) => `Move ${n}, in column ${column}: ${mistake}. Find a better one.`,
  sameMove: 'That is the move of the game. Try another.',
  notBetter: (column, outcome) => `Not column ${column} either: ${outcome}. Try another.`,
  betterStill: (column, outcome) =>
    `Column ${column} beats the game’s move: ${outcome}. There is a better one still.`,
  foundText: (outcome, played, mistake, worse) =>
    `Result: ${outcome}. The game’s move was column ${played} (${mistake}): ${worse}.`,
  found: (column) => `Yes, column ${column}!`,
  tellMe: 'Tell me why',
  showLine: 'Play it out',
  backToGame: 'Go back',
  lineStep: (n, all) => `What follows: step ${n} of ${all}`,
  practise: 'Puzzles like this',
  shareReplay: 'Share this game',
  replayLink: 'Link to the game',
  copyMoves: 'Copy moves',
  openInAnalysis: 'Analyse this position',
  unfinished: 'Unfinished game',
};

export const words = translated(es, en);

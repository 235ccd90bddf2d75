/** The strings of rivals, challenges, ratings and notifications. */
import { translated } from '../text/feature.js';

/** "Wins 2 · Losses 1", without the zeros. @param {Record<string, number>} all */
const counts = (all) =>
  Object.entries(all)
    .flatMap(([name, count]) => (count ? `${name}\u00a0${count}` : []))
    .join(' · ');

export const es = {
  inbox: 'Te esperan',
  /** @type {Record<string, (name: string) => string>} */
  items: {
    your_turn: (name) => `Te toca contra ${name}`,
    challenge: (name) => `${name} te desafía`,
    rematch: (name) => `${name} pide la revancha`,
    tournament: (name) => `Partida de torneo contra ${name}`,
  },
  /** @param {string} when */
  endsIn: (when) => `Acaba ${when}`,
  play: 'Jugar',
  see: 'Ver',
  later: 'Ahora no',
  dismiss: 'Quitar',
  endings: 'Mientras no estabas',
  youWait: 'Esperas respuesta',
  alsoWaiting: 'También te esperan',
  gameWith: (/** @type {string} */ name) => `Tu partida con ${name}`,
  yourClass: 'Tu clase',
  pupils: (/** @type {number} */ n) => (n === 1 ? '1 estudiante' : `${n} estudiantes`),
  whoIsHere: 'Con quién jugar',
  openClass: 'Abrir la clase',
  sent: {
    /** @param {string} name */
    challenge: (name) => `Has desafiado a ${name}`,
    /** @param {string} name */
    rematch: (name) => `Has pedido la revancha a ${name}`,
  },
  seekEnded: {
    sought_elsewhere: 'La búsqueda sigue en otra pestaña u otro dispositivo.',
    game_started: 'La búsqueda ha terminado: ha empezado una partida tuya con reloj.',
    page_closed: 'Tu búsqueda de rival terminó al cerrarse la página.',
    unknown: 'La búsqueda ha terminado.',
  },

  waiting: 'Quién espera',
  /** @param {number} n */
  online: (n) => (n === 1 ? '1 persona conectada' : `${n} personas conectadas`),
  nobodyWaits: 'Nadie está esperando ahora.',
  listLost: 'Sin conexión: la lista volverá sola.',
  /** @param {string} name */
  playWith: (name) => `Jugar con ${name}`,
  anyClock: 'Cualquier reloj',
  anyClockHint: 'lo más rápido',
  quickHint: 'Te emparejamos con quien esté esperando. Mientras tanto puedes seguir jugando.',
  seekPaused: 'Sin conexión: la búsqueda seguirá sola.',
  meanwhile: 'La búsqueda sigue mientras haces otra cosa, y te avisamos.',
  found: '¡Tienes rival!',
  foundText: 'Te está esperando. Lo que estabas haciendo queda guardado.',

  days: 'Días',
  daysHint: 'por jugada',
  daysField: 'Días por jugada',
  /** @param {number} n */
  daysAMove: (n) => (n === 1 ? '1 día por jugada' : `${n} días por jugada`),
  whoStarts: 'Quién empieza',
  starts: { me: 'Yo', rival: 'Mi rival', random: 'Al azar', fair: 'Salida igualada' },
  fairHint:
    'Se empieza con seis fichas puestas que no dan ventaja a nadie. En la revancha se cambia de lado.',
  rated: 'Puntuable',
  ratedHint: 'Cambia tu puntuación. Sin deshacer, y en el tablero clásico con salida igualada.',

  rivals: 'Rivales',
  rivalsHint: 'Con quién has jugado. Un desafío llega a todos sus dispositivos.',
  noRivals: 'Aún no tienes rivales',
  noRivalsHint: 'Aquí aparecerá cada persona con la que termines una partida.',
  isOnline: 'En línea',
  /** @param {{ wins: number, draws: number, losses: number }} score */
  score: ({ wins, draws, losses }) => counts({ Victorias: wins, Empates: draws, Derrotas: losses }),
  challenge: 'Desafiar',
  /** @param {string} name */
  challengeName: (name) => `Desafiar a ${name}`,
  challengeHint: 'Solo esa persona podrá aceptar.',
  /** @param {string} name */
  options: (name) => `Opciones con ${name}`,
  otherTerms: 'Desafiar con reloj u otras reglas',
  playAgain: 'Jugar otra vez',
  block: 'Bloquear',
  /** @param {string} name */
  blockQuestion: (name) => ({
    title: `¿Bloquear a ${name}?`,
    text: 'No podrá desafiarte, y la partida rápida no te emparejará con esa persona. Puedes deshacerlo en Rivales.',
    yes: 'Bloquear',
  }),
  blocked: 'Bloqueados',
  unnamed: 'Alguien con quien no has jugado',
  /** @param {string} name */
  unblockName: (name) => `Desbloquear a ${name}`,
  unblock: 'Desbloquear',

  ratings: 'Puntuaciones',
  yourRating: 'Tu puntuación',
  noRating: 'Aún no tienes puntuación. Elige «Puntuable» al buscar rival o al invitar.',
  provisional: 'Provisional',
  provisionalHint: 'Dejará de ser provisional tras unas cuantas partidas con rivales distintos.',
  /** @param {number} n */
  games: (n) => (n === 1 ? '1 partida' : `${n} partidas`),
  /** @param {number} from @param {number} to @param {number} best */
  chart: (from, to, best) => `Tu puntuación ha ido de ${from} a ${to}. La más alta fue ${best}.`,
  rating: 'Puntuación',
  gamesColumn: 'Partidas',
  established: 'Las mejores puntuaciones',
  nobodyEstablished: 'Aún no hay nadie. Aquí no salen las puntuaciones provisionales.',
  beingRated: 'Calculando las puntuaciones…',
  smallGain:
    'Ganar suma poco o nada contra alguien muy por debajo, tras cuatro partidas en una semana con el mismo rival (los recién llegados cuentan como uno), o más allá de 1700 contra una puntuación provisional.',

  notifications: 'Avisos',
  notify: 'Avisarme en este dispositivo',
  notifyHint: 'Cuando te toque, te desafíen o se te acabe el tiempo. Nunca mientras miras la página.',
  needsHttps: 'Los avisos solo funcionan si la página se abre por HTTPS.',
  needsInstall:
    'Este navegador no admite avisos aquí. En un iPhone, añade antes la página a la pantalla de inicio.',

  errors: {
    rated_needs_clock: 'Una partida puntuable necesita reloj o días por jugada.',
    no_such_player: 'Esa persona ya no está en este servidor.',
    not_yourself: 'Eso no se puede hacer con uno mismo.',
    blocked: 'No puedes jugar con esa persona.',
    too_many_challenges: 'Ahora no puedes enviar este desafío.',
    already_challenged: 'Ya tienes un desafío abierto con esa persona. Está en Gente.',
    too_many_open: 'Tienes diez desafíos abiertos. Retira alguno en Gente.',
    challenged_too_often: 'Hoy no ha aceptado ninguno de tus desafíos. Prueba mañana.',
    no_such_seek: 'Esa persona ya no está esperando.',
    bad_push_address: 'Este servidor no envía avisos al servicio que usa tu navegador.',
    push_denied: 'El navegador tiene bloqueados los avisos de esta página. Permítelos en sus ajustes.',
    push_shared: 'Aquí no hay avisos: este navegador te olvida al cerrarse, y los vería otra persona.',
    push_failed: 'El navegador no ha podido activar los avisos.',
  },
};

/** @type {typeof es} */
export const en = {
  inbox: 'Waiting for you',
  items: {
    your_turn: (name) => `Your turn against ${name}`,
    challenge: (name) => `${name} challenges you`,
    rematch: (name) => `${name} asks for a rematch`,
    tournament: (name) => `Tournament game against ${name}`,
  },
  endsIn: (when) => `Ends ${when}`,
  play: 'Play',
  see: 'Open',
  later: 'Not now',
  dismiss: 'Dismiss',
  endings: 'While you were away',
  youWait: 'Waiting for an answer',
  alsoWaiting: 'Also waiting for you',
  gameWith: (name) => `Your game with ${name}`,
  yourClass: 'Your class',
  pupils: (n) => (n === 1 ? '1 pupil' : `${n} pupils`),
  whoIsHere: 'Who can play',
  openClass: 'Open the class',
  sent: {
    challenge: (name) => `You have challenged ${name}`,
    rematch: (name) => `You have asked ${name} for a rematch`,
  },
  seekEnded: {
    sought_elsewhere: 'The search goes on in another tab or on another device.',
    game_started: 'The search has ended: a timed game of yours has begun.',
    page_closed: 'Your search for an opponent ended when the page was closed.',
    unknown: 'The search has ended.',
  },

  waiting: 'Who is waiting',
  online: (n) => (n === 1 ? '1 person online' : `${n} people online`),
  nobodyWaits: 'Nobody is waiting just now.',
  listLost: 'No connection: the list will come back by itself.',
  playWith: (name) => `Play ${name}`,
  anyClock: 'Any clock',
  anyClockHint: 'quickest',
  quickHint: 'We pair you with whoever is waiting. You can go on playing meanwhile.',
  seekPaused: 'No connection: the search will go on by itself.',
  meanwhile: 'The search goes on while you do something else. We will tell you.',
  found: 'You have an opponent!',
  foundText: 'They are waiting for you. What you were doing is saved.',

  days: 'Days',
  daysHint: 'a move',
  daysField: 'Days a move',
  daysAMove: (n) => (n === 1 ? '1 day a move' : `${n} days a move`),
  whoStarts: 'Who starts',
  starts: { me: 'I do', rival: 'They do', random: 'At random', fair: 'Fair start' },
  fairHint: 'The game begins with six discs that favour neither side. A rematch changes sides.',
  rated: 'Rated',
  ratedHint: 'Changes your rating. No takebacks, and a fair start on the classic board.',

  rivals: 'Rivals',
  rivalsHint: 'The people you have played. A challenge reaches all their devices.',
  noRivals: 'No rivals yet',
  noRivalsHint: 'Everyone you finish a game with will appear here.',
  isOnline: 'Online',
  score: ({ wins, draws, losses }) => counts({ Wins: wins, Draws: draws, Losses: losses }),
  challenge: 'Challenge',
  challengeName: (name) => `Challenge ${name}`,
  challengeHint: 'Only they can accept it.',
  options: (name) => `Options for ${name}`,
  otherTerms: 'Challenge with a clock or other rules',
  playAgain: 'Play again',
  block: 'Block',
  blockQuestion: (name) => ({
    title: `Block ${name}?`,
    text: 'They will not be able to challenge you, and quick match will not pair you. You can undo it in Rivals.',
    yes: 'Block',
  }),
  blocked: 'Blocked',
  unnamed: 'Someone you have not played',
  unblockName: (name) => `Unblock ${name}`,
  unblock: 'Unblock',

  ratings: 'Ratings',
  yourRating: 'Your rating',
  noRating: 'You have no rating yet. Choose “Rated” when you look for an opponent or invite one.',
  provisional: 'Provisional',
  provisionalHint: 'It stops being provisional after some games against different opponents.',
  games: (n) => (n === 1 ? '1 game' : `${n} games`),
  chart: (from, to, best) => `Your rating has gone from ${from} to ${to}. Its highest was ${best}.`,
  rating: 'Rating',
  gamesColumn: 'Games',
  established: 'The best ratings',
  nobodyEstablished: 'Nobody is here yet. Provisional ratings are not listed.',
  beingRated: 'Working out the ratings…',
  smallGain:
    'A win adds little or nothing against someone far below you, after four games in a week with one opponent (newcomers count as one), or beyond 1700 against a provisional rating.',

  notifications: 'Notifications',
  notify: 'Notify me on this device',
  notifyHint:
    'When it is your turn, you are challenged, or time is running out. Never while you are looking.',
  needsHttps: 'Notifications work only if the page is opened over HTTPS.',
  needsInstall:
    'This browser has no notifications here. On an iPhone, first add the page to the home screen.',

  errors: {
    rated_needs_clock: 'A rated game needs a clock or days a move.',
    no_such_player: 'That person is no longer on this server.',
    not_yourself: 'You cannot do that to yourself.',
    blocked: 'You cannot play with that person.',
    too_many_challenges: 'You cannot send this challenge now.',
    already_challenged: 'You have challenged them already. It is under People.',
    too_many_open: 'You have ten challenges open. Withdraw one under People.',
    challenged_too_often: 'They have accepted none of your challenges today. Try again tomorrow.',
    no_such_seek: 'That person is no longer waiting.',
    bad_push_address: 'This server does not send notifications to the service that your browser uses.',
    push_denied: 'The browser blocks this page’s notifications. Allow them in its settings.',
    push_shared: 'No notifications here: this browser forgets you when it closes, and others would see them.',
    push_failed: 'The browser could not switch notifications on.',
  },
};

export const words = translated(es, en);

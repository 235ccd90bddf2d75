/** What each place's own screen lists. */

/**
 * @typedef {object} Entry
 * @property {string} href
 * @property {import('./ui/icons.js').IconName} icon
 * @property {[title: string, detail: string]} es
 * @property {[title: string, detail: string]} en
 * @property {(facts: Facts) => unknown} [when] Whether this person can use it now. It may answer with a promise.
 * @property {boolean} [main] Whether it is a button under the lead, and not a line of the list.
 */

/**
 * @typedef {object} Facts
 * @property {Wire.Me | null} player
 * @property {boolean} secure Whether the page came by HTTPS, or from this computer.
 * @property {() => Promise<boolean>} analysis Whether the server has its analysis board on.
 * @property {(list: 'games?limit=1' | 'rooms' | 'rivals?limit=1' | 'blocks' | 'studies') => Promise<boolean>} has
 *   Whether that list of the player's holds anything.
 */

/** @param {Facts} facts */
const isPupil = ({ player }) => player?.class;
/** @param {Facts} facts */
const isNoPupil = ({ player }) => !player?.class;
/** @param {Facts} facts */
const isUnfenced = ({ player }) => !player?.class?.fenced;
/** @param {Parameters<Facts['has']>[0][]} lists */
const hasAny =
  (...lists) =>
  async (/** @type {Facts} */ { has }) =>
    (await Promise.all(lists.map(has))).includes(true);

/** @type {Entry} */
// prettier-ignore
const MY_CLASS = { href: 'class', when: isPupil, icon: 'people', es: ['Mi clase', 'Deberes, compañeros y torneos.'], en: ['My class', 'Homework, classmates and tournaments.'] };
/** @type {Entry} */
// prettier-ignore
const MY_GAMES = { href: 'games', when: hasAny('games?limit=1', 'rooms'), icon: 'games', es: ['Mis partidas', 'Sigue una, o revisa las terminadas.'], en: ['My games', 'Continue a game, or review an old one.'] };
/** @type {Entry} */
// prettier-ignore
const RATINGS = { href: 'ratings', when: isUnfenced, icon: 'review', es: ['Puntuaciones', 'Quién juega mejor contra personas.'], en: ['Ratings', 'Who plays best against people.'] };

/** @type {Record<'people' | 'learn' | 'watch' | 'more', Entry[]>} */
// prettier-ignore
export const ENTRIES = {
  people: [
    { href: 'friend', main: true, when: isUnfenced, icon: 'friend', es: ['Invitar a alguien', 'Con un enlace, un código o un QR.'], en: ['Invite a friend', 'With a link, a code or a QR.'] },
    { href: 'quick', main: true, when: isUnfenced, icon: 'quick', es: ['Partida rápida', 'Con quien esté esperando.'], en: ['Quick match', 'With whoever is waiting.'] },
    MY_CLASS,
    { href: 'rivals', when: hasAny('rivals?limit=1', 'blocks'), icon: 'people', es: ['Rivales', 'Desafía a quien ya ha jugado contigo.'], en: ['Rivals', 'Challenge someone you have played.'] },
    { href: 'tournaments', when: isUnfenced, icon: 'leaderboards', es: ['Torneos', 'Para una clase o un club, con un solo QR.'], en: ['Tournaments', 'For a class or a club, with one QR code.'] },
    { href: 'classes', when: isNoPupil, icon: 'learn', es: ['Clases', 'Para docentes: tarjetas, deberes y una liga.'], en: ['Classes', 'For teachers: cards, homework and a league.'] },
    { href: 'bots', when: isUnfenced, icon: 'M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM12 4v4M9 13v2M15 13v2', es: ['Bots', 'Desafía a los programas de otras personas.'], en: ['Bots', 'Challenge other people’s programs.'] },
    MY_GAMES,
    RATINGS,
  ],
  learn: [
    MY_CLASS,
    { href: 'puzzles', icon: 'star', es: ['Problemas', 'A tu nivel, el del día y los de tus partidas.'], en: ['Puzzles', 'At your level, the daily one, and from your games.'] },
    { href: 'lessons', icon: 'learn', es: ['Lecciones', 'Diez ideas, para hacer en el tablero.'], en: ['Lessons', 'Ten ideas, to try on the board.'] },
    { href: 'trainer', when: ({ analysis }) => analysis(), icon: 'M12 21v-8M12 13 6 8V3M12 13l6-5V3', es: ['Aperturas', 'Aprende a ganar al nivel Perfecto.'], en: ['Opening trainer', 'Learn to beat the Perfect level.'] },
    MY_GAMES,
    { href: 'progress', when: hasAny('games?limit=1'), icon: 'review', es: ['Progreso', 'Tu precisión, y qué practicar ahora.'], en: ['Progress', 'Your accuracy, and what to practise next.'] },
    { href: 'analysis', when: ({ analysis }) => analysis(), icon: 'analysis', es: ['Análisis', 'Mira adónde lleva cada columna.'], en: ['Analysis', 'See where each column leads.'] },
    { href: 'studies', when: hasAny('studies'), icon: 'M6 3h12v18l-6-4-6 4z', es: ['Estudios', 'Tus análisis guardados.'], en: ['Studies', 'Your saved analyses.'] },
    { href: 'help', icon: 'help', es: ['Ayuda', 'Reglas, controles y estrategia.'], en: ['Help', 'Rules, controls and strategy.'] },
  ],
  watch: [
    { href: 'tv', icon: 'tv', es: ['TV', 'Siempre la partida más vista.'], en: ['TV', 'Always the most watched game.'] },
    { href: 'leaderboards', icon: 'leaderboards', es: ['Clasificación', 'Los récords contra la máquina.'], en: ['Leaderboards', 'The best scores against the machine.'] },
    RATINGS,
  ],
  more: [
    { href: 'players', icon: 'people', es: ['¿Quién juega?', 'Entra, sal o cambia de jugador.'], en: ['Who is playing?', 'Sign in, sign out or switch players.'] },
    { href: 'key/mine', when: isNoPupil, icon: 'M3.5 15.5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M11.2 12.3 20 3.5M16.5 7l3 3', es: ['Mi llave', 'Para no perder nunca tus partidas.'], en: ['My key', 'So that you never lose your games.'] },
    { href: 'settings', icon: 'settings', es: ['Ajustes', 'Tu nombre, el idioma, el tema y el sonido.'], en: ['Settings', 'Your name, language, theme and sound.'] },
    { href: 'settings/devices', icon: 'device', es: ['Dispositivos', 'Sigue jugando desde otro.'], en: ['Devices', 'Carry on from another one.'] },
    { href: 'notifications', when: ({ secure }) => secure, icon: 'M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4', es: ['Avisos', 'Entérate de cuándo te toca.'], en: ['Notifications', 'Know when it is your turn.'] },
    { href: 'settings/data', icon: 'shield', es: ['Mis datos', 'Descárgalos o bórralos.'], en: ['My data', 'Download it, or delete it.'] },
  ],
};

/**
 * A live part of a place's screen. `mount` fills `root`, which takes no space while it is empty. The screen is
 * drawn once `mount` is done.
 * @typedef {object} HubPanel
 * @property {Exclude<keyof typeof ENTRIES, 'watch'>} place
 * @property {'lead' | 'next' | 'last'} part Above the main entries, below them, or below every entry, where it
 *   can grow and move nothing.
 * @property {() => Promise<{ mount: (slot: { root: HTMLElement, signal: AbortSignal }) => unknown }>} load
 * @property {string} [style]
 * @property {(facts: Facts) => unknown} [when]
 */

/** @type {HubPanel[]} */
// prettier-ignore
export const HUB_PANELS = [
  { place: 'people', part: 'lead', load: () => import('./rivals/inbox-panel.js'), style: 'rivals' },
  { place: 'people', part: 'next', load: () => import('./ui/code-box.js') },
  { place: 'people', part: 'last', when: isUnfenced, load: () => import('./rivals/waiting.js'), style: 'rivals' },
  { place: 'learn', part: 'lead', when: isPupil, load: () => import('./classes/homework-lead.js') },
  { place: 'learn', part: 'lead', load: () => import('./coach/daily-lead.js') },
  { place: 'more', part: 'lead', load: () => import('./keys/panel.js'), style: 'keys' },
];

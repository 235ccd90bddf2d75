/** Every screen, by the first part of its address. The server reads the names here, one a line. */

/** @typedef {'play' | 'people' | 'learn' | 'watch' | 'more'} Place */

/**
 * @typedef {object} Route
 * @property {Place} [place] The place that the navigation marks.
 * @property {() => Promise<{ show: (page: import('./navigation.js').Page) => unknown }>} load
 * @property {string} [style] A file in `css/` to load first, without its ending.
 */

/** @type {Record<string, Route>} */
// prettier-ignore
export const ROUTES = {
  play: { place: 'play', load: () => import('./screens/play.js') },
  sparring: { place: 'play', load: () => import('./coach/sparring.js'), style: 'coach' },
  r: { load: () => import('./screens/room.js') },

  people: { place: 'people', load: () => import('./screens/hub.js') },
  friend: { place: 'people', load: () => import('./screens/friend.js'), style: 'rivals' },
  quick: { place: 'people', load: () => import('./screens/quick.js'), style: 'rivals' },
  rivals: { place: 'people', load: () => import('./rivals/list.js'), style: 'rivals' },
  tournaments: { place: 'people', load: () => import('./tournaments/list.js'), style: 'tournaments' },
  t: { place: 'people', load: () => import('./tournaments/screen.js'), style: 'tournaments' },
  bots: { place: 'people', load: () => import('./bots/screen.js'), style: 'bots' },

  learn: { place: 'learn', load: () => import('./screens/hub.js') },
  games: { place: 'learn', load: () => import('./screens/games.js') },
  g: { place: 'learn', load: () => import('./coach/review.js'), style: 'coach' },
  analysis: { place: 'learn', load: () => import('./coach/analysis.js'), style: 'coach' },
  puzzles: { place: 'learn', load: () => import('./coach/puzzles.js'), style: 'coach' },
  lessons: { place: 'learn', load: () => import('./coach/lessons.js'), style: 'coach' },
  progress: { place: 'learn', load: () => import('./coach/progress.js'), style: 'coach' },
  help: { place: 'learn', load: () => import('./screens/help.js') },

  watch: { place: 'watch', load: () => import('./screens/watch.js') },
  tv: { place: 'watch', load: () => import('./screens/tv.js') },
  leaderboards: { place: 'watch', load: () => import('./screens/leaderboards.js') },
  ratings: { place: 'watch', load: () => import('./rivals/ratings.js'), style: 'rivals' },

  more: { place: 'more', load: () => import('./screens/hub.js') },
  settings: { place: 'more', load: () => import('./screens/settings.js') },
  pair: { place: 'more', load: () => import('./screens/pair.js') },
  notifications: { place: 'more', load: () => import('./rivals/notifications.js') },
  admin: { place: 'more', load: () => import('./admin/owner.js'), style: 'admin' },
};

/** What features add to the room screen and to the shell. Each part is loaded the first time that it applies. */
import { kept } from './prefs.js';

/**
 * What a room's panel is given. The three elements are its own, and take no space while they are empty.
 * @typedef {object} RoomSlots
 * @property {import('./room/session.js').Session} session
 * @property {import('./board/board.js').Board} board
 * @property {HTMLElement} top One short line above the players, in place of the heading.
 * @property {HTMLElement} actions Under the game's own buttons.
 * @property {HTMLElement} cards The last of the cards.
 * @property {AbortSignal} signal Aborts when the room is left, or `when` no longer holds.
 */

/**
 * `mount` gives the function that draws the panel, which is called at once and on every change in the room.
 * @typedef {object} RoomPanel
 * @property {(state: Wire.State) => unknown} when
 * @property {() => Promise<{ mount: (slots: RoomSlots) => (state: Wire.State) => void }>} load
 * @property {string} [style]
 */

/** @type {RoomPanel[]} */
// prettier-ignore
export const ROOM_PANELS = [
  { when: (state) => state.origin === 'tournament', load: () => import('./tournaments/panel.js') },
  { when: ({ rated, game }) => rated && game.result && game.result.reason !== 'aborted', load: () => import('./rivals/rated-panel.js'), style: 'rivals' },
  { when: (state) => state.rules?.hints && state.you.length, load: () => import('./coach/aids.js'), style: 'coach' },
  { when: (state) => state.mode === 'online' && state.players.every(Boolean), load: () => import('./admin/report.js') },
  { when: ({ mode, you }) => mode === 'local' && you.length, load: () => import('./room/one-screen.js') },
  { when: ({ mode, you, players, game, tally }) => mode === 'ai' && you.length && players[1]?.level === 'easy' && game.result?.winner === 2 && tally.wins[1] - tally.wins[0] >= 3, load: () => import('./coach/gentle-rival.js') },
  { when: ({ you, game }) => you.length && game.result, load: () => import('./keys/reminder.js') },
];

/**
 * `start` is called once, after the first message of `type` on the player's channel for which `when` holds.
 * It subscribes to the channel, and draws with `setBadge` and `setNotice`.
 * @typedef {object} ShellPart
 * @property {string} type
 * @property {(message: any) => unknown} when
 * @property {() => Promise<{ start: () => void }>} load
 */

/** @type {ShellPart[]} */
// prettier-ignore
export const SHELL_PARTS = [
  { type: 'me', when: () => sessionStorage.getItem('tournament'), load: () => import('./tournaments/attendance.js') },
  { type: 'inbox', when: ({ items, endings }) => items.length + endings.length, load: () => import('./rivals/inbox.js') },
  { type: 'me', when: () => sessionStorage.getItem('seek'), load: () => import('./rivals/lobby.js') },
  { type: 'notice', when: (notice) => notice.text, load: () => import('./admin/notice.js') },
  { type: 'me', when: (me) => me.class, load: () => import('./classes/news.js') },
  { type: 'me', when: (me) => me.banned, load: () => import('./admin/banned.js') },
  { type: 'me', when: ({ key }) => key.needed || key.from_owner_ms, load: () => import('./keys/reminder.js') },
  { type: 'me', when: () => kept('lessons'), load: () => import('./coach/finished-lessons.js') },
];

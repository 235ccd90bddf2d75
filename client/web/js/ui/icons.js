import { svg } from './dom.js';

/** @param {number} x @param {number} y @param {number} r */
export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const SPEAKER = 'M4 9.5v5h3.5L12 19V5L7.5 9.5z';

/** Strokes on a 24 × 24 grid. */
const PATHS = {
  play: circle(7, 7, 3.5) + circle(17, 7, 3.5) + circle(7, 17, 3.5) + circle(17, 17, 3.5),
  friend: `${circle(9, 8, 3.5)}M2.5 20c.5-7 12.5-7 13 0M19 7v6M16 10h6`,
  quick: 'M13.5 3 5 13.5h6L10.5 21 19 10.5h-6z',
  watch: `M2 12c4.5-9 15.5-9 20 0-4.5 9-15.5 9-20 0${circle(12, 12, 2.8)}`,
  more: 'M4 7h16M4 12h16M4 17h16',
  games: `${circle(12, 12, 9)}M12 7v5l3.5 2`,
  leaderboards: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 4 1.5 5 3.5 5M17 6h3.5c0 4-1.5 5-3.5 5M12 15v5M8 20h8',
  analysis: `${circle(10.5, 10.5, 6.5)}M15.5 15.5 21 21`,
  help: `${circle(12, 12, 9)}M9.5 9.5c0-3.3 5-3.3 5 0 0 2-2.5 1.8-2.5 4M12 16.8v.1`,
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${circle(15, 7, 2.7)}${circle(9, 17, 2.7)}`,
  sound: `${SPEAKER}M15.5 9.5c1.2 1.4 1.2 3.6 0 5M18.5 6.5c2.8 3 2.8 8 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  again: 'M19.5 14a8 8 0 1 1-1.5-7.2L20 9M20 4v5h-5',
  undo: 'M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  share: 'M12 15V3.5M8 7l4-4 4 4M5 12v8h14v-8',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  close: 'M6 6l12 12M18 6 6 18',
  first: 'M6 6v12M17 6l-6 6 6 6',
  previous: 'M15 6l-6 6 6 6',
  next: 'M9 6l6 6-6 6',
  last: 'M18 6v12M7 6l6 6-6 6',
  review: 'M4 4v16h16M8 15l4-5 3 3 5-6',
  star: 'M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z',
  tv: 'M3 7h18v13H3zM8 3l4 4 4-4',
  people: `${circle(9, 8, 3.5)}M2.5 20c.5-7 12.5-7 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4M18.5 15.3c1.8.8 2.8 2.4 3 4.7`,
  learn: 'M2 9.5 12 4.5l10 5-10 5zM6 12v4.5c3 3 9 3 12 0V12M22 9.5V15',
  shield: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6z',
  device: 'M7 3h10v18H7zM11 17.5h2',
};

/** @typedef {keyof typeof PATHS | `M${string}`} IconName One of the above, or a feature's own path. */

/** @param {IconName} name */
export function icon(name) {
  const d = /** @type {Record<string, string>} */ (PATHS)[name] ?? name;
  return svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d }));
}

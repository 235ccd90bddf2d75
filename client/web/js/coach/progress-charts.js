/** A player's games over time, oldest at the left. */
import { language } from '../text/index.js';
import { h, svg } from '../ui/dom.js';
import { words } from './progress-text.js';
import { mistakeName } from './reasons.js';
import { words as coach } from './text.js';

const [LEFT, WIDTH, TOP, HEIGHT] = [30, 284, 8, 100];
const SMOOTHING = 5;

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {Wire.GameProgress} game */
const dateOf = (game) =>
  new Date(game.ended_ms).toLocaleDateString(language, { day: 'numeric', month: 'short' });

/** @param {Wire.GameProgress[]} games */
export function accuracyChart(games) {
  const values = games.map(({ accuracy }) => accuracy);
  const x = (/** @type {number} */ index) => LEFT + (WIDTH * (index + 0.5)) / games.length;
  const y = (/** @type {number} */ value) => TOP + HEIGHT * (1 - value / 100);
  const smooth = values.map((_, index) => mean(values.slice(Math.max(0, index + 1 - SMOOTHING), index + 1)));
  return svg(
    'svg',
    { class: 'accuracy-chart', viewBox: '0 0 320 126', 'aria-hidden': true },
    [0, 50, 100].map((value) => [
      svg('path', { class: 'rule', d: `M${LEFT} ${y(value)}h${WIDTH}` }),
      svg('text', { x: LEFT - 5, y: y(value) + 3, 'text-anchor': 'end' }, String(value)),
    ]),
    values.map((value, index) => svg('circle', { cx: x(index), cy: y(value), r: 2.5 })),
    svg('polyline', { points: smooth.map((value, index) => `${x(index)},${y(value)}`).join(' ') }),
    svg('text', { x: LEFT, y: 123 }, dateOf(games[0])),
    svg('text', { x: LEFT + WIDTH, y: 123, 'text-anchor': 'end' }, dateOf(games[games.length - 1])),
  );
}

/**
 * A strip of bars for each kind of mistake that was made, the most frequent first.
 * @param {Wire.GameProgress[]} games
 */
export function mistakeCharts(games) {
  const kinds = Object.keys(coach.mistakes).map((kind) => {
    const counts = games.map(({ mistakes }) => mistakes[kind] ?? 0);
    return { kind, counts, total: counts.reduce((sum, count) => sum + count, 0) };
  });
  const tallest = Math.max(2, ...kinds.flatMap(({ counts }) => counts));
  const made = kinds.filter(({ total }) => total).sort((a, b) => b.total - a.total);
  const strips = made.map(({ kind, counts, total }) =>
    h(
      'li',
      '',
      h('p', 'spread', h('b', '', mistakeName(kind)), ' ', words.times(total)),
      h(
        'div',
        { class: 'strip', 'aria-hidden': true },
        counts.map((count) => h('span', { '--size': count / tallest })),
      ),
    ),
  );
  return h('ul', 'mistake-charts', strips);
}

/** The same figures, for those who cannot see the charts or want a game's link. @param {Wire.GameProgress[]} games */
export function progressTable(games) {
  const titles = [words.game, words.accuracy, words.mistakesColumn];
  const rows = [...games].reverse().map((game) => {
    const mistakes = Object.entries(game.mistakes).map(([kind, count]) => `${mistakeName(kind)} × ${count}`);
    const link = h('a', { href: `g/${game.id}` }, dateOf(game));
    return h(
      'tr',
      '',
      h('th', { scope: 'row' }, link),
      h('td', '', game.accuracy),
      h('td', '', mistakes.join(', ') || '–'),
    );
  });
  const head = h(
    'tr',
    '',
    titles.map((title) => h('th', { scope: 'col' }, title)),
  );
  return h(
    'details',
    '',
    h('summary', '', words.table),
    h('table', '', h('thead', '', head), h('tbody', '', rows)),
  );
}

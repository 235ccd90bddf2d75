/** What the teacher's screens and the pupils' have in common. */
import { mayPass } from '../net/retry.js';
import { Refusal } from '../net/api.js';
import { words as lessons } from '../coach/lesson-text.js';
import { showTrouble } from '../screens/trouble.js';
import { known, language, number } from '../text/index.js';
import { every, h } from '../ui/dom.js';
import { words } from './text.js';

/** @import { Child } from '../ui/dom.js' */

/** @param {number} ms */
export const dayName = (ms) => new Date(ms).toLocaleDateString(language, { day: 'numeric', month: 'long' });

/** @param {Wire.HomeworkTask} task @param {number} index */
export function taskName({ kind, id, strength }, index) {
  if (kind === 'lesson') return words.lesson(known(lessons.lessons, id ?? '')?.title ?? id ?? '');
  if (kind === 'win') return words.win(strength ?? 0);
  return kind === 'puzzle' ? words.puzzle(index + 1) : words.position(index + 1);
}

/**
 * Keeps a screen current by asking again while it is visible. A temporary failure leaves what was shown, and the shell
 * says that the connection is down. A lasting failure replaces the screen.
 * @param {Pick<import('../navigation.js').Page, 'root' | 'signal'>} page
 * @param {number} ms
 * @param {() => Promise<unknown>} refresh
 */
export function poll(page, ms, refresh) {
  let busy = false;
  const tick = async () => {
    if (busy || document.hidden) return;
    busy = true;
    try {
      await refresh();
    } catch (error) {
      if (page.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (!mayPass(error.code)) return showTrouble(page, error.code);
    }
    busy = false;
  };
  every(ms, tick, page.signal);
}

/**
 * A table that scrolls sideways, with its names kept in view.
 * @param {string} label
 * @param {Child[]} headings
 * @param {[name: Child, ...cells: Child[]][]} rows
 */
export function wideTable(label, headings, rows) {
  const head = h(
    'tr',
    '',
    headings.map((heading) => h('th', { scope: 'col' }, heading)),
  );
  const body = rows.map(([name, ...cells]) =>
    h(
      'tr',
      '',
      h('th', { scope: 'row' }, name),
      cells.map((cell) => h('td', '', cell)),
    ),
  );
  return h(
    'div',
    { class: 'wide-table', role: 'region', 'aria-label': label, tabindex: 0, 'data-key': 'table' },
    h('table', '', h('thead', '', head), h('tbody', '', body)),
  );
}

/** @param {Wire.League} league */
export const leagueTable = ({ tournaments, rows }) =>
  wideTable(
    words.league,
    [
      words.name,
      words.rank,
      words.points,
      ...tournaments.map(({ code, name }) => h('a', { href: `t/${code}` }, name)),
    ],
    rows.map(({ name, rank, points, by_tournament: each }) => [
      h('bdi', '', name),
      rank,
      h('b', '', number(points)),
      ...each.map((points) => (points === null ? '–' : number(points))),
    ]),
  );

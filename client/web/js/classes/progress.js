/** The teacher's table over any days, who needs help, and the report. */
import { mistakeName } from '../coach/reasons.js';
import { words as coach } from '../coach/text.js';
import { go } from '../navigation.js';
import { Refusal, urlAsPlayer } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { oneAtATime } from '../rivals/parts.js';
import { explain, known, language } from '../text/index.js';
import { h, redraw } from '../ui/dom.js';
import { field } from '../ui/forms.js';
import { button, card, hint } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { poll, wideTable } from './parts.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

const PROGRESS_MS = 5000;

/** @param {string} classId @param {string} theme */
function mistakeCard(classId, theme) {
  const title = known(coach.themes, theme);
  async function set() {
    const { puzzles } = await asPlayer('GET', `classes/${classId}/puzzles?theme=${theme}`);
    const body = { title: title ?? theme, puzzles: puzzles.map(({ id }) => id) };
    await go(
      `classes/${classId}/homework/${(await asPlayer('POST', `classes/${classId}/assignments`, { body })).id}`,
    );
  }
  const setting = title && button(words.setMistake, oneAtATime(set), { kind: 'primary', key: 'set' });
  return h('div', 'card spread', h('p', '', words.classMistake(mistakeName(theme))), setting);
}

/** @param {string} classId @param {Wire.ClassProgress} progress */
function findings(classId, { rows, mistake, unreviewed }) {
  const stuck = rows
    .filter(({ stuck }) => stuck.length)
    .map(({ name, stuck }) =>
      h(
        'li',
        '',
        h('b', '', h('bdi', '', name)),
        `: ${stuck.map((why) => known(words.stuck, why)).join(', ')}`,
      ),
    );
  const table = wideTable(
    words.tabs.progress,
    [pupilWords.name, ...Object.values(words.columns)],
    rows.map(({ name, games, wins, puzzles, lessons, accuracy, mistake }) => [
      h('bdi', '', name),
      games,
      wins,
      puzzles,
      lessons,
      accuracy === null ? '–' : (accuracy / 100).toLocaleString(language, { style: 'percent' }),
      mistake ? mistakeName(mistake) : '–',
    ]),
  );
  return [
    mistake && mistakeCard(classId, mistake),
    stuck.length > 0 && card(words.needHelp, h('ul', 'stuck', stuck)),
    h('div', 'card', table, unreviewed > 0 && hint(words.reviewing(unreviewed))),
  ];
}

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export async function progressPart(page, { id }) {
  const { memory, signal } = page;
  const [from, to] = ['from', 'to'].map((end) => h('input', { type: 'date', value: memory[end] }));
  const [body, problem] = [h('div', 'stack'), h('p', { class: 'problem', role: 'alert' })];
  const downloads = Object.entries({ xlsx: words.report, csv: 'CSV' }).map(([kind, label]) => ({
    kind,
    link: h('a', { class: 'button fixed', download: '' }, label),
  }));
  const draw = betweenPresses((/** @type {Wire.ClassProgress} */ progress) =>
    redraw(body, progress, () => findings(id, progress)),
  );

  /** The chosen period, with both days included, in the teacher's time zone. */
  function period() {
    const query = new URLSearchParams({ lang: language });
    // A year that is only half typed is before 1970.
    if (from.value) query.set('from_ms', String(Math.max(0, new Date(`${from.value}T00:00`).getTime())));
    if (to.value) query.set('to_ms', String(Math.max(1, new Date(`${to.value}T23:59:59.999`).getTime())));
    return String(query);
  }

  async function refresh() {
    Object.assign(memory, { from: from.value, to: to.value });
    const isReversed = Boolean(to.value && from.value > to.value);
    problem.textContent = isReversed ? explain(new Refusal({ code: 'dates_reversed' })) : '';
    body.hidden = isReversed;
    for (const { kind, link } of downloads) {
      link.href = urlAsPlayer(`api/classes/${id}/report.${kind}?${period()}`);
      link.hidden = isReversed;
    }
    if (isReversed) return;
    const asked = period();
    const progress = await asPlayer('GET', `classes/${id}/progress?${asked}`, { signal });
    if (asked === period()) draw(progress);
  }

  for (const input of [from, to])
    input.addEventListener('change', () =>
      refresh().catch((error) => (problem.textContent = explain(error))),
    );
  await refresh();
  poll(page, PROGRESS_MS, refresh);
  return [
    h(
      'div',
      'row wrap period',
      field(words.from, from),
      field(words.to, to),
      downloads.map(({ link }) => link),
    ),
    problem,
    body,
  ];
}

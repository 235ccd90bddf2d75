/** A class's assignments, and for one of them the grid of pupils by tasks. */
import { figure } from '../board/frame.js';
import { lineMarks } from '../coach/marks.js';
import { go } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { isolated, known } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, redraw } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { attempt } from '../ui/notices.js';
import { button, card, hint, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { homeworkForm } from './homework-form.js';
import { dayName, poll, taskName, wideTable } from './parts.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

const GRID_MS = 1500;
const SIGNS = { solved: '✓', failed: '✕', untried: '·' };

/** @param {Wire.Assignment} assignment */
const facts = ({ tasks, due_ms: due }) =>
  [words.taskCount(tasks.length), due && pupilWords.due(dayName(due))].filter(Boolean).join(' · ');

/** @param {Wire.TaskResult} cell */
const cellText = ({ status, wrong, hinted, shown, late }) =>
  [
    known(pupilWords.statuses, status),
    wrong.length && words.wrongCount(wrong.length),
    hinted && words.hinted,
    shown && words.shown,
    late && words.late,
  ]
    .filter(Boolean)
    .join(', ');

/** @param {string} classId @param {string} title @param {Wire.HomeworkTask} task @param {Wire.TaskResult} cell */
function openCell(classId, title, { kind, id, moves, starter }, cell) {
  /** @param {string} line */
  const attemptFigure = (line) =>
    h(
      'div',
      'stack',
      figure(
        { moves: moves ?? '', starter },
        [],
        [h('div', 'coach-marks', lineMarks(moves ?? '', line, starter))],
      ),
      line && hint(words.wrongLine([...line].join(' '))),
      button(words.project, `classes/${classId}/screen?moves=${moves}&starter=${starter}&line=${line}`, {
        icon: 'tv',
      }),
    );
  openDialog(
    title,
    h('p', '', cellText(cell)),
    typeof moves === 'string' &&
      h('div', 'figures', (cell.wrong.length ? cell.wrong : ['']).map(attemptFigure)),
    kind === 'lesson' && button(words.project, `lessons/${id}`, { icon: 'tv' }),
    cell.game && button(words.seeGame, `g/${cell.game}`, { icon: 'review' }),
  );
}

/** @param {string} classId @param {Wire.HomeworkGrid} grid */
function gridTable(classId, { title, tasks, rows }) {
  /** @param {Wire.HomeworkRow} pupil @param {Wire.TaskResult} cell @param {number} index */
  function cellButton({ pupil, name }, cell, index) {
    const label = `${isolated(name)}, ${taskName(tasks[index], index)}`;
    const notes = `${cell.wrong.length || ''}${cell.hinted || cell.shown ? '?' : ''}${cell.late ? '!' : ''}`;
    const props = {
      class: `mark ${cell.status}`,
      type: 'button',
      'aria-label': `${label}: ${cellText(cell)}`,
      'data-key': `${pupil}-${index}`,
      onclick: () => openCell(classId, label, tasks[index], cell),
    };
    return h('button', props, known(SIGNS, cell.status), notes);
  }
  const headings = tasks.map((task, index) => {
    const done = rows.filter(({ cells }) => cells[index].status === 'solved').length;
    return [taskName(task, index), h('small', '', pupilWords.doneOf(done, rows.length))];
  });
  return wideTable(
    title,
    [pupilWords.name, ...headings],
    rows.map((pupil) => [
      h('bdi', '', pupil.name),
      ...pupil.cells.map((cell, index) => cellButton(pupil, cell, index)),
    ]),
  );
}

/** @param {import('../navigation.js').Page} page @param {string} classId @param {string} id */
async function gridCard(page, classId, id) {
  const path = /** @type {const} */ (`classes/${classId}/assignments/${id}`);
  const table = h('div', 'stack');
  const draw = betweenPresses((/** @type {Wire.HomeworkGrid} */ grid) =>
    redraw(table, grid, () => {
      const scrolled = table.firstElementChild?.scrollLeft ?? 0;
      queueMicrotask(() => table.firstElementChild?.scrollTo(scrolled, 0));
      return gridTable(classId, grid);
    }),
  );
  const load = () => asPlayer('GET', path, { signal: page.signal });
  const first = await load();
  draw(first);
  poll(page, GRID_MS, () => load().then(draw));
  async function withdraw() {
    if (!(await confirmed(words.withdrawQuestion(isolated(first.title))))) return;
    await asPlayer('DELETE', path);
    await go(`classes/${classId}/homework`);
  }
  return card(
    isolated(first.title),
    hint(facts(first)),
    table,
    hint(words.legend),
    row(button(words.withdraw, () => attempt(withdraw), { kind: 'quiet' })),
  );
}

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export function homeworkPart(page, { id, assignments }) {
  const [, which] = page.rest;
  if (which === 'new') return homeworkForm(page, id);
  if (which) return gridCard(page, id, which);
  const tiles = assignments.map((assignment) => {
    const link = h('a', { href: `classes/${id}/homework/${assignment.id}` }, isolated(assignment.title));
    return h(
      'div',
      'tile feature',
      icon('star'),
      h('div', '', h('h2', '', link), hint(facts(assignment))),
      icon('next'),
    );
  });
  return [
    row(button(words.setHomework, `classes/${id}/homework/new`, { kind: 'primary' })),
    tiles.length ? h('div', 'tiles', tiles) : hint(words.noHomework),
  ];
}

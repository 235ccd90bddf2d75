/** Setting homework. `?moves=` begins it with a position, and `?puzzle=` with a puzzle. */
import { figure } from '../board/frame.js';
import { LESSONS } from '../coach/lesson-list.js';
import { words as lessonWords } from '../coach/lesson-text.js';
import { words as coach } from '../coach/text.js';
import { go } from '../navigation.js';
import { api, Refusal } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { fill, h } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { attempt } from '../ui/notices.js';
import { button, card, hint, row } from '../ui/parts.js';
import { dayName } from './parts.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

const MAX_TASKS = 30;
const STRENGTHS = 10;

/** @typedef {{ id?: string, moves: string, starter: Wire.Seat }} Picked A puzzle, or with no id the teacher's position. */

/** @param {[value: string, label: string][]} options */
const select = (options) =>
  h(
    'select',
    '',
    options.map(([value, label]) => h('option', { value }, label)),
  );

/** @param {import('../navigation.js').Page} page @param {string} classId */
export async function homeworkForm({ query, memory }, classId) {
  const isNew = !memory.picked;
  /** @type {{ puzzles: Picked[], positions: Picked[] }} */
  const picked = (memory.picked ??= { puzzles: [], positions: [] });
  const boards = { puzzles: h('div', 'figures'), positions: h('div', 'figures') };

  /** @param {'puzzles' | 'positions'} kind @param {Picked[]} added */
  function add(kind, added) {
    picked[kind].push(...added.filter(({ moves }) => !picked[kind].some((each) => each.moves === moves)));
    const boardOf = (/** @type {Picked} */ each, /** @type {number} */ index) => {
      const takeOut = () => {
        picked[kind].splice(index, 1);
        add(kind, []);
      };
      const name = (kind === 'puzzles' ? pupilWords.puzzle : pupilWords.position)(index + 1);
      return h(
        'div',
        'stack',
        figure(each),
        button(words.takeOut(name), takeOut, { kind: 'quiet', key: `${kind}-${index}` }),
      );
    };
    fill(boards[kind], picked[kind].map(boardOf));
  }

  const [theme, level] = [
    select([['', words.anyTheme], ...Object.entries(coach.themes)]),
    select(Object.entries(words.levels)),
  ];
  async function drawPuzzles() {
    const wanted = `level=${level.value}${theme.value && `&theme=${theme.value}`}`;
    add('puzzles', (await asPlayer('GET', `classes/${classId}/puzzles?${wanted}`)).puzzles);
  }

  const [link, position] = [textInput({ required: true }), textInput({ required: true })];
  /** @param {string} typed */
  async function addPuzzle(typed) {
    const id = typed.trim().match(/(?:^|puzzles\/)([\w-]+)\/?(?:[?#].*)?$/)?.[1];
    if (!id) throw new Refusal({ code: 'not_a_puzzle' });
    add('puzzles', [/** @type {Wire.Puzzle} */ (await asPlayer('GET', `puzzles/${id}`))]);
    link.value = '';
  }
  /** @param {string} text */
  async function addPosition(text) {
    const { moves, result } = await api('POST', 'positions', { body: { text } });
    if (result) throw new Refusal({ code: 'no_answer' });
    add('positions', [{ moves, starter: 1 }]);
    position.value = '';
  }
  add('puzzles', []);
  add('positions', []);
  if (isNew && query.has('puzzle')) await attempt(() => addPuzzle(query.get('puzzle') ?? ''));
  if (isNew && query.has('moves')) await attempt(() => addPosition(query.get('moves') ?? ''));

  const lessons = LESSONS.map(({ id }) => h('input', { type: 'checkbox', value: id }));
  const strengths = Array.from(
    { length: STRENGTHS },
    (_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `${index + 1}`]),
  );
  const strength = select([['', words.none], ...strengths]);
  const usualTitle = `${pupilWords.homework}, ${dayName(Date.now())}`;
  const title = textInput({ maxlength: 60, dir: 'auto', placeholder: usualTitle });
  const today = new Date().toLocaleDateString('sv');
  const due = h('input', { type: 'date', min: today });

  async function set() {
    // Anything that was typed but not yet added is included too.
    if (link.value.trim()) await addPuzzle(link.value);
    if (position.value.trim()) await addPosition(position.value);
    const body = {
      title: title.value.trim() || usualTitle,
      puzzles: picked.puzzles.flatMap(({ id }) => id ?? []),
      positions: picked.positions.map(({ moves }) => moves),
      lessons: lessons.filter(({ checked }) => checked).map(({ value }) => value),
      strength: Number(strength.value) || null,
      due_ms: due.value ? new Date(`${due.value}T23:59:59`).getTime() : null,
    };
    const count = body.puzzles.length + body.positions.length + body.lessons.length + (body.strength ? 1 : 0);
    if (!count || count > MAX_TASKS) throw new Refusal({ code: 'task_count' });
    const { id } = await asPlayer('POST', `classes/${classId}/assignments`, { body });
    await go(`classes/${classId}/homework/${id}`);
  }

  return [
    card(
      words.puzzles,
      form(
        drawPuzzles,
        h(
          'div',
          'row wrap',
          field(words.theme, theme),
          field(words.level, level),
          submit(words.addFive, 'fixed'),
        ),
      ),
      form(() => addPuzzle(link.value), row(field(words.puzzleLink, link), submit(words.add, 'fixed'))),
      boards.puzzles,
    ),
    card(
      words.ownPositions,
      form(
        () => addPosition(position.value),
        hint(words.positionHint),
        row(field(words.position, position), submit(words.add, 'fixed')),
      ),
      boards.positions,
    ),
    card(
      words.lessons,
      h(
        'div',
        'tasks',
        LESSONS.map(({ id }, index) => h('label', 'tick', lessons[index], lessonWords.lessons[id].title)),
      ),
      field(words.beat, strength),
    ),
    h(
      'div',
      'card',
      form(
        set,
        h('div', 'row wrap', field(words.title, title), field(words.dueDate, due)),
        submit(words.setHomework),
      ),
    ),
  ];
}

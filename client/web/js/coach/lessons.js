/** The help's tips and strategy as things to do on the board: `lessons`, or `lessons/ID`. */
import { Board } from '../board/board.js';
import { height, ROWS, seatAt } from '../board/cells.js';
import { listenToKeys, steer } from '../board/keys.js';
import { celebrate } from '../board/motion.js';
import { go, rewrite } from '../navigation.js';
import { Refusal } from '../net/api.js';
import { t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { setTitle, toast } from '../ui/notices.js';
import { button, card, heading, row } from '../ui/parts.js';
import { finish, isFinished, loadFinished } from './finished-lessons.js';
import { coachLayout } from './layout.js';
import { LESSONS } from './lesson-list.js';
import { words } from './lesson-text.js';
import { markLayer, signMark } from './marks.js';
import { runsOf } from './runs.js';
import { words as coach } from './text.js';

/** @param {string} current */
const contents = (current) =>
  h(
    'ol',
    'lesson-list',
    LESSONS.map(({ id }, index) =>
      h(
        'li',
        '',
        h(
          'a',
          { class: 'button', href: `lessons/${id}`, 'aria-current': id === current ? 'step' : null },
          `${index + 1}. ${words.lessons[id].title}`,
          isFinished(id) && h('small', '', `✓ ${words.done}`),
        ),
      ),
    ),
  );

const allFinished = () => LESSONS.every(({ id }) => isFinished(id));

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, memory, signal }) {
  await loadFinished();
  if (signal.aborted) return;
  const index = param
    ? LESSONS.findIndex(({ id }) => id === param)
    : Math.max(
        0,
        LESSONS.findIndex(({ id }) => !isFinished(id)),
      );
  if (index < 0) throw new Refusal({ code: 'not_found' });
  const { id, moves: start, steps, replies = '', topic } = LESSONS[index];
  const [text, seat, following] = [words.lessons[id], seatAt(1, start.length), LESSONS[index + 1]];
  const board = new Board({ drop });
  const mark = markLayer(board);
  const layout = coachLayout(board, 'lesson');
  const onward = () => go(following ? `lessons/${following.id}` : 'puzzles');
  /** @type {{ moves: string, step: number, completed: boolean }} `completed` says that this lesson was the last one left. */
  let { moves, step, completed } = memory.lesson ?? { moves: start, step: 0, completed: false };
  let waiting = false;

  function drawStep() {
    memory.lesson = { moves, step, completed };
    if (step === steps.length) draw(text.done, 'good');
    else draw(step ? words.goOn(Number(moves.at(-1))) : text.ask);
  }

  /** @param {string} sentence @param {string} [tone] */
  function draw(sentence, tone) {
    const over = step === steps.length;
    board.show(moves, 1, over ? runsOf(moves) : []);
    board.offer(over ? null : seat);
    mark();
    const link = over && h('a', { href: `help/${topic}` }, coach.help);
    const praise = completed ? words.allDone : words.right;
    layout.say({ seat, title: over ? praise : text.title, text: sentence, tone, link });
    const showMe = () => {
      const column = Number(steps[step][0]);
      draw(`${text.clue} ${t.columnNumber(column)}.`);
      mark(signMark(moves, column, true));
      board.aimAt(column);
    };
    const again = () => {
      [moves, step] = [start, 0];
      drawStep();
    };
    const next = following ? words.next : words.toPuzzles;
    fill(
      layout.actions,
      row(
        button(over ? words.again : words.showMe, over ? again : showMe, { key: 'first' }),
        button(next, onward, { kind: over ? 'primary' : undefined, key: 'next' }),
      ),
    );
    fill(layout.cards, card(words.title, contents(id)));
  }

  /** @param {number} column */
  async function drop(column) {
    if (waiting || step === steps.length) return;
    if (height(moves, column) === ROWS) return toast(t.errors.column_full);
    if (!steps[step].includes(String(column))) {
      draw(`${words.wrong(column)} ${text.clue}`, 'warn');
      return mark(signMark(moves, column, false));
    }
    const reply = replies[step];
    moves += column;
    if (reply) {
      waiting = true;
      mark();
      board.show(moves, 1);
      board.offer(null);
      await board.settled;
      [moves, waiting] = [moves + reply, false];
    } else {
      const before = allFinished();
      finish(id);
      completed = !before && allFinished();
      if (completed) celebrate(board.element, seat);
    }
    step++;
    if (!signal.aborted) drawStep();
  }

  rewrite(`lessons/${id}`);
  setTitle(words.title);
  layout.top.append(heading(words.number(index + 1, LESSONS.length)));
  fill(root, layout.element);
  drawStep();
  listenToKeys((command, repeated) => {
    if (command !== 'drop' || step < steps.length) return steer(board, command, repeated);
    if (!repeated) onward();
    return true;
  }, signal);
}

/** The boards on which a pupil answers: the class's question, and a task of their homework. */
import { Board } from '../board/board.js';
import { height, ROWS, seatAt } from '../board/cells.js';
import { listenToKeys, steer } from '../board/keys.js';
import { coachLayout } from '../coach/layout.js';
import { lineMarks, markLayer, signMark } from '../coach/marks.js';
import { PuzzleBoard } from '../coach/puzzle-board.js';
import { go, render, rewrite } from '../navigation.js';
import { Refusal } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { explain, isolated, t } from '../text/index.js';
import { awakeHint } from '../ui/awake-text.js';
import { keepAwake } from '../ui/awake.js';
import { fill } from '../ui/dom.js';
import { setTitle, toast } from '../ui/notices.js';
import { button, heading, row } from '../ui/parts.js';
import { follow, now, refresh } from './news.js';
import { sideToPlay, solutionMarks, solutionText } from './solution.js';
import { words } from './text.js';

/** @import { Page } from '../navigation.js' */

/**
 * A position in which one column is picked. `send` is repeated until the server answers.
 * @param {Page} page
 * @param {string} title
 * @param {{ moves: string, starter: Wire.Seat }} position
 * @param {(column: number) => Promise<unknown>} send
 */
function pickingBoard({ root, signal }, title, { moves, starter }, send) {
  let [open, sending] = [true, false];
  const board = new Board({ drop });
  const [mark, layout, seat] = [
    markLayer(board),
    coachLayout(board, 'lesson'),
    seatAt(starter, moves.length),
  ];

  /** @param {number} column */
  async function drop(column) {
    if (!open || sending) return;
    if (height(moves, column) === ROWS) return toast(t.errors.column_full);
    sending = true;
    const complain = (/** @type {unknown} */ error) => signal.aborted || toast(explain(error));
    await retrying(() => send(column), signal, complain).catch(complain);
    sending = false;
  }

  board.show(moves, starter);
  layout.top.append(heading(title));
  setTitle(title);
  fill(root, layout.element);
  listenToKeys((command, repeated) => steer(board, command, repeated), signal);
  return {
    layout,
    /**
     * @param {boolean} takesAnswer
     * @param {{ title: string, text: string, tone?: string }} saying
     * @param {import('../ui/dom.js').Child[]} marks
     */
    draw(takesAnswer, saying, ...marks) {
      open = takesAnswer;
      board.offer(open ? seat : null);
      mark(marks);
      layout.say({ seat, ...saying });
    },
  };
}

/** @param {Page} page @param {string} classId */
export function showQuestion(page, classId) {
  const { question: first } = now;
  const leave = () => {
    rewrite('class');
    render();
  };
  if (!first) return leave();
  const { id, moves, starter } = first;
  const { layout, draw } = pickingBoard(page, words.myClass, first, async (column) => {
    await asPlayer('POST', `classes/${classId}/question/answer`, { body: { column, question: id } });
    await refresh();
  });

  function update() {
    if (!now.question) return leave();
    if (now.question.id !== id) return void render(false);
    const { stage, column, solution } = now.question;
    const own = column ? lineMarks(moves, String(column), starter) : [];
    if (solution) {
      const isRight = solution.columns.some((each) => each === column);
      const saying = { title: isRight ? words.right : words.theAnswer, text: solutionText(solution) };
      const wrong = column && !isRight && signMark(moves, column, false);
      draw(false, { ...saying, tone: isRight ? 'good' : '' }, solutionMarks(solution, starter), wrong);
    } else if (stage !== 'open') draw(false, { title: words.answersClosed, text: words.lookUp }, own);
    else if (column) draw(true, { title: words.youChose(column), text: words.mayChange }, own);
    else draw(true, { title: words.whichColumn, text: words.pickFor(sideToPlay({ moves, starter })) });
  }
  fill(layout.actions, row(button(words.myClass, 'class')));
  fill(layout.cards, awakeHint());
  follow(update, page.signal);
  keepAwake(page.signal);
  update();
}

/** @param {Page} page */
export async function showTask(page) {
  const { root, rest, signal } = page;
  const [assignment, index] = [now.assignments.find(({ id }) => id === rest[0]), Number(rest[1])];
  const task = assignment?.tasks[index];
  if (!assignment || typeof task?.moves !== 'string') throw new Refusal({ code: 'not_found' });
  const { id, tasks, cells } = assignment;
  const following = tasks.findIndex(
    (each, nth) => nth > index && typeof each.moves === 'string' && cells[nth].status !== 'solved',
  );
  const next = () => go(following < 0 ? 'class' : `class/homework/${id}/${following}`);
  const title = `${words.doneOf(index + 1, tasks.length)} · ${isolated(assignment.title)}`;
  const back = button(words.myClass, 'class');

  if (task.kind === 'puzzle') {
    const puzzle = await asPlayer('GET', `puzzles/${task.id}`, { signal });
    if (signal.aborted) return;
    const board = new PuzzleBoard(/** @type {Wire.Puzzle} */ (puzzle), signal, { next, recorded() {} });
    board.layout.top.append(heading(title));
    fill(board.layout.cards, back);
    setTitle(title);
    fill(root, board.layout.element);
    return listenToKeys((command, repeated) => board.key(command, repeated), signal);
  }

  const position = { moves: task.moves, starter: task.starter };
  const { layout, draw } = pickingBoard(page, title, position, async (column) => {
    const { solution } = await asPlayer('POST', `me/assignments/${id}/tasks/${index}/attempt`, {
      body: { column },
    });
    if (!solution) {
      const saying = { title: words.notThat(column), text: words.tryAnother, tone: 'warn' };
      return draw(true, saying, signMark(position.moves, column, false));
    }
    draw(
      false,
      { title: words.right, text: solutionText(solution), tone: 'good' },
      solutionMarks(solution, task.starter),
    );
    fill(layout.actions, row(back, button(words.next, next, { kind: 'primary', key: 'next' })));
  });
  draw(true, { title: words.whichColumn, text: words.pickFor(sideToPlay(position)) });
  fill(layout.actions, row(back, button(words.next, next, { key: 'next' })));
}

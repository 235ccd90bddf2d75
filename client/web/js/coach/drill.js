/** One line of the trainer on the board. The server judges every move, and plays the defence. */
import { Board } from '../board/board.js';
import { CLASSIC, height, other, ROWS, seatAt } from '../board/cells.js';
import { keyLegend, listenToKeys, steer } from '../board/keys.js';
import { celebrate } from '../board/motion.js';
import { rewrite } from '../navigation.js';
import { refusedWith } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { explain, language, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { blank, button, heading, hint, row } from '../ui/parts.js';
import { coachLayout } from './layout.js';
import { markLayer, reasonMarks, signMark } from './marks.js';
import { bestScore } from './outcomes.js';
import { mistakeSentence, planCard } from './plan.js';
import { isMissedWin } from './reasons.js';
import { words } from './trainer-text.js';

/** The first moves that draw. The centre wins, and the others lose. */
const DRAWING_STARTS = ['3', '5'];

/** Where the course of a position starts. @param {string} moves The learner is to move. */
const courseOf = (moves) => moves.slice(0, moves.length % 2);

/** A start in the centre wins, so no course answers it. @param {string} moves */
export const hasCourse = (moves) => courseOf(moves) !== '4';

/** For an address that was edited into a position that no course reaches. @param {HTMLElement} root */
export function showNoLine(root) {
  const courses = button(words.title, 'trainer', { kind: 'primary' });
  fill(root, h('div', 'page', blank(heading(words.noLine), words.noLineText, courses)));
}

/** @param {string} moves */
export function courseName(moves) {
  const first = courseOf(moves);
  if (!first) return words.firstWin;
  return DRAWING_STARTS.includes(first) ? words.hold(first) : words.punish(first);
}

/** @param {import('../navigation.js').Page} page @param {string} start */
export function showDrill({ root, query, memory, signal }, start) {
  const board = new Board({ drop });
  const mark = markLayer(board);
  const layout = coachLayout(board, 'trainer');
  const [seat, course, goingOver] = [seatAt(1, start.length), courseOf(start), query.has('due')];
  let [moves, asking] = [start, true];

  /** @param {string} shown @param {Partial<Parameters<typeof layout.say>[0]>} saying @param {Wire.DrillResult['lines']} lines */
  function draw(shown, saying, lines = []) {
    board.show(shown, 1, lines);
    board.offer(asking ? seat : null);
    mark();
    fill(layout.cards);
    layout.say({ seat, title: words.yourMove, text: words.keepIt, ...saying });
  }

  /** @param {number} column @param {Wire.DrillResult} result @param {Wire.MoveReason} reason */
  function drawSlip(column, { scores, taught, due_ms: due }, reason) {
    /** @type {import('./plan.js').Mistake} */
    const mistake = { reason, scores, ply: moves.length, starter: 1 };
    const text = `${mistakeSentence(mistake)} ${words.learn(taught)}`;
    const own = reason.plan ? reason.plan.start_ply === moves.length : isMissedWin(reason.kind);
    const when = new Date(due ?? 0).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
    draw(moves, { title: words.slipped(bestScore(scores) > 0), tone: 'bad', text });
    // The discs of a distant four would bury the position that is about to be played again.
    const marked = reason.plan ? { ...reason.plan, cells: reason.plan.threats } : reason;
    mark(
      reasonMarks(marked, own ? seat : other(seat), moves),
      signMark(moves, column, false),
      signMark(moves, taught, true),
    );
    fill(layout.cards, planCard(mistake, CLASSIC, true), due !== null && hint(words.comesBack(when)));
  }

  /** @param {string} line It ends in the learner's move. @param {Wire.DrillResult} result */
  function drawResult(line, result) {
    const { status, reply, reason, taught, lines } = result;
    const column = Number(line.at(-1));
    memory.judged = { line, result };
    asking = status !== 'finished';
    if (reason) return drawSlip(column, result, reason);
    moves = line + (reply ?? '');
    if (asking) {
      rewrite(`trainer/play?moves=${moves}${goingOver ? '&due' : ''}`);
      const text = `${words.goOn(reply ?? 0)} ${taught === column ? '' : words.lighter(taught)}`;
      return draw(moves, { text: text.trim() });
    }
    const title = lines.length ? words.won : words.drawn;
    draw(moves, { title, tone: 'good', text: words.finishedText }, lines);
  }

  /** @param {number} column */
  async function drop(column) {
    if (!asking) return;
    if (height(moves, column) === ROWS) return toast(t.errors.column_full);
    const line = moves + column;
    const ask = () => asPlayer('POST', 'trainer/move', { body: { line }, signal });
    asking = false;
    draw(line, { text: words.checking, spoken: '' });
    try {
      const result = await retrying(ask, signal, (error) => draw(line, { text: explain(error) }));
      await board.settled;
      if (signal.aborted) return;
      drawResult(line, result);
      if (!asking) celebrate(board.element, seat);
    } catch (error) {
      if (signal.aborted) return;
      asking = !refusedWith(error, 'bad_line');
      if (!asking) return showNoLine(root);
      draw(moves, { text: explain(error), tone: 'warn' });
    }
  }

  layout.top.append(heading(courseName(start)));
  layout.actions.append(
    row(
      button(words.map, `trainer/map?moves=${course}`),
      goingOver
        ? button(words.nextDue, 'trainer/due')
        : button(words.another, `trainer/play?moves=${course}`),
    ),
  );
  fill(layout.legend, keyLegend());
  fill(root, layout.element);
  if (memory.judged) drawResult(memory.judged.line, memory.judged.result);
  else draw(moves, {});
  listenToKeys((command, repeated) => steer(board, command, repeated), signal);
}

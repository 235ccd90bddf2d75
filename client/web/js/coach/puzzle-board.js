/** One puzzle on the board. The server judges every move, and plays the defence. */
import { Board } from '../board/board.js';
import { height, ROWS, seatAt } from '../board/cells.js';
import { steer } from '../board/keys.js';
import { celebrate } from '../board/motion.js';
import { asPlayer } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { explain, known, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { fill } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { ownDate } from './calendar.js';
import { coachLayout } from './layout.js';
import { lineMarks, markLayer, signMark } from './marks.js';
import { words } from './puzzle-text.js';
import { mistakeName } from './reasons.js';
import { words as coach } from './text.js';

/** @typedef {'asking' | 'waiting' | 'solved' | 'failed' | 'shown'} Stage */
/** @typedef {{ result: Wire.AttemptResult } | { hint: Wire.PuzzleHint } | { solution: Wire.PuzzleSolution }} Answer */

export class PuzzleBoard {
  #board = new Board({ drop: (column) => this.#drop(column) });
  #mark = markLayer(this.#board);
  layout = coachLayout(this.#board, 'puzzle');
  /** All that has been played since the puzzle's position. */
  #line = '';
  /** @type {{ line: string, answer: Answer } | null} What the server last said, and of which line. */
  #last = null;
  /** @type {Stage} */
  #stage = 'asking';
  /** Whether the result is settled, so that looking at the solution can no longer cost anything. */
  #settled = false;
  #puzzle;
  #seat;
  #signal;
  #listener;

  /**
   * @param {Wire.Puzzle} puzzle
   * @param {AbortSignal} signal
   * @param {{ next: () => unknown, recorded: (record: Wire.PuzzleRecord) => void }} listener
   */
  constructor(puzzle, signal, listener) {
    this.#puzzle = puzzle;
    this.#seat = seatAt(puzzle.starter, puzzle.moves.length);
    this.#signal = signal;
    this.#listener = listener;
    this.#restart();
  }

  /** @param {import('../board/keys.js').Command} command @param {boolean} repeated */
  key(command, repeated) {
    const over = this.#stage !== 'asking' && this.#stage !== 'waiting';
    if (command !== 'new' && !(over && command === 'drop')) return steer(this.#board, command, repeated);
    // A key still held from the last move must not wipe the result.
    if (repeated || !over) return true;
    if (command === 'drop' && this.#stage === 'failed') this.#restart();
    else this.#listener.next();
    return true;
  }

  /** @param {Wire.PuzzleRecord} record */
  showSolvedToday({ streak }) {
    this.#settled = true;
    this.#draw('solved', {
      title: words.solved,
      tone: 'good',
      text: `${words.dailyDone} ${words.streakNow(streak)}`,
    });
  }

  get #goal() {
    const { goal, discs, theme } = this.#puzzle;
    const side = t.discs[this.#seat].toLowerCase();
    if (goal === 'win') return { title: words.winIn(discs), text: words.winText(side, discs) };
    if (goal === 'save') return { title: words.save, text: words.saveText(side) };
    return { title: words.better, text: words.betterText(side, mistakeName(theme)) };
  }

  #restart() {
    [this.#line, this.#last] = ['', null];
    this.#draw('asking', {});
  }

  /**
   * Asks until the server answers; each of these requests is safe to repeat. Null if it is refused.
   * @template {'attempt' | 'hint' | 'solution'} What
   * @param {What} what
   * @param {string} line The line to show meanwhile.
   * @returns {Promise<Wire.RouteOf<'POST', `puzzles/ID/${What}`>['answer'] | null>}
   */
  async #send(what, line) {
    const [before, stage, signal] = [this.#line, this.#stage, this.#signal];
    /** @type {`puzzles/${string}/${'attempt' | 'hint' | 'solution'}?${string}`} */
    const path = `puzzles/${this.#puzzle.id}/${what}?${ownDate()}`;
    const ask = () => asPlayer('POST', path, { body: { line }, signal });
    this.#line = line;
    this.#draw('waiting', { text: words.checking, spoken: null });
    try {
      const answer = await retrying(ask, signal, (error) => this.#draw('waiting', { text: explain(error) }));
      await this.#board.settled;
      if ('record' in answer && answer.record) this.#listener.recorded(answer.record);
      return signal.aborted ? null : /** @type {never} */ (answer);
    } catch (error) {
      this.#line = before;
      if (!signal.aborted) this.#draw(stage, { text: explain(error), tone: 'warn' });
      return null;
    }
  }

  /** @param {number} column */
  async #drop(column) {
    if (this.#stage !== 'asking') return;
    if (height(this.#puzzle.moves + this.#line, column) === ROWS) return toast(t.errors.column_full);
    const result = await this.#send('attempt', this.#line + column);
    if (!result) return;
    this.#show({ result });
    if (result.status === 'solved' && !result.copied) celebrate(this.#board.element, this.#seat);
  }

  /** Goes on from where the same puzzle stood before a change of language. @param {PuzzleBoard} before */
  resume(before) {
    this.#settled = before.#settled;
    if (!before.#last) return;
    this.#line = before.#last.line;
    this.#show(before.#last.answer);
  }

  /** @param {Answer} answer */
  #show(answer) {
    this.#last = { line: this.#line, answer };
    if ('result' in answer) this.#showResult(answer.result);
    else if ('hint' in answer) this.#showHint(answer.hint);
    else this.#showSolution(answer.solution);
  }

  /** @param {Wire.AttemptResult} result How the server judged the line's last move. */
  #showResult(result) {
    const { moves, starter, goal, discs, theme, daily } = this.#puzzle;
    const column = Number(this.#line.at(-1));
    // A failed daily puzzle can still be solved for the streak.
    if (!result.reply && (!daily || result.status === 'solved')) this.#settled = true;
    if (result.reply) {
      this.#line += result.reply;
      this.#draw('asking', { text: words.goOn(result.reply, discs - this.#line.length / 2) });
    } else if (result.copied) {
      this.#draw('solved', { title: words.copied, text: words.copiedText }, result.lines);
    } else if (result.status === 'solved') {
      const name = known(coach.themes, theme);
      const streak = daily && result.record.daily_solved && words.streakNow(result.record.streak);
      const text = [name && `${name}.`, ratingText(result), streak].filter(Boolean).join(' ');
      this.#draw('solved', { title: words.solved, tone: 'good', text }, result.lines);
    } else {
      const refutation = result.refutation ?? '';
      let why = goal === 'win' ? words.noWin(column, discs) : words.noBetter(column);
      if (refutation) why = words.losesIn(column, (refutation.length + 1) / 2);
      const unseen = refutation && words.solutionText([...refutation].join(' '));
      this.#draw('failed', {
        title: words.failed,
        tone: 'bad',
        text: `${why} ${ratingText(result)}`,
        unseen,
      });
      this.#mark(lineMarks(moves + this.#line, refutation, starter));
    }
  }

  async #hint() {
    const hint = await this.#send('hint', this.#line);
    if (hint) this.#show({ hint });
  }

  /** @param {Wire.PuzzleHint} hint */
  #showHint(hint) {
    this.#draw('asking', { text: words.hintText(hint.column) });
    this.#mark(signMark(this.#puzzle.moves + this.#line, hint.column, true));
    this.#board.aimAt(hint.column);
  }

  async #giveUp() {
    const { rating, daily } = this.#puzzle;
    const question = {
      title: words.giveUp,
      text: daily ? words.giveUpDaily : words.giveUpText,
      yes: words.showSolution,
    };
    if (rating !== null && !this.#settled && !(await confirmed(question, this.#signal))) return;
    const solution = await this.#send('solution', '');
    if (solution) this.#show({ solution });
  }

  /** @param {Wire.PuzzleSolution} solution */
  #showSolution(solution) {
    this.#settled = true;
    const text = `${words.solutionText([...solution.line].join(' '))} ${ratingText(solution)}`;
    this.#draw('shown', { title: words.solution, text });
    this.#mark(lineMarks(this.#puzzle.moves, solution.line, this.#puzzle.starter));
  }

  /**
   * @param {Stage} stage
   * @param {Partial<Parameters<typeof this.layout.say>[0]>} saying What differs from the goal.
   * @param {Wire.GameResult['lines']} lines
   */
  #draw(stage, saying, lines = []) {
    this.#stage = this.layout.element.dataset.stage = stage;
    this.#board.show(this.#puzzle.moves + this.#line, this.#puzzle.starter, lines);
    this.#board.offer(stage === 'asking' ? this.#seat : null);
    this.#mark();
    this.layout.say({ seat: this.#seat, ...this.#goal, ...saying });

    const off = stage === 'waiting';
    const hint = button(coach.hint, () => this.#hint(), { key: 'first', off });
    const solution = button(words.solution, () => this.#giveUp(), { key: 'second', off });
    /** @param {'primary' | undefined} kind */
    const retry = (kind) => button(words.retry, () => this.#restart(), { kind, icon: 'again', key: 'first' });
    /** @param {'primary' | undefined} kind */
    const next = (kind) => button(words.next, this.#listener.next, { kind, key: 'next' });
    const buttons = {
      asking: [hint, solution],
      waiting: [hint, solution],
      failed: [retry('primary'), solution, next(undefined)],
      shown: [retry(undefined), next('primary')],
      solved: [retry(undefined), next('primary')],
    };
    fill(this.layout.actions, row(buttons[stage]));
  }
}

/** @param {{ change: number | null, record: Wire.PuzzleRecord }} result */
function ratingText({ change, record }) {
  if (change === null) return '';
  return words.ratingNow(change < 0 ? `−${-change}` : `+${change}`, record.rating);
}

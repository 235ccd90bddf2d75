/** A game on the board, with its review: move by move, along a reason's line, or asking for the better move. */
import { Board } from '../board/board.js';
import { cellsOf, other, seatAt } from '../board/cells.js';
import { steer } from '../board/keys.js';
import { stepButtons, stepByKey } from '../board/stepper.js';
import { headline, reasonText, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { coachLayout } from './layout.js';
import { markLayer, reasonMarks, signMark } from './marks.js';
import { outcomeStrip, outcomeText } from './outcomes.js';
import { lineSentence, planCard } from './plan.js';
import { cellList, helpLink, isMissedWin, mistakeName } from './reasons.js';
import { words } from './review-text.js';
import { words as coach } from './text.js';
import { lostOffTheBoard, unjudgedNote, verdictOn } from './verdicts.js';

/**
 * @typedef {{ kind: 'game', found?: number } | { kind: 'line', step: number } | { kind: 'find', title: string, tried: number[] }} View
 */

export class Replay {
  #board = new Board({ drop: (column) => this.#guess(column) });
  #mark = markLayer(this.#board);
  layout = coachLayout(this.#board, 'review');
  /** Holds the plan of the mistake on the board, if it has one. */
  plan = h('div', 'stack');
  /** Whether the server has an analysis board. */
  analysis = false;
  /** @type {Wire.Review | null} */
  review = null;
  /** @type {{ label: string, ply: number } | null} Where the main button leads. */
  lead = null;
  /** Why there is no review, if none is coming. */
  failure = '';
  /** Whether the person has moved from where the screen opened. */
  touched = false;
  /** @type {View} */
  #view = { kind: 'game' };
  #game;
  #listener;
  ply;

  /**
   * @param {import('./verdicts.js').Played} game
   * @param {number} ply
   * @param {{ moved: () => void, retry: () => void }} listener
   */
  constructor(game, ply, listener) {
    this.#game = game;
    this.#board.resize(game.board);
    this.ply = ply;
    this.#listener = listener;
  }

  /** @param {number} ply @param {View} view */
  seek(ply, view = { kind: 'game' }) {
    [this.ply, this.#view, this.touched] = [ply, view, true];
    this.draw();
    this.#listener.moved();
  }

  /** Lets the person try before the reason is told. @param {number} ply @param {string} title */
  ask(ply, title) {
    this.seek(ply, this.review?.moves[ply].reason ? { kind: 'find', title, tried: [] } : { kind: 'game' });
  }

  /** @param {import('../board/keys.js').Command} command @param {boolean} repeated */
  key(command, repeated) {
    if (this.#view.kind === 'find' && steer(this.#board, command, repeated)) return true;
    return stepByKey(this.#steps(), command);
  }

  get view() {
    return this.#view;
  }

  get #reason() {
    return this.review?.moves[this.ply]?.reason;
  }

  /** The moves that bear the reason out, from the position before the mistake. */
  get #line() {
    const reason = this.#reason;
    if (!reason) return '';
    if (reason.plan) return reason.plan.line.slice(this.ply);
    return isMissedWin(reason.kind) ? reason.better : this.#game.moves[this.ply] + reason.line;
  }

  /** @returns {import('../board/stepper.js').Steps} */
  #steps() {
    if (this.#view.kind !== 'line')
      return { ply: this.ply, length: this.#game.moves.length, seek: (ply) => this.seek(ply) };
    const seek = (/** @type {number} */ step) => this.seek(this.ply, { kind: 'line', step });
    return { ply: this.#view.step, length: this.#line.length, seek };
  }

  /** @param {number} column */
  #guess(column) {
    const [view, reason] = [this.#view, this.#reason];
    if (view.kind !== 'find' || !reason) return;
    if (this.review?.moves[this.ply].scores[column - 1] === null) toast(t.errors.column_full);
    else if (reason.answers.includes(column)) this.seek(this.ply, { kind: 'game', found: column });
    else this.seek(this.ply, { ...view, tried: [...view.tried, column] });
  }

  draw() {
    const [view, move] = [this.#view, this.review?.moves[this.ply]];
    const told = view.kind === 'game' && move && move.verdict !== 'unjudged';
    const ended = this.ply === this.#game.moves.length && this.#game.result;
    this.layout.element.dataset.view = view.kind;
    redraw(this.#board.lane, [this.ply, Boolean(told)], () =>
      told
        ? outcomeStrip(move.scores, this.ply, this.#game.board)
        : ended && h('p', 'banner', reasonText(ended)),
    );
    this.#board.offer(view.kind === 'find' ? seatAt(this.#game.starter, this.ply) : null);
    if (view.kind === 'game') this.#drawGame(view.found);
    else if (move?.reason && view.kind === 'line') this.#drawLine(move, move.reason, view.step);
    else if (move?.reason && view.kind === 'find') this.#drawQuestion(move, move.reason, view);
    const reason = view.kind !== 'find' && move?.reason;
    redraw(
      this.plan,
      [this.ply, Boolean(reason)],
      () => reason && planCard(this.#mistake(move, reason), this.#game.board, this.analysis),
    );
    this.#drawActions();
  }

  /** @param {Wire.ReviewedMove} move @param {Wire.MoveReason} reason */
  #mistake({ scores }, reason) {
    return { reason, scores, ply: this.ply, starter: this.#game.starter };
  }

  /** @param {Wire.MoveReason} reason @param {string} shown */
  #marksOf(reason, shown) {
    const [{ plan }, mover] = [reason, seatAt(this.#game.starter, this.ply)];
    if (plan) return reasonMarks(plan, seatAt(this.#game.starter, plan.start_ply), shown);
    return reasonMarks(reason, isMissedWin(reason.kind) ? mover : other(mover), shown);
  }

  /** @param {number} [found] The better move, if the person has just found it. */
  #drawGame(found) {
    const [game, ply, reason] = [this.#game, this.ply, this.#reason];
    const [shown, atEnd] = [game.moves.slice(0, ply), ply === game.moves.length];
    this.#board.show(shown, game.starter, (atEnd && game.result?.lines) || [], game.given);
    this.#board.point(atEnd ? null : cellsOf(game.moves, game.starter)[ply]);
    this.#mark(reason && this.#marksOf(reason, shown), found ? signMark(shown, found, true) : null);

    const [seat, move] = [seatAt(game.starter, ply), this.review?.moves[ply]];
    const pending = this.failure || words.solving;
    if (atEnd) {
      const title = game.result ? headline(game, game.result, []) : words.unfinished;
      const text = this.review
        ? (lostOffTheBoard(game, this.review) ?? (unjudgedNote(this.review) || words.atTheEnd))
        : pending;
      this.layout.say({ seat: game.result?.winner, title, text });
    } else if (move) {
      const { word, ...verdict } = verdictOn(game, move, ply);
      const cells = (reason?.plan ?? reason)?.cells;
      const unseen = cells?.length ? coach.marked(cellList(cells)) : '';
      const saying = { ...verdict, seat, unseen, title: `${words.moveNumber(ply + 1)}: ${word}` };
      if (!found) this.layout.say(saying);
      else {
        const outcome = (/** @type {number} */ column) =>
          outcomeText(move.scores[column - 1] ?? 0, ply, game.board);
        const text = words.foundText(outcome(found), move.column, word, outcome(move.column));
        this.layout.say({ ...saying, title: words.found(found), tone: 'good', text });
      }
    } else this.layout.say({ seat, title: t.moveOf(ply + 1, game.moves.length), text: pending });
  }

  /** @param {Wire.ReviewedMove} move @param {Wire.MoveReason} reason @param {number} step */
  #drawLine(move, reason, step) {
    const { starter, moves } = this.#game;
    const shown = moves.slice(0, this.ply) + this.#line.slice(0, step);
    const last = step ? cellsOf(shown, starter).at(-1) : null;
    this.#board.show(shown, starter);
    this.#board.point(null);
    this.#mark(this.#marksOf(reason, shown));
    this.layout.say({
      title: words.lineStep(step, this.#line.length),
      text: lineSentence(this.#mistake(move, reason), shown),
      link: helpLink(reason.kind),
      spoken: last ? t.played(t.discs[last.seat], last.column, last.row) : undefined,
    });
  }

  /** @param {Wire.ReviewedMove} move @param {Wire.MoveReason} reason @param {{ title: string, tried: number[] }} view */
  #drawQuestion({ column, scores }, { kind }, { title, tried }) {
    const { starter, moves } = this.#game;
    const [shown, last] = [moves.slice(0, this.ply), tried.at(-1)];
    this.#board.show(shown, starter);
    this.#board.point(null);
    this.#mark([...new Set([column, ...tried])].map((wrong) => signMark(shown, wrong, false)));
    let text = words.findText(this.ply + 1, column, mistakeName(kind));
    if (last === column) text = words.sameMove;
    else if (last) {
      const [score, played] = [scores[last - 1] ?? 0, scores[column - 1] ?? 0];
      text = (score > played ? words.betterStill : words.notBetter)(
        last,
        outcomeText(score, this.ply, this.#game.board),
      );
    }
    this.layout.say({ seat: seatAt(starter, this.ply), title, text });
  }

  #drawActions() {
    const [view, ply, reason, lead] = [this.#view, this.ply, this.#reason, this.lead];
    /** @param {string} label @param {() => void} action */
    const main = (label, action, off = false) => button(label, action, { kind: 'primary', key: 'main', off });
    let middle = main(lead?.label ?? words.lesson, () => lead && this.ask(lead.ply, lead.label), !lead);
    if (view.kind === 'find') middle = main(words.tellMe, () => this.seek(ply));
    else if (view.kind === 'line') middle = main(words.backToGame, () => this.seek(ply));
    else if (reason) middle = main(words.showLine, () => this.seek(ply, { kind: 'line', step: 1 }));

    const { columns, rows } = this.#game.board;
    const [first, previous, ...onwards] = stepButtons(this.#steps());
    const retry =
      ply === this.#game.moves.length && this.#game.result?.lines.length
        ? button(words.fromTheStart, () => this.seek(0), { icon: 'first', key: 'try' })
        : button(coach.tryAgain, this.#listener.retry, {
            icon: 'again',
            key: 'try',
            off: ply === columns * rows,
          });
    const practise =
      reason &&
      reason.kind !== 'deep' &&
      button(words.practise, `puzzles?theme=${reason.kind}`, { key: 'more' });
    fill(this.layout.actions, h('div', 'row steps', first, previous, middle, onwards), row(retry, practise));
  }
}

/** A finished game: its replay at once, and the exact review of each move as soon as it is solved. */
import { Board } from '../board/board.js';
import { cellsOf, seatAt } from '../board/cells.js';
import { isMistake, outcomeChart, VERDICT_SIGNS } from '../board/chart.js';
import { listenToKeys } from '../board/keys.js';
import { boardLayout, statusLine } from '../board/layout.js';
import { bestScore, outcome, outcomeStrip } from '../board/outcomes.js';
import { stepButtons, stepByKey } from '../board/stepper.js';
import { api } from '../net/api.js';
import { tryFrom } from '../room/practice.js';
import { plateContent } from '../room/seats.js';
import { go, rewrite } from '../navigation.js';
import { clockName, explain, headline, known, levelName, reasonText, seatName, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { announce, setTitle } from '../ui/notices.js';
import { button, card, chip, disc, heading, hint } from '../ui/parts.js';

/** @param {Wire.ReviewedMove} move */
const toneOf = (move) => (isMistake(move) ? 'bad' : move.verdict === 'best' ? 'good' : '');

class Replay {
  #board = new Board({ drop: () => {} });
  layout = boardLayout(this.#board);
  /** @type {Wire.Review | null} */
  #review = null;
  /** @type {ReturnType<typeof outcomeChart> | null} */
  #chart = null;
  #comment = h('section', 'card comment');
  #summary = h('section', 'card summary');
  #game;
  #server;
  #ply;

  /** @param {Wire.FinishedGame} game @param {Wire.ServerInfo} server @param {number} ply */
  constructor(game, server, ply) {
    this.#game = game;
    this.#server = server;
    this.#ply = ply;
    const { top, cards } = this.layout;
    top.append(heading(t.reviewTitle), game.clock ? chip(clockName(game.clock), 'games') : '');
    const analyse =
      server.analysis &&
      button(t.openInAnalysis, () => go(`analysis?moves=${game.moves.slice(0, this.#ply)}`), {
        icon: 'analysis',
      });
    const link = copyField(t.replayLink, `${server.url.replace(/\/$/, '')}/g/${game.id}`);
    fill(
      cards,
      this.#summary,
      this.#comment,
      card(t.shareReplay, link, copyField(t.moves, game.moves, t.copyMoves), analyse),
    );
    this.#draw();
  }

  get steps() {
    /** @param {number} ply */
    const seek = (ply) => {
      this.#ply = ply;
      this.#draw();
      // For a reload, and for coming back from a practice game.
      rewrite(`g/${this.#game.id}?ply=${ply}`);
      announce(`${this.layout.status.textContent}. ${this.#comment.querySelector('div')?.innerText ?? ''}`);
    };
    return { ply: this.#ply, length: this.#game.moves.length, seek };
  }

  /**
   * Asks for the review until it is ready. The server holds each request for a moment.
   * @param {AbortSignal} signal
   */
  async solve(signal) {
    const title = h('h2', '', t.chart);
    const progress = h('progress', { 'aria-label': t.solving, max: this.#game.moves.length || 1, value: 0 });
    fill(this.#summary, title, hint(t.solving), progress);
    try {
      while (!this.#review) {
        /** @type {Wire.Review | Wire.ReviewProgress} */
        const answer = await api('GET', `games/${this.#game.id}/review`, { signal });
        if ('moves' in answer) this.#review = answer;
        else progress.value = answer.done;
      }
    } catch (error) {
      fill(
        this.#summary,
        title,
        h('p', { class: 'warning', role: 'alert' }, explain(error)),
        button(t.retry, () => this.solve(signal)),
      );
      return;
    }
    const { moves, deciding_ply: deciding } = this.#review;
    this.#chart = moves.length ? outcomeChart(moves, this.#game.starter, this.steps.seek) : null;
    fill(this.#summary, title, this.#chart?.element, deciding === null && hint(t.noDecidingMove));
    this.#draw();
  }

  #draw() {
    const [game, ply, review] = [this.#game, this.#ply, this.#review];
    const { seats, status, actions } = this.layout;
    const atEnd = ply === game.moves.length;
    const seat = atEnd ? game.result.winner : seatAt(game.starter, ply);
    const next = review?.moves[ply];

    this.#board.show(game.moves.slice(0, ply), game.starter, atEnd ? game.result.lines : []);
    this.#board.point(atEnd ? null : cellsOf(game.moves, game.starter)[ply]);
    redraw(this.#board.lane, [ply, Boolean(next)], () =>
      next ? outcomeStrip(next.scores, ply) : atEnd && h('p', 'banner', reasonText(game.result)),
    );
    fill(status, seat && disc(seat), atEnd ? statusLine(headline(game, game.result, [])) : this.#caption());
    fill(
      seats,
      this.#plate(1, seat),
      h('div', { class: 'between', 'aria-hidden': true }, 'vs'),
      this.#plate(2, seat),
    );
    const deciding = review?.deciding_ply ?? null;
    const [first, previous, ...onwards] = stepButtons(this.steps);
    const decisive = button(t.decidingMove, () => this.steps.seek(deciding ?? ply), {
      kind: 'primary',
      off: deciding === null,
      key: 'deciding',
    });
    fill(actions, h('div', 'row steps', first, previous, decisive, onwards));
    const onward = atEnd
      ? button(t.fromTheStart, () => this.steps.seek(0), { icon: 'first' })
      : button(t.tryAgain, () => tryFrom(game.moves.slice(0, ply), this.#server), {
          icon: 'again',
          key: 'try',
        });
    fill(this.#comment, h('div', '', atEnd ? hint(t.reviewHint) : this.#verdict()), onward);
    this.#chart?.point(ply);
  }

  /** @param {Wire.Seat} seat @param {Wire.Seat | null} active */
  #plate(seat, active) {
    const [accuracy, level] = [this.#review?.accuracy[seat - 1], this.#game.players[seat - 1].level];
    const name = level ? levelName(level) : seatName(this.#game, seat);
    const detail = accuracy == null ? '' : t.accuracy(Math.round(accuracy));
    return h(
      'div',
      `plate seat${seat}${seat === active ? ' active' : ''}`,
      plateContent(seat, name, h('span', '', detail)),
    );
  }

  /** The move's number, and its verdict in a word. */
  #caption() {
    const move = this.#review?.moves[this.#ply];
    const word = move && known(t.verdictWords, move.verdict);
    if (!word) return h('span', '', t.moveOf(this.#ply + 1, this.#game.moves.length));
    return statusLine(`${t.moveNumber(this.#ply + 1)}: ${word}`, toneOf(move));
  }

  /** What was played from the position on the board, and how good it was. */
  #verdict() {
    const [game, ply] = [this.#game, this.#ply];
    const played = h(
      'p',
      '',
      t.playedColumn(seatName(game, seatAt(game.starter, ply)), Number(game.moves[ply])),
    );
    const move = this.#review?.moves[ply];
    if (!move) return played;
    const best = bestScore(move.scores);
    const verdict = `${known(VERDICT_SIGNS, move.verdict) ?? ''} ${known(t.verdicts, move.verdict) ?? move.verdict}`;
    return [
      h('p', `verdict ${toneOf(move)}`, verdict),
      played,
      move.verdict !== 'best' &&
        hint(t.betterWas(move.scores.indexOf(best) + 1, outcome(best, ply).words.join(' ').toLowerCase())),
    ];
  }
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, query, signal }) {
  /** @type {[Wire.FinishedGame, Wire.ServerInfo]} */
  const [game, server] = await Promise.all([
    api('GET', `games/${param || '-'}`, { signal }),
    api('GET', 'server', { signal }),
  ]);
  const asked = /^\d+$/.test(query.get('ply') ?? '') ? Number(query.get('ply')) : Infinity;
  const replay = new Replay(game, server, Math.min(asked, game.moves.length));
  setTitle(t.reviewTitle);
  fill(root, replay.layout.element);
  listenToKeys((command) => stepByKey(replay.steps, command), signal);
  replay.solve(signal);
}

/** The analysis board: any position, with every column's exact outcome. */
import { Board } from '../board/board.js';
import { boardQuery, height, nameOf, other, seatAt, sizeOf } from '../board/cells.js';
import { boardChoice } from '../board/choice.js';
import { listenToKeys, steer } from '../board/keys.js';
import { rewrite } from '../navigation.js';
import { api, Refusal, refusedWith } from '../net/api.js';
import { retrying } from '../net/retry.js';
import { pref } from '../prefs.js';
import { picturesButton } from '../share/button.js';
import { errorText, explain, headline, reasonText, t } from '../text/index.js';
import { fill, h, within } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { setTitle, toast } from '../ui/notices.js';
import { button, card, heading, row } from '../ui/parts.js';
import { words } from './analysis-text.js';
import { draftWith, keepDraft, newDraft } from './drafts.js';
import { coachLayout } from './layout.js';
import { lineMarks, markLayer, threatMarks, threatsSentence } from './marks.js';
import { moveList } from './move-list.js';
import { bestScore, outcomeStrip, outcomeText } from './outcomes.js';
import { pasteForm } from './paste.js';
import { tryFrom } from './practice.js';
import { studyCard } from './study-card.js';
import { switchButton } from './switches.js';
import { words as coach } from './text.js';
import { Variations } from './variations.js';

/** How much of the best line is drawn on the board. More would bury the position. */
const DRAWN_MOVES = 9;
/** A longer comment is cut short above the board. The study's card has all of it. */
const SAID_CHARS = 110;
const REDO = 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3';

/** @param {Wire.GameResult | null} result */
const swapped = (result) => result && { ...result, winner: result.winner && other(result.winner) };

/**
 * The server analyses as if seat 1 had started.
 * @param {Wire.Analysis} analysis
 * @param {Wire.Seat} starter
 * @returns {Wire.Analysis}
 */
function seated(analysis, starter) {
  if (starter === 1) return analysis;
  const { result, threats } = analysis;
  return {
    ...analysis,
    result: swapped(result),
    threats: threats.map(({ seat, cell }) => ({ seat: other(seat), cell })),
  };
}

class AnalysisBoard {
  #board = new Board({ drop: (column) => this.#drop(column), repeats: true });
  #mark = markLayer(this.#board);
  #tree = new Variations();
  #draft = newDraft({});
  #study;
  layout = coachLayout(this.#board, 'analysis');
  #buttons = h('div', 'row');
  #choice = h('div');
  #list = h('div', 'stack');
  #share = h('div', 'stack');
  #shareCard = card(words.sharePosition, this.#share);
  #over = false;
  /** Whether the position in the address is still being read. Until then there is nothing to solve. */
  #loading = false;
  /** Why what was pasted is not on the board. On a phone the field's own error is out of view. */
  #refusal = '';
  /** @type {Wire.Seat} */
  #starter;
  #server;
  #signal;
  #asking;
  #paste;

  /** @param {Wire.Seat} starter @param {Wire.ServerInfo} server @param {AbortSignal} signal */
  constructor(starter, server, signal) {
    this.#starter = starter;
    this.#server = server;
    this.#signal = signal;
    this.#asking = within(signal);
    this.#paste = pasteForm(
      signal,
      {
        read: ({ moves, order_known: ordered, starter, board }, text) => {
          this.resize(nameOf(board));
          // Bare digits do not say who started, and are often an edit of the board's own moves, so they keep its
          // starter.
          if (!/^\d*$/.test(text.trim())) this.#starter = starter;
          if (!ordered) toast(words.orderGuessed);
          this.reset(moves);
          scrollTo(0, 0);
        },
        study: (content) => {
          this.open(newDraft({ ...content, line: content.lines[0] ?? '' }), '');
          scrollTo(0, 0);
        },
        partly: (moves) => this.reset(moves, true),
        refused: (why) => {
          this.#loading = false;
          this.#refusal = why;
          this.#solve();
        },
      },
      () => nameOf(this.#board.size),
    );
    this.#study = studyCard(server.url.replace(/\/$/, ''), () => this.#keep());
    const switches = row(
      switchButton(coach.threats, 'threats', () => this.#solve()),
      switchButton(words.bestLine, 'bestLine', () => this.#solve()),
    );
    this.layout.top.append(heading(words.title));
    this.layout.actions.append(this.#buttons, switches);
    this.layout.cards.append(
      card(words.position, this.#paste.element, this.#choice),
      card(words.moveList, this.#list),
      this.#study.element,
      this.#shareCard,
    );
  }

  /** @param {string} [name] The board's. */
  resize(name = '7x6') {
    const same = name === nameOf(this.#board.size);
    this.#board.resize(sizeOf(name));
    if (same && this.#choice.hasChildNodes()) return;
    const chosen = (/** @type {string} */ next) => {
      this.#board.resize(sizeOf(next));
      this.reset('');
    };
    fill(this.#choice, boardChoice(name, chosen));
  }

  /** @param {string} text The position in the address, in any notation. */
  async load(text) {
    this.#loading = true;
    this.#draw(null);
    // The list of moves is about to grow, and would push these cards down.
    this.#shareCard.hidden = this.#study.element.hidden = true;
    await this.#paste.read(text, (ask) =>
      retrying(ask, this.#signal, (error) => this.#draw(null, explain(error))),
    );
    this.#shareCard.hidden = this.#study.element.hidden = false;
  }

  /** @param {import('./drafts.js').Draft} draft @param {string} moves The position to show, if the draft has it. */
  open(draft, moves) {
    [this.#draft, this.#starter, this.#loading] = [draft, draft.starter, false];
    this.resize(draft.board);
    this.#tree.reset('');
    for (const line of [...draft.lines, draft.line || (draft.lines[0] ?? '')]) this.#tree.visit(line);
    this.#visit(draft.lines.some((line) => line.startsWith(moves)) ? moves : '');
  }

  /** Keeps the board on the device, and its position in the address. */
  #keep() {
    const [draft, { moves, line }, lines] = [this.#draft, this.#tree, this.#tree.lines()];
    const reached = Object.entries(draft.comments).filter(([at]) =>
      ['', ...lines].some((each) => each.startsWith(at)),
    );
    Object.assign(draft, {
      starter: this.#starter,
      board: nameOf(this.#board.size),
      lines,
      line,
      comments: Object.fromEntries(reached),
    });
    keepDraft(draft);
    if (!this.#signal.aborted)
      rewrite(this.#path(moves, draft.study ? `studies/${draft.study.id}` : 'analysis'));
    this.#study.draw(draft, moves);
  }

  /** @param {string} moves @param {boolean} keepField */
  reset(moves, keepField = false) {
    this.#loading = false;
    this.#draft = newDraft({});
    this.#tree.reset(moves);
    if (keepField) this.#solve();
    else this.#visit(moves);
  }

  /** @param {import('../board/keys.js').Command} command @param {boolean} repeated */
  key(command, repeated) {
    if (command === 'new') this.reset('');
    else if (command === 'first' || command === 'last')
      this.#visit(command === 'first' ? '' : this.#tree.line);
    else return steer(this.#board, command, repeated);
    return true;
  }

  /** @param {number} column */
  #drop(column) {
    if (this.#over || this.#loading) return;
    if (height(this.#tree.moves, column) === this.#board.size.rows) toast(t.errors.column_full);
    else this.#visit(this.#tree.moves + column);
  }

  /** @param {string} moves */
  #visit(moves) {
    this.#refusal = '';
    this.#tree.visit(moves);
    this.#paste.show(moves);
    this.#solve();
  }

  /** @param {string} moves @param {string} screen */
  #path(moves, screen = 'analysis') {
    const query = [
      moves && `moves=${moves}`,
      this.#starter === 2 && 'starter=2',
      boardQuery(this.#board.size).slice(1),
    ]
      .filter(Boolean)
      .join('&');
    return query ? `${screen}?${query}` : screen;
  }

  async #solve() {
    if (this.#loading) return;
    this.#asking.abort();
    const { signal } = (this.#asking = within(this.#signal));
    const { moves } = this.#tree;
    const ask = () =>
      api(
        'GET',
        `analysis?moves=${moves}${boardQuery(this.#board.size)}${pref('bestLine') ? '&line=true' : ''}`,
        { signal },
      );
    const failed = (/** @type {unknown} */ error) => this.#draw(null, explain(error));
    this.#keep();
    this.#draw(null);
    try {
      const analysis = await retrying(ask, signal, failed);
      if (!signal.aborted) this.#draw(seated(analysis, this.#starter));
    } catch (error) {
      if (signal.aborted) return;
      // A quick player can drop a disc after the winning one, before the page has heard of the win.
      const fault = error instanceof Refusal && error.failure.move_number;
      if (!fault) return failed(error);
      this.#tree.prune(moves.slice(0, fault));
      this.#visit(this.#tree.moves);
    }
  }

  /** @param {Wire.Analysis | null} analysis Null while it is being solved. @param {string} [problem] */
  #draw(analysis, problem) {
    const [{ moves }, starter, result] = [this.#tree, this.#starter, analysis?.result];
    const mover = seatAt(starter, moves.length);
    const threats = pref('threats') && analysis && !result ? analysis.threats : null;
    const line = analysis?.line ?? '';
    this.#over = Boolean(result);
    this.#board.show(moves, starter, result?.lines);
    this.#board.offer(result || this.#loading ? null : mover);
    this.#mark(threats && threatMarks(threats), lineMarks(moves, line.slice(0, DRAWN_MOVES), starter));
    fill(
      this.#board.lane,
      result
        ? h('p', 'banner', reasonText(result))
        : analysis && !analysis.unsolved && outcomeStrip(analysis.scores, moves.length, this.#board.size),
    );

    const title = result ? headline({ mode: 'local', players: [] }, result, []) : t.discsTurn[mover];
    const saying = this.#loading ? { title: words.title } : { seat: result ? result.winner : mover, title };
    const comment = this.#draft.comments[moves];
    const said = comment?.length > SAID_CHARS ? `${[...comment].slice(0, SAID_CHARS).join('')}…` : comment;
    if (this.#refusal) this.layout.say({ ...saying, text: this.#refusal, tone: 'warn', spoken: '' });
    else if (comment && !problem) this.layout.say({ ...saying, text: said, spoken: comment });
    else if (result) this.layout.say({ ...saying, text: reasonText(result) });
    else if (problem) this.layout.say({ ...saying, text: problem, tone: 'warn' });
    else if (!analysis) this.layout.say({ ...saying, text: words.solving, spoken: '' });
    else if (analysis.unsolved)
      this.layout.say({
        ...saying,
        text: errorText('unsolved'),
        unseen: threats ? threatsSentence(threats) : '',
      });
    else {
      const best = bestScore(analysis.scores);
      const column = Number(line[0] ?? analysis.scores.indexOf(best) + 1);
      const text = `${words.bestIs(column, outcomeText(best, moves.length, this.#board.size))} ${line && words.lineIs([...line].join(' '))}`;
      this.layout.say({ ...saying, text: text.trim(), unseen: threats ? threatsSentence(threats) : '' });
    }
    this.#drawControls();
  }

  #drawControls() {
    const [tree, { moves, line }] = [this.#tree, this.#tree];
    const redo = () => this.#visit(line.slice(0, moves.length + 1));
    fill(
      this.#buttons,
      button(coach.undo, () => this.#visit(moves.slice(0, -1)), { icon: 'undo', off: !moves, key: 'undo' }),
      button(words.redo, redo, { icon: REDO, off: moves === line, key: 'redo' }),
      button(words.clear, () => this.reset(''), { icon: 'again', off: !line, key: 'clear' }),
    );
    const prune = () => {
      tree.prune(moves);
      this.#visit(tree.moves);
    };
    fill(
      this.#list,
      moveList(tree, this.#starter, (visited) => this.#visit(visited)),
      line &&
        row(
          button(words.deleteMove, prune, { off: !moves, key: 'prune' }),
          button(words.reviewGame, this.#path(line, 'analysis/review'), { icon: 'review', key: 'review' }),
        ),
    );
    const play = () => tryFrom({ moves, starter: this.#starter, board: this.#board.size }, this.#server);
    fill(
      this.#share,
      copyField(words.positionLink, `${this.#server.url.replace(/\/$/, '')}/${this.#path(moves)}`),
      picturesButton(this.#path(moves)),
      button(words.playFromHere, play, { off: this.#over, key: 'try' }),
    );
  }
}

/**
 * An address with anything else than our own parameters, such as `?pos=4453`, is read as a pasted link.
 * @param {URLSearchParams} query
 */
function positionIn(query) {
  const foreign =
    location.hash || [...query.keys()].some((name) => !['moves', 'starter', 'ply', 'board'].includes(name));
  return query.get('moves') || (foreign ? location.href : '');
}

/** @param {import('../navigation.js').Page} page @param {Wire.Seat} asked The address's starter. @param {Wire.ServerInfo} server */
async function showPasted(page, asked, server) {
  const { query, signal } = page;
  const [reading, { showReview }] = await Promise.all([
    api('POST', 'positions', { body: { text: positionIn(query), board: query.get('board') }, signal }),
    import('./review.js'),
  ]);
  const { moves, board } = reading;
  const starter = reading.starter === 2 ? 2 : asked;
  const result = starter === reading.starter ? reading.result : swapped(reading.result);
  const path = /** @type {const} */ (
    `analysis/review?moves=${moves}${starter === 2 ? '&starter=2' : ''}${boardQuery(board)}`
  );
  const game = { moves, starter, board, result, given: 0, mode: 'local', players: [] };
  if (!signal.aborted) showReview(page, game, server, { page: path, review: path });
}

/** @param {AbortSignal} signal */
async function serverWithAnalysis(signal) {
  const server = await api('GET', 'server', { signal });
  if (!server.analysis) throw new Refusal({ code: 'analysis_off' });
  return server;
}

/** @param {import('../navigation.js').Page} page @param {Wire.Seat} starter @param {Wire.ServerInfo} server */
function mountBoard({ root, signal }, starter, server) {
  const board = new AnalysisBoard(starter, server, signal);
  setTitle(words.title);
  fill(root, board.layout.element);
  listenToKeys((command, repeated) => board.key(command, repeated), signal);
  return board;
}

/** @param {import('../navigation.js').Page} page @param {import('./drafts.js').Draft} draft */
export async function showDraft(page, draft) {
  const server = await serverWithAnalysis(page.signal);
  mountBoard(page, draft.starter, server).open(draft, page.query.get('moves') ?? '');
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { param, query, signal } = page;
  const server = await serverWithAnalysis(signal);
  const starter = query.get('starter') === '2' ? 2 : 1;
  const name = query.get('board') ?? '7x6';
  if (!/^(6x5|7x6|8x7)$/.test(name)) throw new Refusal({ code: 'bad_board' });
  if (param === 'review') {
    try {
      return await showPasted(page, starter, server);
    } catch (error) {
      // The board below names the move at fault, and lets it be put right.
      if (!refusedWith(error, 'bad_moves')) throw error;
    }
  }
  const [board, text] = [mountBoard(page, starter, server), positionIn(query)];
  board.resize(name);
  const draft = draftWith(text, starter, name);
  if (draft) return board.open(draft, text);
  return text ? board.load(text) : board.reset('');
}

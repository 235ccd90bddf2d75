/** A room on screen, for players and spectators alike. */
import { Board } from '../board/board.js';
import { keyLegend, listenToKeys, steer } from '../board/keys.js';
import { boardLayout, prompt, statusLine } from '../board/layout.js';
import { celebrate } from '../board/motion.js';
import { stepButtons, stepByKey } from '../board/stepper.js';
import { Refusal } from '../net/api.js';
import { noteBuild, reloadIfOutdated } from '../net/upgrade.js';
import { pref } from '../prefs.js';
import { explain, seatName, t } from '../text/index.js';
import { every, fill, h, pause, redraw } from '../ui/dom.js';
import { announce, setTitle, toast } from '../ui/notices.js';
import { blank, button, disc, hint } from '../ui/parts.js';
import { chime } from '../ui/sound.js';
import { newGame, reviewButton, shareButton, soloActions } from './actions.js';
import { Commentary, lastMoveText, statusText } from './commentary.js';
import { moveList } from './move-list.js';
import { Panels } from './panels.js';
import { LevelRecord, resultBanner } from './record.js';
import { Seats } from './seats.js';
import { Session } from './session.js';

/** The machine answers at once, so its reply is held for as long as a quick person would take. */
const THINK_MS = 450;
const GLIDE_MS = 170;
const TICK_MS = 100;

/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {(code: string, failure: Wire.Failure | null) => void} gone Called when the room no longer exists.
 * @property {(state: Wire.State) => string} describe Draws the screen's own heading, and gives its title.
 * @property {typeof import('./online.js').Online} [Online] For screens that may show two devices' games.
 * @property {boolean} [spectate] Whether even a player only watches.
 */

export class Table {
  #board = new Board({ drop: (column) => this.#drop(column) });
  layout = boardLayout(this.#board);
  /** @type {Session | null} */
  session = null;

  #seats = new Seats(this.layout.seats);
  #commentary = new Commentary();
  #record;
  #moveList = h('div', 'stack move-list');
  #ownPrompt = h('div', 'stack');
  #ownActions = h('div', 'stack');
  /** @type {import('./online.js').Online | null} */
  #online = null;
  /** @type {Panels | null} */
  #panels = null;
  /** @type {Wire.State | null} */
  #drawn = null;
  /** @type {number | null} The ply that a spectator has stepped back to. */
  #past = null;
  #note = '';

  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#record = new LevelRecord(() => this.#draw(), options.signal);
    this.layout.prompt.append(this.#ownPrompt);
    this.layout.actions.append(this.#ownActions);
    this.layout.cards.append(this.#record.element, this.#moveList);
    fill(this.layout.status, h('span', 'faint', t.connecting));
  }

  /** @param {string} code */
  connect(code) {
    const { signal, gone, Online, spectate } = this.#options;
    /** @type {Session} */
    const session = new Session(
      code,
      {
        changed: () => this.#draw(),
        refused: (why) => this.#refused(why),
        reacted: (reacted) => this.#reacted(reacted),
        landed: () => (document.hidden ? Promise.resolve() : this.#board.settled),
        pace: (aim) => this.#pace(session, aim),
        gone,
        spectate,
      },
      signal,
    );
    this.session = session;
    this.#panels = new Panels(this.layout, { session, board: this.#board, signal });
    if (Online) {
      this.#online = new Online(session, () => this.#draw(), signal);
      this.layout.prompt.prepend(this.#online.prompt);
      this.layout.actions.prepend(this.#online.actions);
      this.layout.cards.append(this.#online.cards);
    }
    listenToKeys((command, repeated) => this.#key(session, command, repeated), signal);
    every(TICK_MS, () => this.#tick(session), signal);
    document.addEventListener('visibilitychange', () => this.#draw(), { signal });
    signal.addEventListener('abort', () => session.unsent && toast(t.keptUnsent));
  }

  /** Whether a spectator has stepped back from the game as it stands. */
  get inThePast() {
    return this.#past !== null;
  }

  /** @param {number} column */
  #drop(column) {
    const state = this.session?.state;
    if (this.session?.unsent) toast(t.waitForUnsent);
    else if (this.session?.myTurn) this.session.play(column);
    else if (state?.you.length && state.game.turn) announce(t.errors.not_your_turn);
  }

  /** @param {Session} session @param {import('../board/keys.js').Command} command @param {boolean} repeated */
  #key(session, command, repeated) {
    const { state } = session;
    if (!state || this.#board.element.inert || (state.players.includes(null) && !session.myTurn))
      return false;
    if (!state.you.length) return stepByKey(this.#steps(session), command);
    if (command !== 'new' && !(command === 'drop' && state.game.result))
      return steer(this.#board, command, repeated);
    // A key still held from the winning move must not wipe the result.
    if (!repeated) newGame(session);
    return true;
  }

  /** @param {Session} session @param {() => void} aim */
  async #pace(session, aim) {
    if (document.hidden) return;
    if (session.state?.mode !== 'exhibition') await Promise.all([this.#board.settled, pause(THINK_MS)]);
    aim();
    await pause(GLIDE_MS);
  }

  /** @param {Session} session */
  #tick(session) {
    const { state } = session;
    if (state?.mode !== 'online') return;
    session.aim(this.#board.aim);
    this.#seats.draw(session);
    this.#online?.draw(state, this.layout.cover);
    this.#commentary.follow(session);
  }

  /** @param {string} code */
  #refused(code) {
    // These errors close the room, and `gone` shows a screen for them.
    if (/^(no_such_room|room_closed|challenge_)/.test(code)) return;
    if (code === 'server_full' && !this.session?.state) {
      const { title, text } = t.troubles.server_full;
      redraw(this.layout.cover, code, () =>
        h('div', { class: 'card', role: 'alert' }, blank(h('h2', '', title), text)),
      );
      return;
    }
    const text = explain(new Refusal({ code }));
    if (code === 'seat_taken') this.#note = text;
    toast(text);
    chime('refusal');
  }

  /** @param {Wire.Reacted} reacted */
  #reacted(reacted) {
    const state = this.session?.state;
    if (!state || !(pref('reactions') || state.you.includes(reacted.seat))) return;
    const words = this.#seats.react(reacted);
    if (words) announce(`${seatName(state, reacted.seat)}: ${words}`);
  }

  /** @param {Session} session */
  #steps({ moves, state }) {
    /** @param {number} ply */
    const seek = (ply) => {
      this.#past = ply < moves.length ? ply : null;
      this.#draw();
      const where = ply ? t.moveOf(ply, moves.length) : t.emptyBoard;
      if (state) announce(`${where}. ${lastMoveText(state, moves.slice(0, ply))}`);
    };
    return { ply: this.#past ?? moves.length, length: moves.length, seek };
  }

  #draw() {
    const { session } = this;
    const state = session?.state;
    if (!session || !state || this.#options.signal.aborted) return;
    const { game, you } = state;
    this.#reactToChange(this.#drawn, state);
    this.#drawn = state;

    this.#seats.draw(session);
    this.#drawActions(session, state);
    if (state.mode === 'online') this.#online?.draw(state, this.layout.cover);
    else redraw(this.layout.cover, null, () => null);
    const atPlay = you.length > 0 && !state.players.includes(null);
    redraw(this.layout.legend, atPlay, () => atPlay && keyLegend(state.board.columns));
    this.#board.element.inert = this.layout.cover.hasChildNodes();
    if (state.mode === 'ai' && you.length) this.#record.follow(state);
    this.#drawBoard(session, state);
    this.#panels?.draw(state);
    this.#commentary.follow(session);
    setTitle(this.#options.describe(state), session.myTurn && state.mode !== 'local');

    noteBuild(state.build);
    const betweenGames = !game.result && session.moves.length <= game.given;
    const unattended = document.hidden && !session.pending && !session.room.givingUp && !game.time?.running;
    if ((betweenGames || unattended) && !document.querySelector('dialog[open], input:focus'))
      reloadIfOutdated();
  }

  /**
   * Does what must happen once for a change of state, and not at every redraw.
   * @param {Wire.State | null} before
   * @param {Wire.State} state
   */
  #reactToChange(before, state) {
    if (!before) return;
    const { game, you } = state;
    if (before.game.id !== game.id || (this.#past ?? 0) >= game.moves.length) this.#past = null;
    if (before.code !== state.code) dispatchEvent(new Event('codechange'));
    if (before.you.length && !you.length) toast(t.unseated);
    if (you.length || state.players.includes(null)) this.#note = '';
    const winner = !before.game.result && game.result?.winner;
    if (winner && you.includes(winner)) celebrate(this.#board.element, winner);
  }

  /** @param {Session} session @param {Wire.State} state */
  #drawBoard(session, state) {
    const { moves, turn, myTurn, unsent, pending } = session;
    const past = this.#past;
    const result = past === null ? state.game.result : null;
    const board = this.#board;
    board.resize(state.board);
    board.show(moves.slice(0, past ?? undefined), state.game.starter, result?.lines, state.game.given);
    board.repeats = state.mode === 'local';
    board.element.toggleAttribute('data-unsent', unsent && pending !== '');
    board.offer(
      past === null && !unsent ? turn : null,
      myTurn || !turn ? undefined : session.room.hovers[turn],
    );
    const [feat] = this.#record.feats;
    redraw(board.lane, [result, feat], () => result && resultBanner(result, feat));

    // While a disc is unsent, the status must not say that the rival is thinking.
    const now = unsent ? (pending ? t.unsent : t.unsentEnding) : statusText(state, turn);
    const text = past === null ? now : past ? t.moveOf(past, moves.length) : t.emptyBoard;
    redraw(this.layout.status, [text, result?.winner], () => [
      result?.winner && state.you.length !== 1 && disc(result.winner),
      statusLine(text),
    ]);
    this.layout.status.classList.toggle('faint', unsent || (!myTurn && !result));
    const { dataset } = this.layout.element;
    const cheered = result?.winner && (!state.you.length || state.you.includes(result.winner));
    if (result) dataset.result = cheered ? 'won' : 'over';
    else delete dataset.result;
    redraw(this.#moveList, [state.game.id, state.game.moves, past], () =>
      moveList(state.game, past ?? state.game.moves.length),
    );
  }

  /** @param {Session} session @param {Wire.State} state */
  #drawActions(session, state) {
    const over = state.game.result && state.game.id;
    const back = () => this.#steps(session).seek(session.moves.length);
    redraw(this.#ownPrompt, [this.inThePast, this.#note], () =>
      this.inThePast
        ? prompt(t.inThePast, button(t.backToLive, back, { kind: 'primary' }))
        : this.#note && prompt(this.#note),
    );
    if (state.you.length) {
      redraw(this.#ownActions, over, () => state.mode !== 'online' && soloActions(session, state));
      return;
    }
    const steps = this.#steps(session);
    const open = state.players.includes(null);
    const taken = state.mode === 'online' && !state.watch_only && !state.listed;
    redraw(
      this.#ownActions,
      [over, steps.ply, steps.length, open],
      () =>
        !open && [
          h('div', 'row steps', stepButtons(steps, t.steps.now), reviewButton(state), shareButton(session)),
          h('p', 'hint centred', taken ? t.seatsTaken : t.spectating),
        ],
    );
    if (state.mode === 'exhibition') redraw(this.#record.element, true, () => hint(t.exhibitionHint));
  }
}

/** The parts of a table that only games between two devices have. Loaded when one is opened. */
import { other } from '../board/cells.js';
import { identify } from '../net/identity.js';
import { pref, setPref } from '../prefs.js';
import { clockName, explain, known, seatName, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { fill, h, redraw } from '../ui/dom.js';
import { copyField, field, form, nameInput, saveName, submit, toggle } from '../ui/forms.js';
import { announce } from '../ui/notices.js';
import { button, card, chip, emblem, hint, row } from '../ui/parts.js';
import { newGame, reviewButton, shareButton } from './actions.js';
import { EMOJI } from './seats.js';
import { linkPanel, reachWarning } from './share.js';

/** @import { Child } from '../ui/dom.js' */

/** @param {Child} text @param {Child[]} answers */
const prompt = (text, ...answers) => h('div', 'prompt', h('p', '', text), answers.length > 0 && row(answers));

/** @param {number} ms @param {number} since */
const secondsLeft = (ms, since) => Math.max(0, Math.ceil((ms - (performance.now() - since)) / 1000));

export class Online {
  /** Whether a visitor has put the invitation aside to watch. */
  #watching = false;
  #saidDue = false;
  #session;
  #commentary;
  #changed;
  #offers = h('div', 'stack');
  #countdown = h('div', 'stack');
  #buttons = h('div', 'stack');
  actions = h('div', 'stack', this.#offers, this.#countdown, this.#buttons);
  cards = h('div', 'stack');

  /**
   * @param {import('./session.js').Session} session
   * @param {import('./commentary.js').Commentary} commentary
   * @param {() => void} changed Asks for a redraw.
   */
  constructor(session, commentary, changed) {
    this.#session = session;
    this.#commentary = commentary;
    this.#changed = changed;
  }

  /** @param {Wire.State} state @param {HTMLElement} cover */
  draw(state, cover) {
    const { you, game } = state;
    const free = state.players.includes(null);
    const invited = free && !you.length && !state.watch_only;
    const host = seatName(state, 1);
    const showing = free && you.length ? 'links' : invited && !this.#watching && 'invitation';
    redraw(cover, [showing, showing && host, showing && state.url], () => {
      if (showing === 'links')
        return h(
          'div',
          'card centred',
          h('h2', '', t.passItOn),
          linkPanel(state.code, state.url, t.inviteLink),
        );
      return showing && this.#invitation(state);
    });

    const rival = you.length ? seatName(state, other(you[0])) : '';
    redraw(
      this.#offers,
      [game.offers, game.number, rival],
      () => rival && game.offers.map((offer) => this.#offer(offer, state, rival)),
    );
    this.#drawCountdown(state, rival);
    const facts = [
      you,
      rival,
      free,
      invited && this.#watching,
      state.started,
      game.number,
      Boolean(game.result),
      game.offers,
      Math.min(2, game.moves.length),
    ];
    redraw(this.#buttons, facts, () => {
      if (you.length) return this.#playerButtons(state);
      return invited && this.#watching && button(t.takeSeat, () => this.#watch(false), { kind: 'primary' });
    });
    redraw(this.cards, [you, free, state.watch_url], () => {
      if (!you.length) return null;
      if (!free) return this.#reactions();
      return [
        reachWarning(state),
        card(t.watchLink, hint(t.watchLinkHint), copyField(t.watchLink, state.watch_url)),
      ];
    });
  }

  /** @param {boolean} watching */
  #watch(watching) {
    this.#watching = watching;
    this.#changed();
  }

  /** @param {Wire.State} state */
  #invitation(state) {
    const watch = button(t.justWatch, () => this.#watch(true));
    const answer = h('div', 'answer');
    identify().then(
      () => {
        const name = nameInput();
        const join = async () => {
          await saveName(name);
          this.#session.sit();
        };
        fill(answer, form(join, field(t.yourName, name), row(submit(t.join), watch)));
      },
      (error) => fill(answer, h('div', 'stack', h('p', 'warning', explain(error)), watch)),
    );
    return h(
      'div',
      'card centred',
      emblem(),
      h('h2', 'invites', t.invitesYou(seatName(state, 1))),
      chip(clockName(state.clock), 'games'),
      answer,
    );
  }

  /** @param {'offer' | 'accept' | 'decline' | 'withdraw'} type @param {string} kind */
  #say(type, kind) {
    const game = this.#session.state?.game;
    if (!game) return;
    if (type === 'withdraw') this.#commentary.withdrawn = kind;
    this.#session.send({ type, kind, game: game.number, ply: game.moves.length });
  }

  /** @param {Wire.Offer} offer @param {Wire.State} state @param {string} rival */
  #offer({ kind, seat }, state, rival) {
    const words = known(t.offers, kind);
    if (!words) return null;
    if (state.you.includes(seat))
      return prompt(
        words.sent,
        button(t.withdraw, () => this.#say('withdraw', kind)),
      );
    return prompt(
      words.received(rival),
      button(t.accept, () => this.#say('accept', kind), { kind: 'primary', key: `accept-${kind}` }),
      button(t.decline, () => this.#say('decline', kind), { key: `decline-${kind}` }),
    );
  }

  /**
   * The rival's absence, or the time left for a first move.
   * @param {Wire.State} state
   * @param {string} rival
   */
  #drawCountdown({ you, game, started, players }, rival) {
    const { presence, presenceAt, timeAt, myTurn } = this.#session;
    const playing = you.length > 0 && !game.result && !players.includes(null);
    const claimMs = presence?.claim_in_ms;
    const away = playing && presence?.online[other(you[0]) - 1] === false && (started || claimMs != null);
    const claim = away && claimMs != null ? secondsLeft(claimMs, presenceAt) : null;
    const firstMs = game.time?.first_move_ms;
    const first = playing && !away && firstMs != null ? secondsLeft(firstMs, timeAt) : null;
    const begun = game.moves.length >= 2;
    // A countdown is said once, and not at every second.
    const due = claim === 0 ? t.canClaim : first !== null && myTurn ? t.firstMoveYours(first) : '';
    if (due && !this.#saidDue) announce(due);
    this.#saidDue = Boolean(due);
    redraw(this.#countdown, [away, claim, first, first !== null && myTurn, begun, rival, game.number], () => {
      if (first !== null) return hint((myTurn ? t.firstMoveYours : t.firstMoveTheirs)(first));
      if (!away) return null;
      if (claim !== 0)
        return prompt(`${t.rivalLeft(rival)} ${claim === null ? t.gameWaits : t.claimIn(claim)}`);
      const send = () => this.#session.send({ type: 'claim', game: game.number });
      return prompt(t.rivalLeft(rival), button(begun ? t.claimWin : t.callOff, send, { kind: 'primary' }));
    });
  }

  /** @param {Wire.State} state */
  #playerButtons(state) {
    const session = this.#session;
    const { game, you } = state;
    /** @param {string} kind */
    const offered = (kind) => game.offers.some((offer) => offer.kind === kind);
    if (game.result) {
      const rematch =
        !offered('rematch') &&
        state.players.every((player) => player?.name) &&
        button(t.rematch, () => newGame(session), { kind: 'primary', icon: 'again' });
      return row(rematch, reviewButton(state), shareButton(session));
    }
    if (!state.started && !state.quick) {
      if (you[0] === 2)
        return row(
          button(t.standUp, () => session.send({ type: 'stand' })),
          shareButton(session),
        );
      const close = async () =>
        (await confirmed(t.closeRoomQuestion)) && session.send({ type: 'close_room' });
      const free = state.players[1] && button(t.freeTheSeat, () => session.send({ type: 'free_seat' }));
      return row(free, button(t.closeRoom, close));
    }
    const hasMoved = game.moves.length > (game.starter === you[0] ? 0 : 1);
    return row(
      button(t.offers.takeback.ask, () => this.#say('offer', 'takeback'), {
        off: !hasMoved || offered('takeback'),
        key: 'takeback',
      }),
      button(t.offers.draw.ask, () => this.#say('offer', 'draw'), {
        off: !game.moves || offered('draw'),
        key: 'draw',
      }),
      button(t.resign, () => newGame(session), { off: !game.moves, key: 'resign' }),
      shareButton(session),
    );
  }

  #reactions() {
    const buttons = Object.entries(EMOJI).map(([reaction, emoji]) => {
      const label = known(t.reactions, reaction);
      const onclick = () => this.#session.send({ type: 'react', reaction });
      return h('button', { class: 'button quiet', 'aria-label': label, title: label, onclick }, emoji);
    });
    return h(
      'section',
      { class: 'card', 'aria-label': t.reactionsLabel },
      h('div', 'emoji', buttons),
      toggle(t.showReactions, '', pref('reactions'), (on) => setPref('reactions', on)),
    );
  }
}

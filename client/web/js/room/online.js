/** The parts of a table that only games between two devices have. Loaded when one is opened. */
import { other } from '../board/cells.js';
import { prompt } from '../board/layout.js';
import { pref, setPref } from '../prefs.js';
import { known, seatName, t } from '../text/index.js';
import { keepAwake } from '../ui/awake.js';
import { confirmed } from '../ui/dialog.js';
import { h, redraw, within } from '../ui/dom.js';
import { copyField, toggle } from '../ui/forms.js';
import { announce, toast } from '../ui/notices.js';
import { button, card, hint, row } from '../ui/parts.js';
import { newGame, reviewButton, shareButton } from './actions.js';
import { may } from './allowed.js';
import { elapsed } from './clock.js';
import { endedOfferText } from './endings.js';
import { guestCard, hostCard } from './invitation.js';
import { words } from './online-text.js';
import { EMOJI } from './seats.js';
import { reachWarning } from './share.js';
import { follow, isOnTheClock, remember, unfollow } from './way-back.js';

/** @param {number} ms */
const seconds = (ms) => Math.max(0, Math.ceil(ms / 1000));

export class Online {
  /** Whether the cover is put aside: by a visitor to watch, or by the host to drop the first disc. */
  #aside = false;
  #saidDue = false;
  /** The `seq` of the last ended offer that the person was told of. */
  #toldOffer = 0;
  #session;
  #changed;
  #signal;
  /** @type {'none' | 'open' | 'playing' | null} Whether the person has a clock here, and a rival. */
  #phase = null;
  /** @type {AbortController | null} */
  #awake = null;
  prompt = h('div', 'stack');
  actions = h('div', 'stack');
  cards = h('div', 'stack');

  /**
   * @param {import('./session.js').Session} session
   * @param {() => void} changed Asks for a redraw.
   * @param {AbortSignal} signal
   */
  constructor(session, changed, signal) {
    this.#signal = signal;
    signal.addEventListener('abort', () => {
      if (session.state && isOnTheClock(session.state)) follow(session.state.code);
    });
    this.#session = session;
    this.#changed = changed;
  }

  /** @param {Wire.State} state @param {HTMLElement} cover */
  draw(state, cover) {
    const { you, game } = state;
    const free = state.players.includes(null);
    // A visitor with no cookie lacks the action `sit`, but accepting an open invitation makes them a player.
    const open = !state.watch_only && (state.origin !== 'challenge' || may(state, 'sit'));
    const invited = free && !you.length && open;
    const early = free && this.#session.myTurn;
    const aside = this.#aside && (invited || early);
    const showing = !aside && (invited ? 'guest' : free && you.length > 0 && 'host');
    redraw(cover, showing && [showing, seatName(state, 1), state.url, state.rival_name], () => {
      if (showing === 'host') return hostCard(state, this.#signal);
      return showing && guestCard(this.#session, state, () => this.#putAside(true), this.#signal);
    });

    const rival = you.length ? seatName(state, other(you[0])) : '';
    this.#followClock(state);
    this.#tellEndedOffer(state);
    this.#drawPrompt(state, rival);
    // `move` is left out, because it changes at every move and has no button.
    const { actions, offerable } = state;
    const buttons = actions.filter((action) => action !== 'move');
    const facts = [
      you,
      free,
      invited,
      early,
      aside,
      game.id,
      Boolean(game.result),
      game.offers,
      buttons,
      offerable,
    ];
    redraw(this.actions, facts, () => {
      if (!you.length) return aside && button(t.takeSeat, () => this.#putAside(false), { kind: 'primary' });
      const first = early && button(aside ? words.backToLink : words.firstDisc, () => this.#putAside(!aside));
      return row(first, this.#playerButtons(state));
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

  /**
   * In a timed game, keeps the screen on, and notes the room so that other screens can link back to it.
   * @param {Wire.State} state
   */
  #followClock(state) {
    const phase = !isOnTheClock(state) ? 'none' : state.players.includes(null) ? 'open' : 'playing';
    if (phase === this.#phase) return;
    this.#phase = phase;
    this.#awake?.abort();
    if (phase !== 'none') keepAwake((this.#awake = within(this.#signal)).signal);
    remember(state.code, phase === 'playing');
    unfollow(state.code);
  }

  /** @param {Wire.State} state */
  #tellEndedOffer(state) {
    const ended = state.game.ended_offer;
    if (!ended || ended.seq <= this.#toldOffer || !state.you.length) return;
    this.#toldOffer = ended.seq;
    toast(endedOfferText(state, ended));
  }

  /** @param {boolean} aside */
  #putAside(aside) {
    this.#aside = aside;
    this.#changed();
  }

  /** @param {'offer' | 'accept' | 'decline' | 'withdraw'} type @param {string} kind */
  #say(type, kind) {
    const game = this.#session.state?.game;
    if (!game) return;
    // A disc that is not yet confirmed counts, since it reaches the server first.
    this.#session.send({ type, kind, game: game.number, ply: this.#session.moves.length });
  }

  /** @param {Wire.Offer} offer @param {Wire.State} state @param {string} rival */
  #offer({ kind, seat }, state, rival) {
    const offer = known(t.offers, kind);
    if (!offer) return null;
    if (state.you.includes(seat))
      return prompt(
        offer.sent,
        button(t.withdraw, () => this.#say('withdraw', kind), { key: `withdraw-${kind}` }),
      );
    const accept = () => (kind === 'rematch' ? newGame(this.#session) : this.#say('accept', kind));
    return prompt(
      offer.received(rival),
      button(t.accept, accept, { kind: 'primary', key: `accept-${kind}` }),
      button(t.decline, () => this.#say('decline', kind), { key: `decline-${kind}` }),
    );
  }

  /**
   * Draws the one thing that most needs the player's attention: an absence, an offer, or a countdown.
   * @param {Wire.State} state
   * @param {string} rival
   */
  #drawPrompt(state, rival) {
    const { you, game, started, players } = state;
    const { myTurn, room } = this.#session;
    const { presence, presenceAt, timeAt, lostAt } = room;
    const now = performance.now();
    // Without a connection, the page cannot know that a countdown is still right.
    const playing = you.length > 0 && !game.result && !players.includes(null) && lostAt === null;
    const claimMs = presence?.claim_in_ms;
    const away = playing && presence?.online[other(you[0]) - 1] === false && (started || claimMs != null);
    const absence = away && (presence?.left?.[other(you[0]) - 1] ? t.rivalLeft : words.notConnected)(rival);
    const claim = away && claimMs != null ? seconds(claimMs - (now - presenceAt)) : null;
    const firstMs = game.time?.first_move_ms;
    const first = playing && state.clock && firstMs != null ? seconds(firstMs - elapsed(room)) : null;
    const held = playing ? seconds((game.time?.held_ms ?? 0) - (now - timeAt)) : 0;
    const offers = rival ? game.offers.filter(({ kind }) => known(t.offers, kind)) : [];
    const offer = offers.find(({ seat }) => !you.includes(seat)) ?? offers[0];
    const begun = game.moves.length - game.given >= 2;
    const hosting = you.length > 0 && players.includes(null) && state.clock;

    // A countdown is said once, and not at every second.
    const due = claim === 0 ? t.canClaim : first !== null && myTurn ? t.firstMoveYours(first) : '';
    if (due && !this.#saidDue) announce(due);
    this.#saidDue = Boolean(due);

    const send = () => this.#session.send({ type: 'claim', game: game.number });
    const facts = claim === 0 ? [begun, absence] : (offer ?? [absence, claim, held, first, myTurn, hosting]);
    redraw(this.prompt, [facts, rival, game.number], () => {
      if (claim === 0)
        return prompt(`${absence}`, button(begun ? t.claimWin : t.callOff, send, { kind: 'primary' }));
      if (offer) return this.#offer(offer, state, rival);
      if (held) return prompt(words.held(held));
      if (first !== null) return prompt((myTurn ? t.firstMoveYours : t.firstMoveTheirs)(first));
      const meanwhile = state.origin === 'tournament' && state.clock ? t.clockGoesOn : t.gameWaits;
      if (away) return prompt(`${absence} ${claim === null ? meanwhile : t.claimIn(claim)}`);
      return hosting && prompt(words.stayNear);
    });
  }

  /** @param {Wire.State} state */
  #playerButtons(state) {
    const session = this.#session;
    const { game, you } = state;
    if (game.result) {
      const asked = game.offers.some(({ seat }) => you.includes(seat));
      const look = /** @type {const} */ ({ kind: 'primary', icon: 'again', off: asked, key: 'rematch' });
      const rematch = (asked || may(state, 'rematch')) && button(t.rematch, () => newGame(session), look);
      return [rematch, reviewButton(state), shareButton(session)];
    }
    if (may(state, 'stand'))
      return [button(t.standUp, () => session.send({ type: 'stand' })), shareButton(session)];
    if (may(state, 'close_room')) {
      const close = async () => {
        const unstarted = session.asLongAs((now) => may(now, 'close_room'));
        if (await confirmed(t.closeRoomQuestion, unstarted)) session.send({ type: 'close_room' });
      };
      const free = state.players[1] && may(state, 'free_seat');
      return [
        free && button(t.freeTheSeat, () => session.send({ type: 'free_seat' })),
        button(t.closeRoom, close),
      ];
    }
    /** @param {'takeback' | 'draw'} kind */
    const ask = (kind) =>
      button(t.offers[kind].ask, () => this.#say('offer', kind), {
        off: !state.offerable.includes(kind),
        key: kind,
      });
    return [
      state.rules?.takebacks !== 'never' && ask('takeback'),
      ask('draw'),
      button(t.resign, () => newGame(session), { off: !may(state, 'resign'), key: 'resign' }),
      shareButton(session),
    ];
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
      toggle(
        t.showReactions,
        '',
        () => pref('reactions'),
        (on) => setPref('reactions', on),
      ),
    );
  }
}

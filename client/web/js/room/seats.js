/** The two players' plates: name, clock, presence and reactions, with the tally between them. */
import { known, levelName, seatName, t } from '../text/index.js';
import { h, redraw } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { disc } from '../ui/parts.js';
import { clockText, LOW_TIME_MS, timeLeft } from './clock.js';

/** @import { Session } from './session.js' */

const REACTION_MS = 3000;

export const EMOJI = { hello: '👋', good_move: '👏', thinking: '🤔', oops: '😅', wow: '😮', good_game: '🤝' };

/** @param {Wire.Seat} seat @param {string} name @param {import('../ui/dom.js').Child} detail */
export const plateContent = (seat, name, detail) => [
  disc(seat),
  h('span', 'unseen', `${t.discs[seat]}: `),
  h('span', { class: 'name', dir: 'auto' }, name.replace(/[\u2068\u2069]/g, '')),
  h('span', 'detail', detail),
];

/** @param {Session} session @param {Wire.State} state @param {Wire.Seat} seat */
function detailOf({ room: { presence } }, state, seat) {
  const player = state.players[seat - 1];
  if (!player) return '';
  if (player.strength) return t.strength(player.strength);
  if (player.level) return levelName(player.level);
  if (state.mode === 'local') return t.discs[seat];
  if (state.you.includes(seat)) return t.you;
  if (presence?.online[seat - 1] === false) return t.away;
  return state.clock || state.days_per_move ? '' : t.present;
}

export class Seats {
  #plates = { 1: h('div', 'plate seat1'), 2: h('div', 'plate seat2') };
  #between = h('div', 'between');
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.append(this.#plates[1], this.#between, this.#plates[2]);
  }

  /** @param {Session} session */
  draw(session) {
    const { state, presence, lostAt } = session.room;
    if (!state) return;
    for (const seat of /** @type {const} */ ([1, 2])) {
      const plate = this.#plates[seat];
      const [name, detail, ms] = [
        seatName(state, seat),
        detailOf(session, state, seat),
        timeLeft(session.room, seat),
      ];
      plate.classList.toggle('active', session.turn === seat);
      plate.classList.toggle('winner', state.game.result?.winner === seat);
      plate.classList.toggle('away', detail === t.away || !state.players[seat - 1]);
      redraw(plate, [name, detail, ms === null], () =>
        plateContent(seat, name, [
          // Orca reads a timer's name, and not its text.
          ms !== null &&
            h('b', { class: 'clock', role: 'timer', id: `clock${seat}`, 'aria-labelledby': `clock${seat}` }),
          h('span', '', detail),
        ]),
      );
      const clock = plate.querySelector('.clock');
      if (clock && ms !== null) {
        const unsure = lostAt !== null && state.game.time?.running === seat;
        const text = clockText(ms) + (unsure ? '?' : '');
        if (clock.textContent !== text) clock.textContent = text;
        clock.classList.toggle('low', ms < LOW_TIME_MS);
      }
    }
    const counted = ['online', 'local', 'exhibition'].includes(state.mode);
    // The tally's line is kept free before there is one, so that nothing moves.
    this.#between.classList.toggle('counted', counted);
    const hasScore = state.tally.draws > 0 || state.tally.wins.some(Boolean);
    const tally = counted && hasScore && state.tally.wins.join('–');
    const draws = tally ? state.tally.draws : 0;
    const watching = presence?.spectators ?? 0;
    redraw(this.#between, [tally, draws, watching], () => [
      tally
        ? h('b', 'tally', h('span', 'unseen', `${t.tally}: `), tally)
        : h('span', { class: 'versus', 'aria-hidden': true }, 'vs'),
      draws > 0 &&
        h(
          'span',
          { class: 'draws', role: 'img', 'aria-label': t.draws(draws), title: t.draws(draws) },
          `½ × ${draws}`,
        ),
      watching > 0 &&
        h(
          'span',
          { class: 'watching', role: 'img', 'aria-label': t.watching(watching) },
          icon('watch'),
          watching,
        ),
    ]);
  }

  /**
   * Shows a reaction for a moment, and gives its words.
   * @param {Wire.Reacted} reacted
   */
  react({ seat, reaction }) {
    const words = known(t.reactions, reaction);
    if (!words) return null;
    const bubble = h('p', `bubble seat${seat}`, `${known(EMOJI, reaction)} ${words}`);
    this.#element.querySelector(`.bubble.seat${seat}`)?.remove();
    this.#element.append(bubble);
    setTimeout(() => bubble.remove(), REACTION_MS);
    return words;
  }
}

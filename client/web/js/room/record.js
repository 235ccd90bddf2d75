/** The person's record against one level, and what a game has just added to it. */
import { me, refreshMe } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { known, levelName, number, rankName, reasonText, t } from '../text/index.js';
import { h, redraw } from '../ui/dom.js';
import { chip, hint } from '../ui/parts.js';

const POINTS = 100;

/**
 * What a game has achieved, such as a new rank or best score, with the rarest first.
 * @param {Wire.LevelStats} before
 * @param {Wire.LevelStats} now
 */
const featsBetween = (before, now) =>
  [
    now.rank && now.rank !== before.rank && t.newRank(rankName(now.rank)),
    now.best_score > before.best_score && t.newBest,
    now.streak > 1 && (now.best_streak > before.best_streak ? t.newBestStreak : t.streakOf)(now.streak),
  ].filter((feat) => typeof feat === 'string');

/**
 * What stands over the board after a game: how it ended, or the score, its sum and the best feat.
 * @param {Wire.GameResult} result
 * @param {string | undefined} feat
 */
export function resultBanner(result, feat) {
  if (!result.score) return h('p', 'banner', reasonText(result));
  return h(
    'p',
    'banner',
    h('b', '', `+${t.points(result.score)}`),
    h('span', '', feat ? `★ ${feat}` : reasonText(result)),
    h('small', '', `${POINTS} + ${t.forDiscsLeft(result.score / POINTS - 1)}`),
  );
}

/** @param {string} level @param {Wire.LevelStats} stats */
function statsCard(level, stats) {
  const shown = /** @type {const} */ ([
    'best_score',
    'streak',
    'best_streak',
    'total_score',
    'played',
    'wins',
    'draws',
    'losses',
  ]);
  return h(
    'section',
    'card',
    h(
      'div',
      'spread',
      h('h2', '', t.recordAt(levelName(level))),
      stats.rank && chip(rankName(stats.rank), 'star', 'gold'),
    ),
    h(
      'dl',
      'stats',
      shown.map((name) => h('div', '', h('dt', '', t.stats[name]), h('dd', '', number(stats[name])))),
    ),
    hint(known(t.levelHints, level)),
  );
}

export class LevelRecord {
  element = h('div', 'stack');
  /** @type {string[]} */
  feats = [];
  /** @type {Wire.State | null} */
  #state = null;
  #refreshed;
  #signal;

  /** @param {() => void} refreshed Called when new figures have arrived. @param {AbortSignal} signal */
  constructor(refreshed, signal) {
    this.#signal = signal;
    this.#refreshed = refreshed;
  }

  /** @param {Wire.State} state Of a game against the machine, with the person seated. */
  follow(state) {
    const before = this.#state?.game;
    const { game } = (this.#state = state);
    if (before?.id !== game.id) this.feats = [];
    if (before?.id !== game.id || Boolean(before.result) !== Boolean(game.result)) {
      // This fails only when the screen is left or the device was removed, which the router reports.
      this.#refresh(before?.id === game.id).catch(() => {});
    }
    this.#draw();
  }

  get #level() {
    return this.#state?.players[1]?.level ?? '';
  }

  /** @param {boolean} justEnded */
  async #refresh(justEnded) {
    const [before, id] = [me?.levels[this.#level], this.#state?.game.id];
    const now = (await retrying(refreshMe, this.#signal)).levels[this.#level];
    if (justEnded && before && id === this.#state?.game.id) this.feats = featsBetween(before, now);
    this.#refreshed();
  }

  #draw() {
    const stats = me?.levels[this.#level];
    redraw(this.element, [stats, this.feats], () => [
      h(
        'div',
        { class: 'chips', role: 'status' },
        this.feats.map((feat) => chip(feat, 'star', 'gold')),
      ),
      // A record of nothing but zeros says nothing.
      stats?.played
        ? statsCard(this.#level, stats)
        : h('p', 'hint centred', known(t.levelHints, this.#level)),
    ]);
  }
}

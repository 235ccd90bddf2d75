/** The player's rating with its chart, and the leaderboard of established ones. */
import { render } from '../navigation.js';
import { api } from '../net/api.js';
import { asPlayer, identify, me, updateProfile } from '../net/identity.js';
import { isolated, number, t } from '../text/index.js';
import { fill, h, svg } from '../ui/dom.js';
import { toggle } from '../ui/forms.js';
import { attempt, setTitle } from '../ui/notices.js';
import { button, card, chip, heading, hint } from '../ui/parts.js';
import { words } from './text.js';

/** @param {Wire.RatingChange[]} changes At least one. */
function chart(changes) {
  const values = [changes[0].before, ...changes.map(({ after }) => after)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => [
    (100 * index) / (values.length - 1),
    high === low ? 50 : (100 * (high - value)) / (high - low),
  ]);
  return h(
    'div',
    {
      class: 'rating-chart',
      role: 'img',
      'aria-label': words.chart(values[0], values[values.length - 1], high),
    },
    h('div', '', h('small', '', high), h('small', '', low)),
    svg(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
      svg('polyline', { points: points.join(' ') }),
    ),
  );
}

/** @param {Wire.RatingHistory} history */
function ownCard({ rating, changes }) {
  if (!rating) return card(words.yourRating, hint(words.noRating), button(t.quickMatch, 'quick'));
  return card(
    words.yourRating,
    h(
      'div',
      'chips',
      h('b', 'rating', rating.value),
      rating.provisional && chip(words.provisional, undefined, 'gold'),
      chip(words.games(rating.games)),
    ),
    changes.length > 0 && chart(changes),
    rating.provisional && hint(words.provisionalHint),
  );
}

/** @param {Wire.RatedPlayer} player */
const tableLine = ({ place, name, rating, you }) =>
  h(
    'tr',
    you ? 'you' : '',
    h('td', '', h('span', `place place${place}`, place)),
    h('th', { scope: 'row' }, isolated(name), you && h('small', '', t.you)),
    h('td', '', rating.value),
    h('td', '', number(rating.games)),
  );

/** @param {Wire.RatingBoard} board */
function table({ entries, you }) {
  if (!entries.length) return hint(words.nobodyEstablished);
  const titles = ['#', t.player, words.rating, words.gamesColumn].map((title) =>
    h('th', { scope: 'col' }, title),
  );
  const lines = you && !entries.some((entry) => entry.you) ? [...entries, you] : entries;
  return h('table', 'leaders', h('thead', '', h('tr', '', titles)), h('tbody', '', lines.map(tableLine)));
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  // A visitor with no cookie can read the leaderboard too.
  await identify().catch(() => null);
  /** @type {[Wire.RatingBoard, Wire.RatingHistory | null]} */
  const [board, history] = await Promise.all([
    api('GET', 'ratings', { signal }),
    me && asPlayer('GET', 'me/ratings', { signal }),
  ]);
  if (signal.aborted) return;
  /** @param {boolean} leaderboard */
  const appear = async (leaderboard) => {
    await attempt(() => updateProfile({ leaderboard }));
    if (!signal.aborted) await render(false);
  };
  const own = h(
    'div',
    'stack',
    history && ownCard(history),
    me &&
      h(
        'div',
        'card',
        toggle(t.appear, t.appearHint, () => Boolean(me?.leaderboard), appear),
      ),
  );
  setTitle(words.ratings);
  fill(
    root,
    h(
      'div',
      'page wide',
      heading(words.ratings),
      h('div', 'split even', own, card(words.established, table(board))),
    ),
  );
}

/** The standings, the bracket and the podium, for phones and the projector alike. */
import { isolated, known, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { chip } from '../ui/parts.js';
import { score, whyOver } from './phrases.js';
import { words } from './text.js';

/** At most this many of those who are tied at the top are named. */
const LEVEL_NAMED = 4;

const SIGNS = { win: '1', draw: '½', loss: '0', forfeit_win: '+', forfeit_loss: '−' };

/** @typedef {{ name: string, bot?: boolean }} Named */

/**
 * A bot's mark. As in a room it comes before the name, where a narrow column cannot cut it off.
 * @param {Named} entrant
 */
const botMark = ({ bot }) => (bot ? 'BOT ' : '');

/** @param {Named} entrant */
export const nameOf = (entrant) => h('bdi', '', botMark(entrant), entrant.name || t.formerPlayer);

/** An entrant's name and mark, for use in a sentence. @param {Named} entrant */
export const nameText = (entrant) => botMark(entrant) + isolated(entrant.name || t.formerPlayer);

/** "3", or "=3" if it is shared. @param {Wire.Standing} line */
export const rankSign = ({ rank, tied }) => `${tied ? '=' : ''}${rank}`;

/** @param {string} mark */
const sign = (mark) =>
  h('span', { class: `mark ${mark}`, 'aria-hidden': true }, known({ ...SIGNS, ...words.signs }, mark) ?? '?');

/** @param {string[]} results */
const marks = (results) =>
  results.length > 0 &&
  h(
    'span',
    {
      class: 'results',
      role: 'img',
      'aria-label': results.map((mark) => known(words.marks, mark)).join(', '),
    },
    results.map(sign),
  );

/**
 * What the signs that are not plain scores mean.
 * @param {Wire.Standing[]} standings
 */
export function legend(standings) {
  const used = new Set(standings.flatMap((line) => line.results));
  const odd = Object.entries(words.marks).filter(
    ([mark]) => used.has(mark) && !['win', 'draw', 'loss'].includes(mark),
  );
  return (
    odd.length > 0 &&
    h(
      'p',
      'hint results',
      odd.map(([mark, meaning]) => h('span', 'meaning', sign(mark), meaning)),
    )
  );
}

/**
 * @param {Wire.Tournament} tournament
 * @param {(line: Wire.Standing) => void} open
 */
export function standingsTable({ standings, status, you, winner }, open) {
  const isRanked = status !== 'open';
  const column = (/** @type {string} */ text) => h('th', { scope: 'col' }, text);
  const lines = standings.map((line) => {
    const doing = line.offline ? 'offline' : line.state;
    const state = status !== 'finished' && known(words.states, doing);
    const name = h(
      'button',
      { type: 'button', 'data-key': `entrant-${line.entrant}`, onclick: () => open(line) },
      nameOf({ name: line.name }),
    );
    return h(
      'tr',
      line.entrant === you?.entrant ? 'you' : '',
      isRanked &&
        h(
          'td',
          '',
          h(
            'span',
            `place ${winner === null && status === 'finished' ? '' : `place${line.rank}`}`,
            rankSign(line),
          ),
        ),
      h(
        'th',
        { scope: 'row' },
        h(
          'div',
          'who',
          name,
          line.bot && chip(words.bot),
          state && h('small', line.offline ? 'away' : line.state, state),
        ),
        marks(line.results),
      ),
      isRanked && h('td', 'score', score(line.points)),
    );
  });
  const head =
    isRanked &&
    h('thead', '', h('tr', '', [words.columns.rank, words.columns.name, words.columns.points].map(column)));
  return h('table', 'standings', head, h('tbody', '', lines));
}

/**
 * How a finished tournament came out: its podium, or why it has none.
 * @param {Wire.Tournament} tournament
 */
export function outcome(tournament) {
  const { standings, winner, ending } = tournament;
  const why = ending !== 'completed' && h('p', '', whyOver(tournament));
  if (winner !== null) return h('div', 'outcome', podium(standings), why);
  const level = standings.filter((line) => line.rank === 1 && line.tied && line.results.length > 0);
  const areNamed = ending !== 'closed_by_owner' && level.length > 1 && level.length <= LEVEL_NAMED;
  const names = areNamed && h('p', '', words.levelAtTheTop(level.map(nameText).join(', ')));
  return h('div', 'outcome undecided', h('h2', '', words.noWinner), why, names);
}

/** @param {Wire.Standing[]} standings */
function podium(standings) {
  const steps = standings.slice(0, 3).filter((line) => line.results.length > 0 && !line.tied);
  return (
    steps.length > 0 &&
    h(
      'ol',
      { class: 'podium', 'aria-label': words.podium },
      steps.map((line) =>
        h(
          'li',
          `step${line.rank}`,
          h('strong', '', nameOf(line)),
          h('span', '', words.points(score(line.points))),
          h('b', '', line.rank),
        ),
      ),
    )
  );
}

/**
 * @param {Wire.BracketRound[]} rounds
 * @param {number | null} last The final's round.
 */
export function bracket(rounds, last) {
  /** @param {Wire.BracketPairing} pairing */
  const box = ({ players, points, winner }) =>
    h(
      'div',
      '',
      players.map((player, side) => {
        const fate = winner === null || !player ? '' : player.entrant === winner ? 'through' : 'beaten';
        const name = player
          ? nameOf(player)
          : h('span', 'faint', winner === null ? '…' : words.marks.unpaired);
        return h('p', fate, name, points[0] + points[1] > 0 && h('b', '', score(points[side])));
      }),
    );
  const columns = rounds.map(({ round, pairings }) =>
    h(
      'div',
      {
        class: pairings.length > 8 ? 'long' : '',
        '--columns': Math.ceil(pairings.length / 8),
        '--rows': Math.min(8, pairings.length),
      },
      h('h2', '', round === last ? words.final : words.round(round)),
      h(
        'ol',
        '',
        pairings.map((pairing) => h('li', '', box(pairing))),
      ),
    ),
  );
  return h(
    'div',
    { class: 'bracket', role: 'group', tabindex: 0, 'aria-label': words.bracket, 'data-key': 'bracket' },
    columns,
  );
}

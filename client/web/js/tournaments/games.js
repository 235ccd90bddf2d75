/** A tournament's games, with the way to each one's board or review, and the host's corrections. */
import { api } from '../net/api.js';
import { explain, known, t } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { choice, form, submit } from '../ui/forms.js';
import { morePages } from '../ui/lists.js';
import { attempt } from '../ui/notices.js';
import { button, hint } from '../ui/parts.js';
import { nameOf, nameText } from './tables.js';
import { words } from './text.js';

/** @import { Feed } from './feed.js' */

const SCORES = {
  first_won: '10',
  second_won: '01',
  draw: '½½',
  first_absent: '01',
  second_absent: '10',
  both_absent: '00',
};

/** @param {Feed} feed @param {Wire.TournamentGame} game @param {() => void} corrected */
function openCorrection(feed, { number, players, outcome, original }, corrected) {
  let chosen = outcome ?? '';
  const [first, second] = players.map((player) => words.winner(nameText(player)));
  /** @type {[string, string][]} */
  const options = [
    ['first_won', first],
    ['draw', t.draw],
    ['second_won', second],
  ];
  const { settings, status } = feed.tournament ?? {};
  const isReplayed = settings?.format === 'knockout' && status !== 'finished';
  options.push(['void', isReplayed ? words.playAgain : words.countsForNobody]);
  const save = async (outcome = chosen) => {
    await feed.act('PUT', `games/${number}`, { outcome });
    dialog.close();
    corrected();
  };
  const outcomes = choice('outcome', words.columns.results, options, chosen, (value) => (chosen = value));
  for (const input of outcomes.querySelectorAll('input')) input.required = true;
  const dialog = openDialog(
    outcome ? words.correctTitle : words.endGame,
    form(() => save(), outcomes, submit(t.save)),
    original && button(words.undoCorrection, () => attempt(() => save(original)), { kind: 'quiet' }),
  );
}

/**
 * @param {Feed} feed
 * @param {Wire.TournamentGame} game
 * @param {() => void} [corrected] With it, the host can correct the game.
 */
export function gameRow(feed, game, corrected) {
  const { number, round, players, outcome, room, id } = game;
  // A room does not tell spectators its tournament, so this tab remembers the way back.
  if (room && feed.tournament) sessionStorage.setItem(`tournament of ${room}`, feed.tournament.code);
  const scores = known(SCORES, outcome ?? '') ?? '';
  const notes = [
    round > 0 && words.round(round),
    outcome?.endsWith('absent') && words.byForfeit,
    outcome === 'void' && words.calledOff,
    game.corrected && words.corrected,
  ];
  const actions = [
    room && button(words.watch, `r/${room}`, { key: `watch-${number}` }),
    id && button(words.review, `g/${id}`, { key: `review-${number}` }),
    corrected &&
      feed.tournament?.host &&
      button(outcome ? words.correct : words.endGame, () => openCorrection(feed, game, corrected), {
        key: `correct-${number}`,
      }),
  ];
  const pair = words.versus(nameText(players[0]), nameText(players[1]));
  for (const action of actions) if (action) action.setAttribute('aria-description', pair);
  const sides = players.map((player, side) => h('p', '', h('b', '', scores[side]), nameOf(player)));
  return h('li', '', h('div', '', sides, h('small', '', notes.filter(Boolean).join(' · '))), actions);
}

/**
 * A list of games, which loads itself a page at a time.
 * @param {Feed} feed
 * @param {string} filter A query's parameter, or nothing for every game.
 */
export function gameList(feed, filter) {
  const element = h('div', 'stack', hint(t.connecting));
  async function load() {
    const list = h('ul', 'games');
    const add = async (/** @type {Wire.Query} */ query) => {
      const { games, next } = await api(
        'GET',
        `tournaments/${feed.code}/games?${query.slice(1) || 'limit=30'}&${filter}`,
      );
      list.append(...games.map((game) => gameRow(feed, game, filter ? load : undefined)));
      return next;
    };
    try {
      const next = await add('');
      fill(element, list.hasChildNodes() ? [list, morePages(next, add)] : hint(words.noGames));
    } catch (error) {
      fill(element, h('p', 'problem', explain(error)), button(t.retry, load));
    }
  }
  load();
  return element;
}

/** The owner's page. */
import { go, render, rewrite } from '../navigation.js';
import '../coach/study-text.js';
import { api, refusedWith } from '../net/api.js';
import { isolated, number } from '../text/index.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { attempt, setTitle } from '../ui/notices.js';
import { button, card, heading, hint } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { acts, confirmAndPerform, perform } from './acts.js';
import { backupsCard, certificateCard, desktopCard } from './hosting.js';
import { gameLine, list, logLine, nodeLine, playerLine, suspectLine, tournamentLine } from './lists.js';
import { words } from './text.js';

const REFRESH_MS = 3000;

/** Signs in, if this address is the owner's link. */
async function signIn() {
  const secret = location.hash.slice(1);
  if (!secret) return;
  try {
    await api('POST', 'admin/link', { body: { secret } });
  } catch (error) {
    if (!refusedWith(error, 'bad_owner_link')) throw error;
    // The owner may have opened their link a second time.
    await api('GET', 'admin/overview').catch(() => Promise.reject(error));
  }
  rewrite('admin');
}

const signOut = () =>
  attempt(async () => {
    await api('DELETE', 'admin/session');
    await go('./');
  });

function noticeForm() {
  const input = textInput({ dir: 'auto', required: true, placeholder: words.noticeExample });
  const post = async () => {
    await perform({ type: 'notice', text: input.value });
    input.value = '';
  };
  return form(post, field(words.noticeText, input), hint(words.noticeHint), submit(words.post));
}

function studyForm() {
  const input = textInput({ required: true });
  const remove = async () => {
    const id = input.value.trim().replace(/.*studies\/|[?#].*/g, '');
    await confirmAndPerform({ type: 'delete_study', id }, words.acts.delete, id);
  };
  return form(remove, field(words.studyLink, input), submit(words.acts.delete, ''));
}

/** @param {AbortSignal} signal */
function searchForm(signal) {
  const input = textInput({ dir: 'auto', required: true });
  const results = h('div', { 'aria-live': 'polite' });
  let sought = '';
  async function find() {
    /** @type {Wire.FoundPlayers} */
    const { players } = await api('GET', `admin/players?name=${encodeURIComponent(sought)}`, { signal });
    const lines = players.map((player) => playerLine(player, 'found'));
    fill(results, list(lines, words.nobody));
  }
  acts.addEventListener('done', () => sought && attempt(find), { signal });
  const ask = () => {
    sought = input.value;
    return find();
  };
  return [form(ask, field(words.searchField, input), submit(words.find, '')), results];
}

/**
 * What is redrawn as the server changes: for each part, the facts that it shows and how.
 * @param {Wire.Overview} overview
 * @param {(farewell: HTMLElement) => void} stopped
 * @returns {Record<string, [facts: unknown, draw: () => import('../ui/dom.js').Child]>}
 */
function parts(
  {
    problem,
    hosting: { backups, certificate, desktop },
    nodes,
    notice,
    reported,
    suspects,
    online,
    online_count: count,
    games,
    tournaments,
    finished_tournaments: finished,
    restricted,
    log,
  },
  stopped,
) {
  /** @param {Wire.ModeratedPlayer[]} all @param {string} section @param {string} empty */
  const people = (all, section, empty = words.nobody) =>
    list(
      all.map((player) => playerLine(player, section)),
      empty,
    );
  /** @param {Wire.OverviewTournament[]} all @param {boolean} areOver */
  const events = (all, areOver) =>
    list(
      all.map((tournament) => tournamentLine(tournament, areOver)),
      words.noTournaments,
    );
  const verdict = problem
    ? h('p', 'problem', `${words.unhealthy}: ${problem}`)
    : h('p', 'healthy', words.healthy);
  const takeDown = () => attempt(() => perform({ type: 'notice', text: '' }));
  const unlisted = count - online.length;
  return {
    desktop: [desktop, () => desktop && desktopCard(desktop, stopped)],
    backups: [backups, () => backups && backupsCard(backups)],
    certificate: [certificate, () => certificate && certificateCard(certificate)],
    health: [[problem, nodes], () => [verdict, list(nodes.map(nodeLine), '')]],
    notice: [notice, () => notice && [h('p', '', isolated(notice)), button(words.takeDown, takeDown)]],
    reported: [reported, () => people(reported, 'reported', words.noReports)],
    suspects: [suspects, () => list(suspects.map(suspectLine), words.nobody)],
    count: [count, () => ` (${number(count)})`],
    online: [
      [online, count],
      () => [people(online, 'online'), unlisted > 0 && hint(words.andMore(unlisted))],
    ],
    games: [games, () => list(games.map(gameLine), words.noGames)],
    tournaments: [tournaments, () => events(tournaments, false)],
    finished: [finished, () => events(finished, true)],
    restricted: [restricted, () => people(restricted, 'restricted')],
    log: [log, () => list(log.map(logLine), words.noActs)],
  };
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  await signIn();
  // Answers can arrive out of order, and one from before an act must not undo that act on screen.
  let [asked, shown, stoppedAt] = [0, 0, Infinity];
  /** @param {HTMLElement} farewell */
  function stopped(farewell) {
    stoppedAt = asked;
    fill(root, h('div', 'page', farewell));
    farewell.querySelector('h1')?.focus();
  }
  const first = parts(await api('GET', 'admin/overview', { signal }), stopped);
  const slots = Object.fromEntries(
    Object.keys(first).map((name) => [name, name === 'count' ? h('span') : h('div', 'stack')]),
  );
  const warning = h('p', { class: 'problem', role: 'alert' });
  /** @param {typeof first} latest */
  const draw = (latest) => Object.entries(latest).forEach(([name, part]) => redraw(slots[name], ...part));
  const update = betweenPresses(draw);

  async function refresh() {
    const turn = ++asked;
    try {
      const overview = await api('GET', 'admin/overview', { signal });
      if (turn < shown) return;
      // The server has been started again.
      if (turn > stoppedAt) return await render(false);
      update(parts(overview, stopped));
      warning.textContent = '';
    } catch (error) {
      if (refusedWith(error, 'not_owner') && !signal.aborted) await render(false);
      else if (turn > shown) warning.textContent = words.stale;
    }
    shown = Math.max(shown, turn);
  }

  draw(first);
  setTitle(words.title);
  const cards = [
    card(words.health, slots.health),
    slots.backups,
    slots.certificate,
    card(words.reported, slots.reported),
    card(words.notice, slots.notice, noticeForm()),
    card(words.search, searchForm(signal)),
    h('section', 'card', h('h2', '', words.online, slots.count), slots.online),
    card(words.games, slots.games),
    card(
      words.tournaments,
      slots.tournaments,
      h('details', '', h('summary', '', words.finishedTournaments), slots.finished),
    ),
    card(words.suspects, hint(words.suspectsHint), slots.suspects),
    card(words.restricted, slots.restricted),
    card(words.study, studyForm()),
    card(words.log, slots.log),
  ];
  const top = h('div', 'spread', heading(words.title), button(words.signOut, signOut, { kind: 'quiet' }));
  fill(root, h('div', 'page wide', top, warning, slots.desktop, h('div', 'owner', cards)));
  every(REFRESH_MS, () => document.hidden || refresh(), signal);
  acts.addEventListener('done', refresh, { signal });
}

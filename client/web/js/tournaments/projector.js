/** `/t/CODE/screen`: the page for a projector, which needs no touch. */
import { showTrouble } from '../screens/trouble.js';
import { keepAwake } from '../ui/awake.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { spokenCode } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { heading } from '../ui/parts.js';
import { liveBoards } from './boards.js';
import { ALL_LINES, Feed } from './feed.js';
import { qrImage, startButton } from './host.js';
import { countdown, score, stage } from './phrases.js';
import { bracket, nameOf, outcome, rankSign } from './tables.js';
import { words } from './text.js';

/** The standings turn their pages by themselves. */
const LINES_A_PAGE = 10;
const PAGE_MS = 8000;
/** The sizes of the names of those who have entered, in the projector's pixels. */
const NAME_SIZES = [36, 30, 26, 22, 20, 18, 17, 16, 15];
/** More names than can ever fit. */
const MOST_NAMES = 300;
/** The columns of a bracket that fit, each of eight pairings. */
const BRACKET_COLUMNS = 3;

/** @param {Wire.Tournament} tournament */
const joinPanel = ({ code, url }) => [
  h('h2', '', words.scanToEnter),
  qrImage(code),
  h('p', 'address', `${words.orGoTo} `, h('b', '', url.replace(/^https?:\/\//, '').replace(/\/\w+$/, ''))),
  spokenCode(code),
];

/**
 * Draws everyone's name in `box`, as large as fits. Past what fits, the earliest give way to their count.
 * @param {HTMLElement} box
 * @param {Wire.Standing[]} standings
 */
function drawArrivals(box, standings) {
  const names = standings.slice(-MOST_NAMES).map((line) => h('li', line.state, nameOf(line)));
  const list = h('ul', 'arrivals');
  /** Shows the newest `count`, and says whether they fit. @param {number} count */
  const show = (count) => {
    const earlier = standings.length - count;
    fill(list, earlier > 0 && h('li', 'earlier', words.earlier(earlier)), names.slice(names.length - count));
    return list.offsetHeight <= box.clientHeight;
  };
  fill(box, list);
  for (const size of NAME_SIZES) {
    list.style.setProperty('--size', String(size));
    if (show(names.length)) return;
  }
  let [fits, overflows] = [0, names.length];
  while (overflows - fits > 1) {
    const count = Math.floor((fits + overflows) / 2);
    if (show(count)) fits = count;
    else overflows = count;
  }
  show(fits);
}

/** @param {Wire.Standing[]} lines */
const ranking = (lines) =>
  h(
    'ol',
    { class: 'ranking', 'aria-label': words.standings },
    lines.map((line) =>
      h('li', line.state, h('span', '', rankSign(line)), nameOf(line), h('b', '', score(line.points))),
    ),
  );

/**
 * From the round under way, as much of the bracket as fits. The last rounds show the one before too.
 * @param {Wire.Tournament} tournament
 */
function bracketInView({ bracket: all, round, rounds }) {
  if (!all.some((column) => column.round === round)) return [];
  const first = Math.min(round, (rounds ?? 0) - BRACKET_COLUMNS + 1);
  let width = 0;
  return all.filter(
    (column) => column.round >= first && (width += Math.ceil(column.pairings.length / 8)) <= BRACKET_COLUMNS,
  );
}

/** @param {import('../navigation.js').Page} page @param {string} code */
export function showProjector(page, code) {
  const { root, signal } = page;
  const feed = new Feed(code, signal);
  const title = heading('');
  const [progress, timer] = [h('p', 'stage-name'), h('p', { class: 'countdown', role: 'timer' })];
  const [first, second, footer] = [h('div', 'first'), h('div', 'second'), h('div', 'late-entry')];
  const element = h('div', 'projector', h('div', 'headline', title, progress, timer), first, second, footer);
  const boards = liveBoards(signal);
  const arrivals = h('div', 'arrivals-box');
  // The style sheet shows it while there is no board.
  const interval = h('div', 'interval');
  let turns = 0;
  let fitted = '';

  function drawTimer() {
    const [label, time] = countdown(feed);
    redraw(timer, [label, time], () => [label, time && h('b', '', time)]);
  }

  /** @param {Wire.Standing[]} lines */
  function drawRanking(lines) {
    const from = (turns % Math.max(1, Math.ceil(lines.length / LINES_A_PAGE))) * LINES_A_PAGE;
    const shown = lines.slice(from, from + LINES_A_PAGE);
    redraw(second, shown, () => ranking(shown));
  }

  function draw() {
    const { tournament, trouble } = feed;
    if (trouble) showTrouble(page, trouble);
    if (trouble || !tournament) return;
    const { name, status, standings, entrants, host } = tournament;
    if (!element.isConnected) fill(root, element);
    if (status === 'open' && tournament.next && standings.length < ALL_LINES) feed.showAll();
    const tree = bracketInView(tournament);
    const view = status === 'open' || status === 'finished' ? status : tree.length ? 'bracket' : 'standings';
    element.dataset.view = view;
    setTitle(name);
    redraw(title, name, () => h('bdi', '', name));
    const where = view === 'open' ? words.entrants(entrants) : stage(tournament);
    redraw(progress, where, () => where);
    drawTimer();
    boards.draw(tournament.boards, view === 'standings' ? 6 : view === 'bracket' ? 2 : 0);
    const invites = view !== 'open' && tournament.can_enter;
    redraw(footer, [invites, view === 'open' && host && entrants < 2, view === 'open' && host], () =>
      invites ? joinPanel(tournament).slice(1) : view === 'open' && host && startButton(feed, tournament),
    );

    if (view === 'open') {
      redraw(first, view, () => joinPanel(tournament));
      redraw(second, view, () => arrivals);
      const facts = JSON.stringify([standings, host, innerWidth, innerHeight]);
      if (facts !== fitted) drawArrivals(arrivals, standings);
      fitted = facts;
    } else if (view === 'bracket') {
      redraw(first, tree, () => bracket(tree, tournament.rounds));
      redraw(second, view, () => boards.element);
    } else {
      redraw(first, view === 'finished' ? [standings.slice(0, 5), tournament.winner] : view, () =>
        view === 'finished' ? outcome(tournament) : [boards.element, interval],
      );
      const paused = status === 'paused';
      redraw(interval, [paused, where], () => [
        h('h2', '', where),
        h('p', '', paused ? words.pausedOnScreen : words.nextGamesSoon),
      ]);
      drawRanking(standings);
    }
  }

  feed.follow(draw, signal);
  every(250, drawTimer, signal);
  every(PAGE_MS, () => (turns++, draw()), signal);
  addEventListener('resize', draw, { signal });
  keepAwake(signal);
  return feed.ready(signal);
}

/** A tournament's own page: entering, waiting, hosting, and the results. */
import { reportTitleButton } from '../admin/report.js';
import { known, t } from '../text/index.js';
import { awakeHint } from '../ui/awake-text.js';
import { confirmed } from '../ui/dialog.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { announce, attempt, setTitle } from '../ui/notices.js';
import { button, card, chip, heading, hint, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { openEntrant } from './entrant.js';
import { entryForm, placeCodeButton } from './entry.js';
import { gameList, gameRow } from './games.js';
import { hostControls } from './host.js';
import { countdown, rankText, score, settingsInBrief, situation, stage } from './phrases.js';
import { bracket, legend, outcome, standingsTable } from './tables.js';
import { words } from './text.js';

/** @import { Feed } from './feed.js' */

/** Any other game is reached by a player's name. */
const BOARDS_LISTED = 3;

/** @param {Feed} feed @param {Wire.Tournament} tournament @param {Wire.You} you */
function ownButtons(feed, { status, settings }, { state }) {
  const act = (/** @type {'join' | 'rest' | 'return' | 'leave'} */ path) => () =>
    attempt(() => feed.act('POST', path));
  const leave = async () => (await confirmed(words.leaveQuestion)) && act('leave')();
  if (status === 'finished' || state === 'removed') return null;
  if (state === 'left') return button(words.enterAgain, act('join'), { kind: 'primary' });
  if (state === 'out') return button(t.playMachine, 'play');
  const isResting = state === 'resting';
  // A bracket pairs whoever went through, pausing or not.
  const mayRest = !isResting && status !== 'open' && settings.format !== 'knockout';
  return [
    isResting
      ? button(words.comeBack, act('return'), { kind: 'primary' })
      : button(words.playMachine, 'play/easy'),
    row(
      mayRest && button(words.rest, act('rest'), { kind: 'quiet' }),
      button(words.leave, leave, { kind: 'quiet' }),
    ),
  ];
}

/** The entrant's rank, and what they are waiting for. */
function ownCard(/** @type {Feed} */ feed) {
  const [facts, buttons] = [h('div', 'stack'), h('div', 'stack')];
  let said = '';
  return {
    element: h('section', 'card own', facts, buttons),
    /** @param {Wire.Tournament} tournament @param {Wire.You} you */
    draw(tournament, you) {
      const { status, entrants } = tournament;
      const rank =
        status !== 'open' && you.rank
          ? `${rankText(you, entrants)} · ${words.points(score(you.points))}`
          : '';
      const now = situation(tournament);
      redraw(facts, [you.name, rank, now], () => [
        h('div', '', you.name && h('h2', '', h('bdi', '', you.name)), rank && h('p', 'own-rank', rank)),
        h('p', 'own-situation', now),
        you.waiting === 'start' && hint(words.stayHere),
        you.waiting && awakeHint(),
      ]);
      redraw(buttons, [status, you.state === 'away' ? 'present' : you.state], () =>
        ownButtons(feed, tournament, you),
      );
      if (now !== said) announce([now, rank].join(' '));
      said = now;
    },
  };
}

/**
 * @param {Pick<import('../navigation.js').Page, 'root' | 'signal'>} page
 * @param {Feed} feed
 */
export function showOverview({ root, signal }, feed) {
  if (!feed.tournament) return;
  const { name, settings } = feed.tournament;
  const [own, entry] = [ownCard(feed), entryForm(feed)];
  const [progress, timer] = [h('strong'), h('span', { role: 'timer' })];
  const [top, moved, personal, hosting, placing, live, tree, table, games] = Array.from({ length: 9 }, () =>
    h('div', 'stack'),
  );
  const rules = card(
    words.howItWorks,
    hint(known(words.formatRules, settings.format)),
    hint(`${words.scoring} ${settings.clock ? words.firstMoveRule : words.noClockRule}`),
    settings.format === 'swiss' && hint(words.tieBreaks),
  );

  function drawTimer() {
    const text = countdown(feed).join(' ').trim();
    redraw(timer, text, () => text);
  }

  /** @param {Wire.Tournament} tournament */
  function drawPersonal(tournament) {
    const { you, host, status, can_enter: canEnter } = tournament;
    redraw(
      moved,
      tournament.passed_on,
      () => tournament.passed_on && h('p', { class: 'card', role: 'status' }, words.placeMoved),
    );
    const part = you ? 'own' : host || status === 'finished' ? null : canEnter ? 'entry' : 'closed';
    redraw(personal, part, () => {
      if (part === 'own' || !part) return part && own.element;
      return h('div', 'card', part === 'entry' ? entry.element : hint(words.noMoreEntries));
    });
    // Also for someone who has entered: they may have done so again, on a borrowed phone.
    redraw(placing, status === 'finished', () => status !== 'finished' && placeCodeButton(feed));
    if (you) own.draw(tournament, you);
    else entry.draw(tournament);
  }

  /** @param {Wire.Tournament} tournament */
  function drawStandings(tournament) {
    const { standings, status, entrants, next, host, you } = tournament;
    redraw(table, [standings, status, entrants, next, host, you?.entrant], () =>
      card(
        status === 'open' ? words.entrants(entrants) : words.standings,
        entrants ? standingsTable(tournament, (line) => openEntrant(feed, line)) : hint(words.nobodyYet),
        next && button(t.showMore, () => feed.showAll()),
        legend(standings),
        host && entrants > 0 && status !== 'finished' && hint(words.manageHint),
      ),
    );
  }

  function draw() {
    const { tournament } = feed;
    if (!tournament) return;
    const { status, standings, boards, host, you, entrants } = tournament;
    const isOver = status === 'finished';
    redraw(progress, stage(tournament), () => stage(tournament));
    drawTimer();
    redraw(top, isOver && [standings.slice(0, 5), tournament.winner], () => isOver && outcome(tournament));
    drawPersonal(tournament);
    redraw(
      hosting,
      [host, status, tournament.finishing, entrants < 2, !you && tournament.can_enter],
      () => host && hostControls(feed, tournament, signal),
    );
    redraw(
      tree,
      tournament.bracket,
      () =>
        tournament.bracket.length > 0 && card(words.bracket, bracket(tournament.bracket, tournament.rounds)),
    );
    drawStandings(tournament);
    // Once it is over, only a correction changes the games, and with them the standings.
    const results = isOver && standings.map((line) => [line.name, line.results]);
    redraw(games, results, () => isOver && card(words.games, gameList(feed, '')));
    const best = boards.slice(0, BOARDS_LISTED);
    redraw(
      live,
      best,
      () =>
        best.length > 0 &&
        card(
          words.boards,
          h(
            'ul',
            'games',
            best.map((game) => gameRow(feed, game, settings.clock ? undefined : () => {})),
          ),
        ),
    );
  }

  setTitle(name);
  const title = heading(name);
  title.dir = 'auto';
  fill(
    root,
    h(
      'div',
      'page wide tournament',
      title,
      h(
        'div',
        'chips',
        settingsInBrief(settings).map((text) => chip(text)),
      ),
      h('p', 'spread progress', progress, timer),
      h(
        'div',
        'halves',
        h('div', 'stack', top, moved, personal, hosting, placing, live),
        h(
          'div',
          'stack',
          tree,
          table,
          games,
          rules,
          !feed.tournament.host && feed.tournament.title_id && reportTitleButton(feed.tournament),
        ),
      ),
    ),
  );
  draw();
  feed.follow(betweenPresses(draw), signal);
  every(250, drawTimer, signal);
}

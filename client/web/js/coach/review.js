/** A game's review: `g/ID` for a finished game, and `analysis/review?moves=…` for a pasted one. */
import { boardQuery } from '../board/cells.js';
import { listenToKeys } from '../board/keys.js';
import { go, rewrite } from '../navigation.js';
import { api } from '../net/api.js';
import { me, refreshMe } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { plateContent } from '../room/seats.js';
import { picturesButton } from '../share/button.js';
import { clockName, explain, levelName, seatName, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { button, card, chip, heading, hint } from '../ui/parts.js';
import { outcomeChart } from './chart.js';
import { tryFrom } from './practice.js';
import { mistakeName } from './reasons.js';
import { Replay } from './replay.js';
import { words } from './review-text.js';
import { words as coach } from './text.js';
import { lostOffTheBoard, unjudgedNote } from './verdicts.js';

/** @import { Played } from './verdicts.js' */
/** @import { Page } from '../navigation.js' */

const SEATS = /** @type {const} */ ([1, 2]);

/** @typedef {`games/${string}/review` | `analysis/review?${string}`} ReviewPath */

/**
 * Asks for a review until it is ready. The server holds each request for a moment.
 * @param {ReviewPath} path
 * @param {AbortSignal} signal
 * @param {(news: { done?: number, error?: unknown }) => void} waiting
 * @returns {Promise<Wire.Review>}
 */
export async function fetchReview(path, signal, waiting) {
  for (;;) {
    const answer = await retrying(
      () => api('GET', path, { signal }),
      signal,
      (error) => waiting({ error }),
    );
    if ('moves' in answer) return answer;
    waiting(answer);
  }
}

/**
 * The moves to look at first: the reader's lesson, the turning point, and the other side's lesson.
 * @param {Played} game
 * @param {Wire.Review} review
 */
function momentsOf(game, { lesson_ply: lessons, deciding_ply: deciding, you = [] }) {
  const own = you.length === 1 ? you[0] : null;
  const leading = own ?? (game.result?.winner === 1 ? 2 : 1);
  const [first, second] = (leading === 1 ? SEATS : [...SEATS].reverse()).map((seat) => ({
    label: seat === own ? words.yourLesson : words.lessonOf(seatName(game, seat)),
    ply: lessons[seat - 1],
    asks: true,
  }));
  const all = [first, { label: words.decidingMove, ply: deciding, asks: false }, second];
  return all.flatMap(({ ply, ...moment }) => (ply === null ? [] : [{ ...moment, ply }]));
}

/** @param {Played} game @param {Wire.Review | null} review */
function plates(game, review) {
  const [one, two] = SEATS.map((seat) => {
    const [accuracy, level] = [review?.accuracy[seat - 1], game.players[seat - 1]?.level];
    const name = level && game.mode !== 'sparring' ? levelName(level) : seatName(game, seat);
    const detail = h('span', '', accuracy == null ? '' : words.accuracy(accuracy));
    return h('div', `plate seat${seat}`, plateContent(seat, name, detail));
  });
  return h('div', 'plates', one, two);
}

/**
 * @param {Page} page
 * @param {Played} game
 * @param {Wire.ServerInfo} server
 * @param {{ page: string, review: ReviewPath }} paths
 * @param {(review: Wire.Review) => void} [reviewed]
 */
export function showReview({ root, query, memory, signal }, game, server, paths, reviewed) {
  const asked = /^\d+$/.test(query.get('ply') ?? '') ? Number(query.get('ply')) : null;
  const position = () => game.moves.slice(0, replay.ply);
  const level = game.players.find((player) => player.level)?.level;
  /** @type {ReturnType<typeof outcomeChart> | null} */
  let chart = null;
  /** @type {Replay} */
  const replay = new Replay(game, Math.min(asked ?? Infinity, game.moves.length), {
    moved() {
      chart?.point(replay.ply);
      memory.view = replay.view;
      // For a reload, and for coming back from a practice game.
      const place = `ply=${replay.ply}${replay.view.kind === 'find' ? '&find' : ''}`;
      rewrite(`${paths.page}${paths.page.includes('?') ? '&' : '?'}${place}`);
    },
    retry: () => tryFrom({ moves: position(), starter: game.starter, board: game.board, level }, server),
  });
  replay.analysis = server.analysis;
  const summary = h('section', 'card summary');
  const moments = h('div', 'stack');

  /** @param {Wire.Review} review */
  function adopt(review) {
    const all = momentsOf(game, review);
    const lead = all.find(({ asks }) => asks);
    replay.review = review;
    reviewed?.(review);
    replay.lead = lead
      ? { ply: lead.ply, label: lead.label === words.yourLesson ? lead.label : words.lesson }
      : null;
    chart = review.moves.length ? outcomeChart(review.moves, game, (ply) => replay.seek(ply)) : null;
    chart?.point(replay.ply);
    fill(
      summary,
      h('h2', '', words.chart),
      chart?.content,
      unjudgedNote(review) && hint(unjudgedNote(review)),
      plates(game, review),
      !review.judged_from && review.accuracy.every((share) => share === null) && hint(words.noAccuracy),
    );
    const buttons = all.map(({ label, ply, asks }) => {
      const kind = mistakeName(review.moves[ply].reason?.kind ?? '');
      const open = () => {
        if (asks) replay.ask(ply, label);
        else replay.seek(ply);
        scrollTo(0, 0);
      };
      return h(
        'button',
        { class: 'button moment', onclick: open },
        label,
        h('small', '', `${words.moveNumber(ply + 1)}: ${kind}`),
      );
    });
    const ending = lostOffTheBoard(game, review);
    fill(
      moments,
      card(
        words.moments,
        ending && h('p', '', ending),
        buttons,
        review.deciding_ply === null && hint(unjudgedNote(review) || words.noDecidingMove),
      ),
    );

    // A player's own lesson comes first, unless they lost on time.
    const theirs = review.you?.length === 2 || lead?.label === words.yourLesson;
    const flagged = ending && game.result?.reason === 'timeout';
    if (lead && theirs && !flagged && asked === null && !replay.touched) replay.ask(lead.ply, lead.label);
    else if (query.has('find') && review.moves[replay.ply] && !replay.touched)
      replay.ask(replay.ply, all.find(({ ply }) => ply === replay.ply)?.label ?? words.lesson);
    else if (memory.view) replay.seek(replay.ply, memory.view);
    else replay.draw();
  }

  async function solve() {
    const title = h('h2', '', words.chart);
    const progress = h('progress', { 'aria-label': words.solving, max: game.moves.length || 1, value: 0 });
    const note = hint(words.solving);
    fill(summary, title, note, progress, plates(game, null));
    try {
      const review = await fetchReview(paths.review, signal, ({ done, error }) => {
        note.textContent = error ? explain(error) : words.solving;
        progress.value = done ?? progress.value;
      });
      if (!signal.aborted) adopt(review);
    } catch (error) {
      replay.failure = explain(error);
      if (!signal.aborted) replay.draw();
      fill(summary, title, h('p', 'warning', explain(error)), button(t.retry, solve), plates(game, null));
    }
    share.hidden = false;
  }

  const analyse = () =>
    go(`analysis?moves=${position()}${game.starter === 2 ? '&starter=2' : ''}${boardQuery(game.board)}`);
  const share = card(
    words.shareReplay,
    copyField(words.replayLink, `${server.url.replace(/\/$/, '')}/${paths.page}`),
    picturesButton(paths.page),
    copyField(coach.moves, game.moves, words.copyMoves),
    server.analysis && button(words.openInAnalysis, analyse, { icon: 'analysis' }),
  );
  // Hidden until the review arrives, since the cards above it would push it down.
  share.hidden = true;
  setTitle(words.title);
  replay.layout.top.append(heading(words.title));
  fill(replay.layout.cards, replay.plan, summary, moments, share);
  fill(root, replay.layout.element);
  replay.draw();
  listenToKeys((command, repeated) => replay.key(command, repeated), signal);
  solve();
  return replay.layout;
}

/** @param {Page} page */
export async function show(page) {
  const { param, signal } = page;
  const [game, server] = await Promise.all([
    api('GET', `games/${param || '-'}`, { signal }),
    api('GET', 'server', { signal }),
  ]);
  const paths = /** @type {const} */ ({ page: `g/${game.id}`, review: `games/${game.id}/review` });
  const again = h('div', 'stack');
  const offerAgain = async () => {
    const [{ playAgain }] = await Promise.all([import('../rivals/play-again.js'), me ?? refreshMe()]);
    fill(again, playAgain(game));
  };
  const { top, cards } = showReview(page, game, server, paths, ({ you }) => {
    if (you && game.mode === 'online') retrying(offerAgain, signal).catch(() => {});
  });
  cards.lastElementChild?.before(again);
  if (game.mode === 'practice') top.append(chip(t.modes.practice));
  if (game.clock) top.append(chip(clockName(game.clock), 'games'));
}

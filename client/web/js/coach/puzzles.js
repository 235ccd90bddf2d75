/** Puzzles: `puzzles` at one's level, `puzzles/daily`, `puzzles/mine`, and `puzzles/ID` by a link. */
import { keyLegend, listenToKeys } from '../board/keys.js';
import { go, render } from '../navigation.js';
import { api, refusedWith } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { picturesButton } from '../share/button.js';
import { known, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { blank, button, card, heading, hint, tabs } from '../ui/parts.js';
import { ownDate } from './calendar.js';
import { PuzzleBoard } from './puzzle-board.js';
import { recordList } from './puzzle-record.js';
import { words } from './puzzle-text.js';
import { words as coach } from './text.js';

/** @param {string} param */
const puzzleTabs = (param) =>
  tabs(words.title, [
    { href: 'puzzles', label: words.tabs.next, current: !param },
    { href: 'puzzles/daily', label: words.tabs.daily, current: param === 'daily' },
    { href: 'puzzles/mine', label: words.tabs.mine, current: param === 'mine' },
  ]);

/**
 * The next of one's own mistakes, reviewing games until one turns up. Null if none is left.
 * @param {import('../navigation.js').Page} page
 * @returns {Promise<Wire.Puzzle | null>}
 */
async function ownPuzzle({ root, signal }) {
  /** @param {string} title @param {import('../ui/dom.js').Child} rest */
  const show = (title, rest) =>
    fill(root, h('div', 'page', puzzleTabs('mine'), blank(heading(title), words.noneOfYoursText, rest)));
  const progress = () => asPlayer('GET', 'me/progress', { signal });
  let now = await progress();
  let { unreviewed } = now;
  while (unreviewed.length && !now.mistakes_waiting && !now.deep_waiting) {
    show(words.reviewing, null);
    const { AT_A_TIME, catchUp } = await import('./catch-up.js');
    await catchUp(unreviewed, signal);
    unreviewed = unreviewed.slice(AT_A_TIME);
    now = await progress();
  }
  try {
    return await asPlayer('GET', 'puzzles/mine', { signal });
  } catch (error) {
    if (!refusedWith(error, 'no_puzzle_left')) throw error;
    show(words.noneOfYours, button(t.nav.play, 'play', { kind: 'primary' }));
    return null;
  }
}

/** @param {string | null} current */
const themeLinks = (current) =>
  h(
    'div',
    'themes',
    Object.entries(coach.themes).map(([theme, name]) =>
      h(
        'a',
        {
          class: 'button',
          href: `puzzles?theme=${theme}`,
          'aria-current': theme === current ? 'true' : null,
        },
        name,
      ),
    ),
  );

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { root, param, query, memory, signal } = page;
  const theme = !param && known(coach.themes, query.get('theme') ?? '') ? query.get('theme') : null;
  setTitle(words.title);
  /** @type {Wire.PuzzleRecord} */
  const record = await asPlayer('GET', `me/puzzles?${ownDate()}`, { signal });
  /** @type {[Wire.Puzzle | null, Wire.ServerInfo]} */
  const [puzzle, server] = await Promise.all([
    memory.puzzle ??
      (param === 'mine'
        ? ownPuzzle(page)
        : asPlayer('GET', `puzzles/${param || 'next'}?${ownDate()}${theme ? `&theme=${theme}` : ''}`, {
            signal,
          })),
    api('GET', 'server', { signal }),
  ]);
  if (!puzzle || signal.aborted) return;
  // A change of language draws the screen again, and must neither swap the puzzle nor restart it.
  memory.puzzle = puzzle;

  const standing = h('div', 'stack');
  /** @param {Wire.PuzzleRecord} now */
  const recorded = (now) =>
    fill(
      standing,
      recordList(now),
      hint(puzzle.daily && now.daily_solved ? words.dailyDone : words.ratingRule),
    );
  const next = () => (!param || param === 'mine' ? render() : go('puzzles'));
  const board = new PuzzleBoard(puzzle, signal, { next, recorded });
  if (puzzle.daily && record.daily_solved) board.showSolvedToday(record);
  if (memory.board) board.resume(memory.board);
  memory.board = board;
  const { element, top, cards, legend } = board.layout;
  recorded(record);
  top.append(h('div', 'unseen', heading(words.title)), puzzleTabs(param));
  fill(
    cards,
    card(words.record, standing),
    card(
      words.share,
      copyField(words.link, `${server.url.replace(/\/$/, '')}/puzzles/${puzzle.id}`),
      picturesButton(`puzzles/${puzzle.id}`),
      puzzle.rating !== null && hint(words.difficulty(puzzle.rating)),
      puzzle.game && button(words.seeGame, `g/${puzzle.game}?ply=${puzzle.moves.length}`, { icon: 'review' }),
    ),
    card(words.themes, themeLinks(theme)),
  );
  fill(legend, keyLegend());
  fill(root, element);
  listenToKeys((command, repeated) => board.key(command, repeated), signal);
}

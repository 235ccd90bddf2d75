/** The trainer: `trainer` lists its courses, `trainer/map?moves=` has a position's branches, and `trainer/play?moves=` drills. */
import { Board } from '../board/board.js';
import { render, rewrite } from '../navigation.js';
import { api, Refusal, refusedWith } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { fill, h } from '../ui/dom.js';
import { setTitle } from '../ui/notices.js';
import { button, card, heading, hint, row } from '../ui/parts.js';
import { courseName, hasCourse, showDrill, showNoLine } from './drill.js';
import { coachLayout } from './layout.js';
import { words } from './trainer-text.js';

/** @param {Wire.Branch} branch */
const standing = ({ known, learning }) =>
  known + learning ? `${learning ? '' : '✓ '}${words.knownOf(known, known + learning)}` : words.untried;

/** @param {string} name @param {Wire.Branch} branch @param {'play' | 'map'} screen */
const branchLink = (name, branch, screen) =>
  h(
    'a',
    { class: 'button moment', href: `trainer/${screen}?moves=${branch.moves}` },
    name,
    h('small', '', standing(branch)),
  );

/** @param {import('../navigation.js').Page} page */
async function showCourses({ root, signal }) {
  const { branches, due } = await asPlayer('GET', 'me/trainer', { signal });
  const courses = branches.map((course) => {
    const name = courseName(course.moves);
    const map = { class: 'button fixed', href: `trainer/map?moves=${course.moves}` };
    return row(
      branchLink(name, course, 'play'),
      course.known + course.learning > 0 && h('a', { ...map, 'aria-label': words.mapOf(name) }, words.map),
    );
  });
  const goOver = due.length > 0 && button(words.due(due.length), 'trainer/due', { kind: 'primary' });
  fill(root, h('div', 'page', heading(words.title), hint(words.about), goOver, h('div', 'stack', courses)));
}

/** @param {import('../navigation.js').Page} page @param {string} moves */
async function showMap({ root, signal }, moves) {
  const { branches } = await asPlayer('GET', `me/trainer?moves=${moves}`, { signal });
  const board = new Board({ drop() {} });
  const layout = coachLayout(board, 'trainer');
  const links = branches.map((branch) => {
    const [own, defence] = branch.moves.slice(-2);
    return branchLink(words.branch(own, defence), branch, 'map');
  });
  board.show(moves, 1);
  board.offer(null);
  layout.top.append(heading(words.title));
  layout.say({ title: words.map, text: courseName(moves) });
  layout.actions.append(
    row(
      button(words.up, moves.length > 1 ? `trainer/map?moves=${moves.slice(0, -2)}` : 'trainer'),
      button(words.train, `trainer/play?moves=${moves}`, { kind: 'primary' }),
    ),
  );
  layout.cards.append(card(words.map, links.length ? links : hint(words.noBranches)));
  fill(root, layout.element);
}

/**
 * The address's moves, or null if no course has them. It may have been edited, so the server reads it.
 * @param {import('../navigation.js').Page} page
 */
async function lineIn({ query, signal }) {
  const text = query.get('moves');
  if (!text) return '';
  try {
    const { moves, result } = await api('POST', 'positions', { body: { text, board: '7x6' }, signal });
    return result || !hasCourse(moves) ? null : moves;
  } catch (error) {
    if (refusedWith(error, 'bad_moves')) return null;
    throw error;
  }
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { param, signal } = page;
  if (!(await api('GET', 'server', { signal })).analysis) throw new Refusal({ code: 'analysis_off' });
  setTitle(words.title);
  if (param === 'due') {
    const [first] = (await asPlayer('GET', 'me/trainer', { signal })).due;
    rewrite(first === undefined ? 'trainer' : `trainer/play?moves=${first}&due`);
    return render();
  }
  if (param !== 'play' && param !== 'map') return showCourses(page);
  const moves = await lineIn(page);
  if (signal.aborted) return undefined;
  if (moves === null) return showNoLine(page.root);
  return param === 'map' ? showMap(page, moves) : showDrill(page, moves);
}

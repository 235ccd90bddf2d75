/** What a pupil's class is doing now, kept current on every screen: a badge for homework, and a notice. */
import { go, render, route, SCREENS } from '../navigation.js';
import { api, refusedWith } from '../net/api.js';
import { subscribe } from '../net/channel.js';
import { asPlayer, me } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { isolated, known } from '../text/index.js';
import { h } from '../ui/dom.js';
import { attempt } from '../ui/notices.js';
import { button } from '../ui/parts.js';
import { setBadge, setNotice } from '../ui/shell-slots.js';
import { words } from './text.js';

/** @type {Wire.ClassNow & Wire.OwnAssignments} */
export let now = { question: null, tournaments: [], assignments: [] };

const changes = new EventTarget();
let asked = 0;

/** @param {() => void} listener @param {AbortSignal} signal */
export const follow = (listener, signal) => changes.addEventListener('change', listener, { signal });

/** @param {Wire.OwnAssignment} assignment */
export const tasksLeft = ({ cells }) => cells.filter(({ status }) => status !== 'solved').length;

const allTasksLeft = () => now.assignments.reduce((sum, each) => sum + tasksLeft(each), 0);

/** What is not finished, the soonest due first. */
export const openHomework = () =>
  now.assignments.filter(tasksLeft).sort((a, b) => (a.due_ms ?? Infinity) - (b.due_ms ?? Infinity) || 0);

/** @param {typeof now} next */
function update(next) {
  now = next;
  setBadge('learn', allTasksLeft());
  setNotice('class', notice, 'urgent');
  changes.dispatchEvent(new Event('change'));
}

export async function refresh() {
  const turn = ++asked;
  const [current, homework] = await Promise.all([
    asPlayer('GET', 'me/class'),
    asPlayer('GET', 'me/assignments'),
  ]);
  // An older answer must not replace a newer one.
  if (turn === asked || !now.assignments.length) update({ ...current, ...homework });
}

/** @param {string} code */
export const enterButton = (code) =>
  button(
    words.enter,
    () => attempt(() => api('POST', `tournaments/${code}/join`, { body: {} }).then(() => go(`t/${code}`))),
    { kind: 'primary', key: `enter-${code}` },
  );

function notice() {
  const { name, param } = route();
  // A tournament's games are not to be interrupted, and the class's own screen says all this itself.
  if (name === 't' || (name === 'class' && param !== 'homework')) return null;
  if (now.question?.stage === 'open' && !now.question.column)
    return [h('p', '', words.questionOpen), button(words.answer, 'class/question', { kind: 'primary' })];
  const open = now.tournaments.find(({ status }) => status === 'open');
  return open && [h('p', '', words.tournamentOpen(isolated(open.name))), enterButton(open.code)];
}

export function start() {
  let latest = new AbortController();
  const catchUp = () => {
    latest.abort();
    latest = new AbortController();
    retrying(refresh, latest.signal).catch((error) => {
      if (refusedWith(error, 'no_such_class')) update({ question: null, tournaments: [], assignments: [] });
    });
  };
  subscribe('opened', catchUp);
  subscribe('class', catchUp);
  // Homework is also done in the lessons and in sparring.
  addEventListener('routechange', () => allTasksLeft() && route().name !== 'class' && catchUp());

  // A hub or a public list may have been drawn before the page knew of the class, or its fence has changed.
  let fenced = /** @type {boolean | undefined | null} */ (null);
  subscribe('me', () => {
    if (fenced === me?.class?.fenced) return;
    fenced = me?.class?.fenced;
    if (fenced === undefined) catchUp();
    const screen = known(SCREENS, route().name);
    if (screen?.strangers || screen?.module === 'screens/hub.js') render(false);
  });
}

/** `class`: a pupil's own page, with homework first. `class/question` and `class/homework/ID/N` have a board. */
import { signOut } from '../keys/switch.js';
import { go } from '../navigation.js';
import { api, Refusal } from '../net/api.js';
import { identify } from '../net/identity.js';
import { challenger, labelled, line, list } from '../rivals/parts.js';
import { isolated, known } from '../text/index.js';
import { awakeHint } from '../ui/awake-text.js';
import { keepAwake } from '../ui/awake.js';
import { fill, h, redraw } from '../ui/dom.js';
import { attempt, setTitle } from '../ui/notices.js';
import { button, card, heading, hint, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { loadStyle } from '../ui/style.js';
import { enterButton, follow, now, openHomework, refresh, tasksLeft } from './news.js';
import { leagueTable, poll, taskName } from './parts.js';
import { homeworkFacts, taskAction } from './tasks.js';
import { words } from './text.js';

const CLASSMATES_MS = 5000;

/** @param {Wire.OwnAssignment} assignment @param {number} index */
function taskButton(assignment, index) {
  const { id, tasks, cells } = assignment;
  const { status } = cells[index];
  const control = button(taskName(tasks[index], index), taskAction(assignment, index), {
    key: `task-${id}-${index}`,
  });
  control.classList.add(status);
  if (status !== 'untried')
    control.append(h('small', '', status === 'solved' && '✓ ', known(words.statuses, status)));
  return control;
}

/** @param {Wire.OwnAssignment} assignment */
function assignmentPart(assignment) {
  const { title, tasks } = assignment;
  return h(
    'div',
    'stack',
    h('div', '', h('h3', '', h('bdi', '', title)), hint(homeworkFacts(assignment))),
    h(
      'div',
      'tasks',
      tasks.map((_, index) => taskButton(assignment, index)),
    ),
  );
}

function homeworkCard() {
  const open = openHomework();
  const done = now.assignments.filter((each) => !tasksLeft(each));
  return card(
    words.homework,
    open.length ? open.map(assignmentPart) : hint(words.noHomework),
    done.length > 0 &&
      h('details', '', h('summary', '', words.finished), h('div', 'stack', done.map(assignmentPart))),
  );
}

const happening = () => [
  now.question?.stage === 'open' &&
    h(
      'div',
      'card spread',
      h('p', '', words.questionOpen),
      button(words.answer, 'class/question', { kind: 'primary' }),
    ),
  now.tournaments.map(({ code, name }) =>
    h('div', 'card spread', h('p', '', words.tournamentOpen(isolated(name))), enterButton(code)),
  ),
];

/** @param {Wire.Classmate} classmate */
function classmateLine({ id, name, teacher, availability }) {
  const challenge = button(words.challenge, challenger({ rival: id, first: 'random' }), {
    key: `rival-${id}`,
  });
  return line(
    isolated(name),
    [teacher && `${words.teacher} · `, known(words.availability, availability)],
    availability === 'free' && labelled(challenge, words.challengeWho(isolated(name))),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { root, param, signal } = page;
  const player = await identify();
  if (!player.class) throw new Refusal({ code: 'no_such_class' });
  await refresh();
  if (param) {
    const [boards] = await Promise.all([import('./pupil-boards.js'), loadStyle('coach')]);
    if (signal.aborted) return;
    if (param === 'question') return boards.showQuestion(page, player.class.id);
    if (param === 'homework') return boards.showTask(page);
    throw new Refusal({ code: 'not_found' });
  }

  const [top, homework, people] = [h('div', 'stack'), h('div', 'stack'), h('div', 'stack')];
  const drawPeople = betweenPresses((/** @type {Wire.Classmate[]} */ all) => {
    const here = all.filter(({ availability }) => availability !== 'away');
    redraw(people, here, () => (here.length ? list(here.map(classmateLine)) : hint(words.nobodyHere)));
  });
  const loadPeople = async () => drawPeople((await api('GET', 'me/classmates', { signal })).classmates);
  const [league] = await Promise.all([
    api('GET', `classes/${player.class.id}/league`, { signal }),
    loadPeople(),
    loadStyle('rivals'),
  ]);
  if (signal.aborted) return;

  const draw = betweenPresses(() => {
    redraw(top, [now.question?.stage, now.tournaments], happening);
    redraw(homework, now.assignments, homeworkCard);
  });
  // Someone who is waiting here is taken to a new question, but may leave it again.
  const seen = now.question?.id;
  follow(
    () => (now.question?.stage === 'open' && now.question.id !== seen ? go('class/question') : draw()),
    signal,
  );
  draw();
  poll(page, CLASSMATES_MS, loadPeople);
  keepAwake(signal);

  const leave = () =>
    attempt(() => signOut({ id: player.id, name: player.name, key_saved: true, session_only: true }));
  setTitle(words.myClass);
  fill(
    root,
    h(
      'div',
      'page class-page',
      h(
        'div',
        'spread',
        heading(`${isolated(player.name)} · ${isolated(player.class.name)}`),
        button(words.signOut, leave),
      ),
      top,
      homework,
      card(
        words.classmates,
        people,
        row(button(words.playMachine, 'sparring', { icon: 'play' })),
        awakeHint(),
      ),
      league.tournaments.length > 0 && card(words.league, leagueTable(league)),
    ),
  );
}

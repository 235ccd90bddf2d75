/** The gallery's legs for screens that `classes.test.js` and others already inspect. */
import * as teacherText from '../../../client/web/js/classes/teacher-text.js';
import * as pupilText from '../../../client/web/js/classes/text.js';
import { stageGame } from './bot.js';
import { goTo, signedIn, typeKey } from './class.js';

const PUPILS = [
  'Ana García',
  'Luis Peña',
  'María Fernanda Ruiz',
  'Mohamed El Amrani',
  'Iker',
  'Lucía Fernández',
  'Xiao Chen',
  'Noa',
  'Álvaro Domínguez',
  'Sara Popescu',
  'Hugo Martín',
  'Valentina Rojas',
  'Pau Ferrer',
];
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** The person teaches a class, and then signs in as one of its pupils. */
export async function classScreens({ person, server, t, stop }) {
  const language = t.cancel === 'Cancel' ? 'en' : 'es';
  const words = { ...pupilText[language], ...teacherText[language] };
  const visit = (path, screen) => goTo(person, path).then(() => stop(screen));
  await person.open('classes');
  await stop('classes-empty');
  const path = `classes/${(await person.api('classes', 'POST', { name: '4.º B' })).id}`;
  const teacher = await signedIn(server.direct, (await person.api('me/key', 'POST', {})).key);
  await visit(path, 'class-new');
  await person.field(words.names).fill('1\tGARCÍA\tANA\n2\tPEÑA\tLUIS\n3\tGARCÍA\tANA');
  await person.press(words.preview);
  await person.sees(words.whichReading);
  await stop('class-list-check');
  const { pupils } = await teacher.api('POST', `${path}/pupils`, { names: PUPILS });
  await visit(path, 'class-pupils');
  await person.page.locator('.tasks .button').first().click();
  await stop('class-pupil');
  await visit(`${path}/cards`, 'class-cards');
  await visit(`${path}/screen`, 'class-projector');
  await visit(`${path}/progress`, 'class-progress-empty');
  await visit(`${path}/homework/new`, 'class-homework-form');

  const { puzzles } = await teacher.api('GET', `${path}/puzzles?count=3`);
  const homework = await teacher.api('POST', `${path}/assignments`, {
    title: language === 'en' ? 'Blocking threats' : 'Parar amenazas',
    puzzles: puzzles.map(({ id }) => id),
    positions: ['12121'],
    lessons: ['block'],
    strength: 2,
    due_ms: Date.now() + WEEK_MS,
  });
  const [luis, maria] = await Promise.all([1, 2].map((nth) => signedIn(server.direct, pupils[nth].key)));
  await stageGame(luis, maria, '4141414');
  for (const [pupil, column] of [
    [luis, 1],
    [maria, 4],
  ]) {
    const task = homework.tasks.findIndex(({ kind }) => kind === 'position');
    await pupil.api('POST', `me/assignments/${homework.id}/tasks/${task}/attempt`, { column });
  }
  await visit(`${path}/homework`, 'class-homework');
  await visit(`${path}/homework/${homework.id}`, 'class-grid');
  for (const part of ['ask', 'league', 'progress']) await visit(`${path}/${part}`, `class-${part}`);
  await visit('people', 'people-teacher');
  const ask = () => teacher.api('POST', `${path}/question`, { moves: '4363344675' });
  await ask();
  await luis.api('POST', `${path}/question/answer`, { column: 5 });
  await maria.api('POST', `${path}/question/answer`, { column: 3 });
  await visit(`${path}/screen`, 'class-question');
  await person.press(words.showVotes);
  await person.press(words.showSolution);
  await person.sees(words.theAnswer);
  await stop('class-answer');
  await teacher.api('DELETE', `${path}/question`);

  await typeKey(person, pupils[0].key);
  for (const screen of ['class', 'learn', 'people', 'more']) await visit(screen, `pupil-${screen}`);
  await visit(`class/homework/${homework.id}/0`, 'pupil-task');
  await ask();
  await person.control(words.answer).waitFor();
  await visit('class/question', 'pupil-question');
  await Promise.all([teacher, luis, maria].map((each) => each.leave()));
}

export async function otherBoards({ person, bots, stop }) {
  await person.play('local');
  for (const [board, moves] of [
    ['6x5', '334243'],
    ['8x7', '45546378'],
  ]) {
    const [side] = await stageGame(bots[0], bots[1], moves, { board });
    await goTo(person, `r/${side.code}`);
    await person.seesBoard(moves);
    await stop(`board-${board}`);
  }
}

export async function savedStudies({ person, stop }) {
  await person.play('local');
  const study = { title: '4-4-5', board: '7x6', starter: 1, lines: ['4453', '446'], comments: { 44: '👍' } };
  const { id } = await person.api('studies', 'POST', { ...study, revision: 0 });
  await goTo(person, `studies/${id}`);
  await stop('study');
  await goTo(person, 'studies');
  await stop('studies-saved');
}

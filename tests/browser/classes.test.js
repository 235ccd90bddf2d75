import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { en as teacherEn } from '../../client/web/js/classes/teacher-text.js';
import { en, es } from '../../client/web/js/classes/text.js';
import { en as keys } from '../../client/web/js/keys/text.js';
import { es as tournaments } from '../../client/web/js/tournaments/text.js';
import { axeViolations } from './support/axe.js';
import { stageGame } from './support/bot.js';
import { goTo, signedIn, typeKey } from './support/class.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';

const stage = useStage();
const words = { ...en, ...teacherEn };

async function inspect(person, name) {
  const { page } = person;
  if (process.env.CUATRO_SHOTS)
    await page.screenshot({ path: join(process.env.CUATRO_SHOTS, `class-${name}.png`), fullPage: true });
  assert.deepEqual(await axeViolations(page), [], name);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
}

const rowsOf = ({ page }) =>
  page
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** The laptop is switched off, and comes back at another address. The school's computers have forgotten everyone. */
async function nextWeek(server) {
  await server.kill();
  server.port = 0;
  await server.run();
}

test('three weeks of a class, on wiped computers and at a new address each time', async () => {
  const server = await stage.ownServer();
  const arrive = async (key, options) => {
    const person = await stage.person({ server, ...options });
    await typeKey(person, key);
    return person;
  };

  // Week 1: the roster, the cards and the first homework.
  let teacher = await stage.person({ server });
  await teacher.open('classes');
  await teacher.field(words.className).fill('4B');
  await teacher.press(words.create);
  await teacher.press(words.saveKey);
  await teacher.press(keys.make);
  const teacherKey = await teacher.page.locator('.code.key').textContent();
  await teacher.press(keys.iHaveSavedIt);
  await teacher.field(words.names).fill('Clase 4.º B\n1\tGARCÍA\tANA\n2\tPEÑA\tLUIS\n\n3\tGARCÍA\tANA');
  await teacher.press(words.preview);
  await teacher.page.getByRole('radio', { name: /Ana García.*Luis Peña/ }).check({ force: true });
  await teacher.sees(words.numbered);
  await inspect(teacher, 'preview');
  await teacher.press(words.addThese);
  await teacher.press(words.printCards);
  await teacher.sees(words.cardsHint);
  const cards = await teacher.page.locator('.card-key').allTextContents();
  assert.deepEqual(await teacher.page.locator('.card-sheet h2').allTextContents(), [
    'Ana García',
    'Luis Peña',
    'Ana García 2',
  ]);
  await inspect(teacher, 'cards');
  const classPath = teacher.page.url().match(/classes\/\w+/)[0];

  await teacher.press(words.tabs.homework);
  await teacher.press(words.setHomework);
  await teacher.page.getByLabel(words.theme).selectOption('missed_four');
  await teacher.press(words.addFive);
  await teacher.page.locator('.figures .figure').nth(4).waitFor();
  await teacher.field(words.position).fill('1 2 1 2 1');
  await teacher.field(words.title).fill('Week 1');
  await inspect(teacher, 'homework-form');
  await teacher.press(words.setHomework);
  await teacher.sees(words.legend);

  let ana = await arrive(cards[0].toLowerCase(), { screen: 'phone', locale: 'es-ES' });
  await ana.sees('Week 1');
  await inspect(ana, 'pupil');
  assert.ok((await ana.context.cookies()).every(({ expires }) => expires === -1));
  await ana.press(es.puzzle(1));
  await ana.page.locator('[data-stage=asking]').waitFor();
  const [{ tasks }] = (await ana.api('me/assignments')).assignments;
  const { scores } = await ana.api(`analysis?moves=${tasks[0].moves}`);
  await ana.drop(scores.indexOf(Math.max(...scores.map((score) => score ?? -99))) + 1);
  await ana.page.locator('[data-stage=solved]').waitFor();
  await ana.press(es.myClass);
  await ana.press(es.position(6));
  await ana.sees(es.whichColumn);
  await ana.column(4).tap();
  await ana.sees(es.notThat(4));
  await ana.column(1).tap();
  await ana.sees(es.right);
  await inspect(ana, 'task');
  await teacher.page.locator('.mark.solved').nth(1).waitFor();
  const grid = [
    ['Ana García', '✓', '·', '·', '·', '·', '✓1'],
    ['Luis Peña', ...'······'],
    ['Ana García 2', ...'······'],
  ];
  assert.deepEqual(await rowsOf(teacher), grid);
  await inspect(teacher, 'grid');
  await teacher.page.locator('.mark.solved').nth(1).click();
  await teacher.sees(words.wrongLine('4'));
  await teacher.press(words.project);
  await teacher.sees(words.whatIsWrong);
  assert.doesNotMatch(await teacher.page.locator('main').innerText(), /Ana/);
  await Promise.all([teacher.leave(), ana.leave()]);

  // Week 2: a question from a lesson, a game and a tournament.
  await nextWeek(server);
  teacher = await arrive(teacherKey);
  await goTo(teacher, `${classPath}/screen`);
  await teacher.sees(`:${server.port}/key`);
  await inspect(teacher, 'address');
  ana = await arrive(cards[0], { screen: 'phone', locale: 'es-ES' });
  await ana.sees(es.doneOf(2, 6));
  const [luis, namesake] = await Promise.all(cards.slice(1).map((card) => signedIn(server.direct, card)));
  await goTo(teacher, 'lessons/block');
  await teacher.press(words.withClass);
  await teacher.press(words.ask);
  await ana.sees(es.whichColumn);
  await ana.column(5).tap();
  await ana.sees(es.youChose(5));
  await luis.api('POST', `${classPath}/question/answer`, { column: 2 });
  await teacher.sees(words.answered(2, 3));
  assert.equal(await teacher.page.locator('.votes li').count(), 0);
  await teacher.press(words.showVotes);
  await teacher.press(words.showSolution);
  await teacher.page.locator('.votes b', { hasText: '✓' }).waitFor();
  await teacher.sees(words.theAnswer);
  assert.deepEqual(await teacher.page.locator('.votes b').allTextContents(), [
    '0',
    '1',
    '0',
    '0',
    '✓1',
    '0',
    '0',
  ]);
  await inspect(teacher, 'answer');
  await ana.sees(es.right);
  await teacher.press(words.closeQuestion);
  await ana.sees(es.classmates);

  await stageGame(luis, namesake, '4141414');
  await teacher.press(words.backToClass);
  await teacher.press(words.tabs.league);
  await teacher.press(words.formats.knockout);
  await ana.press(es.enter);
  await teacher.sees('Ana García');
  const code = teacher.page.url().split('/').at(-1);
  await luis.api('POST', `tournaments/${code}/join`, {});
  // Only those who are connected are paired.
  const headers = { authorization: `Bearer ${luis.token}` };
  const feed = new WebSocket(`${server.direct.replace('http', 'ws')}ws/t/${code}`, { headers });
  await once(feed, 'message');
  await ana.sees(tournaments.stayHere);
  await teacher.api(`tournaments/${code}/start`, 'POST');
  await ana.page.locator('.board').waitFor();
  const { you } = await luis.api('GET', `tournaments/${code}`);
  (await luis.enter(you.room)).send({ type: 'resign' });
  await teacher.page.locator('.outcome').waitFor();
  feed.terminate();
  await Promise.all([teacher, ana, luis, namesake].map((each) => each.leave()));

  // Week 3: what it all adds up to, and the end of term.
  await nextWeek(server);
  teacher = await arrive(teacherKey, { screen: 'phone' });
  await goTo(teacher, `${classPath}/league`);
  assert.deepEqual(await rowsOf(teacher), [
    ['Ana García', '1', '1', '1'],
    ['Luis Peña', '2', '0', '0'],
    ['Ana García 2', '2', '0', '–'],
  ]);
  await teacher.press(words.tabs.progress);
  await teacher.sees(words.classMistake('missed block'));
  await teacher.page.getByText(words.reviewing(1)).waitFor({ state: 'hidden' });
  assert.deepEqual(
    (await rowsOf(teacher)).map((row) => row.slice(0, 4)),
    [
      ['Ana García', '0', '0', '1'],
      ['Luis Peña', '1', '1', '0'],
      ['Ana García 2', '1', '0', '0'],
    ],
  );
  await inspect(teacher, 'progress');
  const [download] = await Promise.all([teacher.page.waitForEvent('download'), teacher.press(words.report)]);
  assert.equal(download.suggestedFilename(), 'report.xlsx');
  await teacher.press(words.setMistake);
  await teacher.sees(words.taskCount(5));
  await teacher.press(words.tabs.homework);
  await teacher.press(named('Week 1'));
  await teacher.sees(words.legend);
  assert.deepEqual(await rowsOf(teacher), grid);

  await goTo(teacher, 'settings/data');
  await teacher.press(teacher.t.deleteData);
  await teacher.sees(words.goWithYou(named('4B')));
  await goTo(teacher, classPath);
  await inspect(teacher, 'roster');
  await teacher.press(words.deleteClass);
  await teacher.confirm();
  await teacher.sees(words.classesHint);
  await assert.rejects(signedIn(server.direct, cards[0]), /unknown_key/);
});

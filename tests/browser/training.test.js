import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readStudy, studyText } from '../../client/web/js/coach/study-format.js';
import * as ownerText from '../../client/web/js/admin/text.js';
import { LESSONS } from '../../client/web/js/coach/lesson-list.js';
import en from '../../client/web/js/text/en.js';
import es from '../../client/web/js/text/es.js';
import { axeViolations } from './support/axe.js';
import { stageGame } from './support/bot.js';
import { bestColumn, MISSED_BLOCK, wordsOf } from './support/coach.js';
import { ownerLink } from './support/owner.js';
import { useStage } from './support/stage.js';

const stage = useStage();
const PHONE = { screen: 'phone', viewport: { width: 390, height: 664 } };

/** Checks the screen with axe, and takes its picture if a folder is given. */
async function inspect({ page }, name) {
  const folder = process.env.CUATRO_SHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
  assert.deepEqual(await axeViolations(page), []);
}

/** Changes the language, and gives the coach's words in the new one. */
async function switchLanguage(person) {
  await person.page.locator('[data-key=language]').click();
  person.t = person.t.product === en.product ? es : en;
  return wordsOf(person);
}

test('a deep mistake shows its plan, and a reload does not give away an answer', async () => {
  const [luis] = await stageGame(await stage.bot('Luis'), await stage.bot('Eva'), MISSED_BLOCK);
  const ana = await stage.person(PHONE);
  const { plan, review, coach } = wordsOf(ana);
  const { id } = luis.state.game;
  await ana.open(`g/${id}?ply=10&find`);
  await ana.sees(review.findText(11, 7, coach.mistakes.missed_block));
  await ana.page.reload();
  await ana.drop(5);
  await ana.status(review.found(5));

  const { moves } = await ana.api(`games/${id}/review`);
  const ply = moves.findIndex(({ reason }) => reason?.plan);
  const { line, threats, start_ply: start, ...rest } = moves[ply].reason.plan;
  const { follow_up_ply: rule, follow_up_column: first } = rest;
  await ana.open(`g/${id}?ply=${ply}`);
  await ana.sees(plan.title);
  const sentences = await ana.page.locator('.card', { hasText: plan.title }).locator('p').allTextContents();
  assert.equal(sentences.join(' ').match(/\./g).length, 3);
  assert.equal(sentences[2], plan.followUp(rule + 1, first));
  assert.equal(await ana.page.locator('.slot.threat').count(), threats.length);
  await inspect(ana, 'plan');
  await ana.press(review.showLine);
  await ana.keys('End');
  await ana.seesBoard(line);
  await ana.press(plan.tryDefences);
  await ana.seesBoard(line.slice(0, start + 1));
  await ana.keys('End');
  await ana.seesBoard(line);

  ana.expectErrors(/status of 400/);
  await ana.open('analysis/review?moves=4444444');
  await ana.sees(ana.t.badMove(7, ana.t.moveFaults.column_full));
});

test('the trainer stops at a slip, goes on to the win, and maps it', async () => {
  const ana = await stage.person(PHONE);
  const { trainer } = wordsOf(ana);
  await ana.open('trainer');
  await ana.page.getByRole('link', { name: trainer.firstWin }).tap();
  await ana.drop(4);
  await ana.seesBoard('44');
  await ana.drop(1);
  await ana.status(trainer.slipped(true));
  await ana.seesBoard('44');
  await inspect(ana, 'slip');
  await ana.drop(4);
  await ana.seesBoard('4444');
  await ana.page.reload();
  await ana.seesBoard('4444');
  await ana.open('trainer/play?moves=445566');
  await ana.drop(bestColumn('445566'));
  await ana.status(trainer.won);
  await ana.press(trainer.map);
  await ana.sees(trainer.knownOf(1, 2));
  await inspect(ana, 'map');
  await ana.press(trainer.up);
  await ana.sees(trainer.untried);
  await inspect(ana, 'courses');

  ana.expectErrors(/status of 400/);
  await ana.open('trainer/play?moves=14');
  await ana.drop(4);
  await ana.sees(trainer.noLine);
  await ana.open('trainer/play?moves=4444444');
  await ana.sees(trainer.noLine);
});

test('an analysis outlasts a reload, and is saved, shared, copied and pasted back', async () => {
  const [ana, eva] = [await stage.person(PHONE), await stage.person()];
  const { analysis, coach, study } = wordsOf(ana);
  const comment = '<b>Six</b> is wrong: see';
  await ana.open('analysis?moves=4453');
  await ana.seesBoard('4453');
  await ana.keys('Home', '4', '4', '6');
  await ana.field(study.comment).fill(comment);
  await ana.press(coach.undo);
  await ana.page.reload();
  await ana.press(analysis.redo);
  await ana.seesBoard('446');
  await ana.field(study.title).fill('The centre');
  await ana.press(study.save);
  await ana.sees(study.saved);
  await inspect(ana, 'study');

  await eva.open(`${await ana.field(study.link).inputValue()}?moves=446`);
  await eva.page.locator('.saying', { hasText: comment }).waitFor();
  await eva.press(study.saveCopy);
  await eva.sees(study.saved);
  await eva.press(study.asText);
  const text = await eva.page.locator('dialog textarea').inputValue();
  assert.equal(text, `Study: The centre\n4453\n446\n446: ${comment}`);

  await ana.open('studies');
  await ana.page.getByRole('button', { name: study.remove }).tap();
  await ana.confirm();
  await ana.press(study.create);
  await ana.field(coach.moves).fill(text);
  await ana.press(analysis.analyse);
  await ana.keys('End');
  await ana.seesBoard('4453');
  assert.equal((await eva.api('me/studies')).studies.length, 1);

  await eva.keys('Escape');
  await ana.open(await ownerLink(stage.server));
  await ana.field(ownerText.en.studyLink).fill(eva.page.url());
  await ana.keys('Enter');
  await ana.confirm();
  await ana.sees(ownerText.en.done.delete_study);
  assert.deepEqual((await eva.api('me/studies')).studies, []);
});

test('the daily puzzle is that of the player’s date, warns before its solution, and outlasts a change of language', async () => {
  const ana = await stage.person();
  const { puzzle } = wordsOf(ana);
  await ana.open('puzzles/daily');
  await ana.hasTurn();
  await ana.press(puzzle.solution);
  await ana.sees(puzzle.giveUpDaily);
  await ana.press(ana.t.cancel);
  const zone = `utc_offset=${await ana.page.evaluate(() => -new Date().getTimezoneOffset())}`;
  const { id, moves } = await ana.api(`puzzles/daily?${zone}`);
  await ana.seesBoard(moves);
  const { line } = await (await stage.bot('Luis')).api('POST', `puzzles/${id}/solution`);
  await ana.drop(Number(line[0]));
  await ana.seesBoard(moves + line.slice(0, 2));
  const spanish = await switchLanguage(ana);
  await ana.sees(spanish.puzzle.goOn(line[1], (line.length - 1) / 2));
  await ana.seesBoard(moves + line.slice(0, 2));
  await ana.api(`puzzles/${id}/attempt?${zone}`, 'POST', { line });
  await ana.page.reload();
  await ana.status(spanish.puzzle.solved);
});

test('a change of language keeps a lesson’s step, a solution, a slip’s reason and a line being played out', async () => {
  const ana = await stage.person();
  const { id, moves, steps, replies } = LESSONS.find((lesson) => lesson.replies);
  await ana.open(`lessons/${id}`);
  await ana.drop(Number(steps[0][0]));
  await ana.seesBoard(moves + steps[0][0] + replies[0]);
  await ana.sees((await switchLanguage(ana)).lesson.goOn(Number(replies[0])));
  await ana.seesBoard(moves + steps[0][0] + replies[0]);

  await ana.open('puzzles');
  await ana.press(wordsOf(ana).puzzle.solution);
  await ana.press(wordsOf(ana).puzzle.showSolution);
  await ana.status(wordsOf(ana).puzzle.solution);
  await ana.status((await switchLanguage(ana)).puzzle.solution);

  await ana.open('trainer/play');
  await ana.drop(1);
  await ana.status(wordsOf(ana).trainer.slipped(true));
  await ana.status((await switchLanguage(ana)).trainer.slipped(true));

  await ana.open(`analysis/review?moves=${MISSED_BLOCK}&ply=10`);
  await ana.press(wordsOf(ana).review.showLine);
  await ana.status((await switchLanguage(ana)).review.lineStep(1, 2));
});

test('a lesson marks its four, and the tenth to be finished is celebrated', async () => {
  const ana = await stage.person(PHONE);
  await ana.play('easy');
  const finished = LESSONS.map(({ id }) => id).filter((id) => id !== 'four');
  await ana.api('me/lessons', 'POST', { finished });
  await ana.open('lessons/four');
  await ana.drop(4);
  await ana.status(wordsOf(ana).lesson.allDone);
  assert.equal(await ana.page.locator('.slot.won').count(), 4);
  await inspect(ana, 'lessons-done');
});

/** The page's own button starts the next game at once, so this resigns on a socket of its own. */
async function resign(person, game) {
  const { code } = await person.api('rooms', 'POST', { mode: 'ai', level: 'easy' });
  const url = `${person.base.replace('http', 'ws')}ws/${code}`;
  await person.page.evaluate(
    ([url, game]) => {
      const socket = new WebSocket(url);
      socket.onopen = () => socket.send(JSON.stringify({ type: 'resign', game }));
    },
    [url, game],
  );
}

test('someone who keeps losing to Easy is offered the gentlest rival', async () => {
  const ana = await stage.person(PHONE);
  const { sparring } = wordsOf(ana);
  const offered = () => ana.control(sparring.gentle).waitFor();
  await ana.play('easy');
  for (let lost = 0; lost < 3; lost++) {
    assert.equal(await ana.control(sparring.gentle).count(), 0);
    if (lost) await ana.press(ana.t.again);
    for (const column of [1, 7]) await ana.drop(column);
    await ana.hasTurn();
    if (lost === 2) await ana.page.route('**/api/me', (route) => offered().then(() => route.continue()));
    await resign(ana, lost + 1);
    await ana.control(ana.t.again).waitFor();
  }
  // A third game also brings the offer of a key, here the later of the two, and only one notice fits.
  await ana.page.locator('body.key-needed .unfold').waitFor();
  await ana.page.unrouteAll({ behavior: 'wait' });
  await offered();
  await inspect(ana, 'gentle');
  await ana.press(sparring.gentle);
  await ana.page.waitForURL(/sparring/);
  await ana.page.getByRole('radio', { name: sparring.adapts, checked: true }).waitFor();
});

test('a study’s text is read back as it was, or names the line at fault', () => {
  const study = { title: 'A: b', starter: 2, lines: ['4453', '446'], comments: { '': 'Go', 44: 'x: y' } };
  assert.deepEqual(readStudy(studyText(study).replaceAll('\n', ' \r\n\r\n')), study);
  assert.deepEqual(readStudy('Study: A\n44\n4444444'), { badLine: 3 });
  assert.deepEqual(readStudy('Study: A\n1212121\n12121212'), { badLine: 3 });
  const { title, comments } = readStudy('Study: A\u00a0 b\0\n4 4: One.\n44: Two.');
  assert.deepEqual([title, comments], ['A b', { 44: 'One. Two.' }]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LESSONS } from '../../client/web/js/coach/lesson-list.js';
import { Variations } from '../../client/web/js/coach/variations.js';
import { bestColumn, columnsWhere, MISSED_BLOCK, playAgainst, wordsOf } from './support/coach.js';
import { useStage } from './support/stage.js';
import { completesLine, gridOf } from './support/tactics.js';

const stage = useStage();
const SHORT_PHONE = { screen: 'phone', viewport: { width: 390, height: 664 } };

/** The board, the sentence and the buttons are all above the bar, and the sentence fits its box. */
async function assertTogether({ page }) {
  const faults = await page.evaluate(() => {
    // Playwright scrolls while it waits for a new button to take taps.
    scrollTo(0, 0);
    const floor = Math.min(
      innerHeight,
      document.querySelector('body nav:not(main nav)').getBoundingClientRect().top,
    );
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const hidden = ['.board', '.saying', '.status', '.actions'].filter(
      (part) => box(part).top < 0 || box(part).bottom > floor + 1,
    );
    return box('.saying p').height > box('.saying').height ? [...hidden, 'overflow'] : hidden;
  });
  assert.deepEqual(faults, []);
}

async function solve(person, drop) {
  for (;;) {
    const stages = person.page.locator('[data-stage=asking], [data-stage=solved]');
    if ((await stages.getAttribute('data-stage')) === 'solved') return;
    const moves = await person.moves();
    await drop(bestColumn(moves));
    await person.page.locator(`.board:not([data-moves="${moves}"])`).waitFor();
  }
}

for (const locale of ['en-GB', 'es-ES']) {
  test(`on a short phone: lose, read why, retry and solve a puzzle (${locale})`, async () => {
    const ana = await stage.person({ ...SHORT_PHONE, locale });
    const { review, coach, puzzle } = wordsOf(ana);
    await playAgainst(ana, await stage.bot('Luis'), MISSED_BLOCK);
    await ana.press(ana.t.review);
    await ana.status(review.yourLesson);
    await ana.seesBoard(MISSED_BLOCK.slice(0, 10));
    assert.equal(await ana.page.locator('.outcomes, .slot.threat').count(), 0);
    await assertTogether(ana);

    await ana.press(review.tellMe);
    await ana.sees(coach.reasons.missed_block({ column: 5 }));
    assert.equal(await ana.page.locator('.slot:is(.threat, .joined)').count(), 4);
    await assertTogether(ana);
    await ana.press(review.showLine);
    await ana.press(ana.t.steps.next);
    await ana.seesBoard(MISSED_BLOCK);

    await ana.press(coach.tryAgain);
    await ana.press(ana.t.nav.play);
    await ana.status(ana.t.yourTurn);
    await ana.press(coach.hint);
    await ana.sees(wordsOf(ana).sparring.play(5));
    await assertTogether(ana);

    await ana.page.goBack();
    await ana.press(review.practise);
    await ana.status(puzzle.save);
    await assertTogether(ana);
    await solve(ana, (column) => ana.drop(column));
    await ana.status(puzzle.solved);
    await assertTogether(ana);
  });
}

test('the lesson and a puzzle work by keyboard, and are announced', async () => {
  const ana = await stage.person();
  const { review, coach, puzzle } = wordsOf(ana);
  const rival = await playAgainst(ana, await stage.bot('Luis'), MISSED_BLOCK);
  await ana.open(`g/${rival.state.game.id}`);
  await ana.hears(review.findText(11, 7, coach.mistakes.missed_block));
  await ana.keys('1');
  await ana.hears(review.notBetter(1, 'loses in 1'));
  await ana.keys('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter');
  await ana.hears(review.found(5));
  await ana.hears(coach.cell(5, 4));
  await ana.page.getByRole('link', { name: coach.helpOn(coach.mistakes.missed_block) }).press('Enter');
  await ana.page.locator('h2:focus', { hasText: 'Tips' }).waitFor();

  await ana.open('puzzles/daily');
  await ana.hears('Win in');
  const start = await ana.moves();
  await ana.keys(String(columnsWhere(start, (score, best) => score < best)[0]));
  await ana.hears(puzzle.failed);
  await ana.keys('Enter');
  await ana.seesBoard(start);
  await solve(ana, (column) => ana.keys(String(column)));
  await ana.hears(puzzle.streakNow(1));

  await ana.open('puzzles/mine');
  await ana.hears(puzzle.better);
  await ana.open('progress');
  await ana.sees(wordsOf(ana).progress.practiseText(coach.mistakes.missed_block));
});

test('a move in a puzzle outlasts a cut in the network, and counts once', async () => {
  const ana = await stage.personOnBadNetwork();
  await ana.open('puzzles?theme=missed_four');
  await ana.hasTurn();
  ana.network.drop();
  await ana.drop(bestColumn(await ana.moves()));
  await ana.sees(ana.t.errors.network);
  ana.network.restore();
  await ana.status(wordsOf(ana).puzzle.solved);
  assert.equal((await ana.api('me/puzzles')).rated, 1);
});

test('sparring has a choice of who starts, undo and threats, and a scored level has none', async () => {
  const ana = await stage.person();
  const { coach, sparring } = wordsOf(ana);
  await ana.open('sparring');
  await ana.drop(4);
  await ana.page.locator('.board [data-cell]').nth(1).waitFor();
  await ana.hasTurn();
  await ana.press(coach.undo);
  await ana.seesBoard('');
  await ana.page.getByRole('radio', { name: sparring.firsts.rival }).check();
  await ana.page.locator('.board [data-cell]').waitFor();

  const { code } = await ana.api('rooms', 'POST', { mode: 'practice', level: 'easy', moves: '12121' });
  await ana.open(`r/${code}`);
  await ana.press(coach.threats);
  await ana.hears(coach.threatsOf(ana.t.discs[2], coach.cell(1, 4)));
  await ana.play('easy');
  assert.equal(await ana.control(coach.hint).count(), 0);
});

test('every lesson can be done on the board, and stays done', async () => {
  const ana = await stage.person(SHORT_PHONE);
  const { lesson } = wordsOf(ana);
  await ana.open('lessons');
  await ana.drop(1);
  await ana.sees(lesson.wrong(1));
  for (const { id, steps } of LESSONS) {
    await ana.status(lesson.lessons[id].title);
    await assertTogether(ana);
    for (const columns of steps) {
      await ana.hasTurn();
      await ana.keys(columns[0]);
    }
    await ana.sees(lesson.lessons[id].done);
    if (id !== LESSONS.at(-1).id) await ana.keys('Enter');
  }
  await ana.page.reload();
  await ana.hasTurn();
  assert.equal(await ana.page.locator('.lesson-list small').count(), LESSONS.length);
});

test("each lesson's right moves and replies are the solver's", () => {
  const best = (moves) => columnsWhere(moves, (score, top) => score === top).join('');
  for (const { id, moves: start, steps, replies = '', survives } of LESSONS) {
    let moves = start;
    steps.forEach((columns, step) => {
      const losing = Math.ceil(moves.length / 2) + survives - 22;
      const right = survives ? columnsWhere(moves, (score) => score > losing).join('') : best(moves);
      assert.equal(columns, right, id);
      moves += columns[0];
      if (replies[step]) assert.ok(best(moves).includes(replies[step]), id);
      moves += replies[step] ?? '';
    });
    const [column, grid] = [Number(moves.at(-1)), gridOf(moves.slice(0, -1))];
    const row = grid[column].length;
    assert.equal(completesLine(grid, column, row, 1 + (start.length % 2)), !survives && id !== 'centre', id);
    if (id === 'odd' || id === 'even')
      assert.deepEqual([start.length % 2, row], id === 'odd' ? [0, 3] : [1, 4]);
  }
});

test('variations keep what was tried, and redo follows the line', () => {
  const tree = new Variations();
  tree.reset('4453');
  tree.visit('44');
  assert.equal(tree.line, '4453');
  tree.visit('446');
  assert.deepEqual([tree.line, tree.after('44')], ['446', ['5', '6']]);
  tree.visit('445');
  assert.equal(tree.line, '4453');
  tree.prune('445');
  assert.deepEqual([tree.moves, tree.line, tree.after('445')], ['44', '446', []]);
});

// What the page does for the sake of a real screen reader. tools/screen-reader.js shows what Orca makes of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { columnsWhere } from './support/coach.js';
import { useStage } from './support/stage.js';

const stage = useStage('--first-move-s', '600');

const lines = ({ page }) => page.locator('body > [role=log] p').allTextContents();
const onTheBoard = ({ page }) => page.getByRole('toolbar').locator('.column:focus').waitFor();

test('against the machine each move is said once and briefly, and T reads the rows', async () => {
  const ana = await stage.person();
  const { page, t } = ana;
  await ana.play('perfect');
  await ana.keys('1');
  await ana.hears('Machine: column');
  const [arrival, own, reply, ...more] = await lines(ana);
  assert.deepEqual([arrival, own, more], ['Your discs are plain. Your turn', 'You: column 1, row 1.', []]);
  await page.reload();
  await ana.hears(`Your discs are plain. ${reply}`);

  await ana.keys('Tab', 'Enter');
  await onTheBoard(ana);
  await ana.keys('t', 't');
  const [once, again] = (await lines(ana)).slice(-2);
  assert.match(once, /^Row 1: plain(; (empty|striped, last move)){6}\.$/);
  assert.equal(again, `${once}\u00a0`, 'Orca skips a line that repeats the last');

  // What was said is hidden, or it would be said again when this dialog closes.
  await page.locator('[role=log] p:not([hidden])').first().waitFor({ state: 'detached' });
  await ana.keys('n');
  await ana.control(t.cancel).waitFor();
  await ana.keys('Escape');
  await onTheBoard(ana);
});

test('the last disc and its result are one line', async () => {
  const ana = await stage.person();
  await ana.play('local');
  await ana.keys(...'1212121');
  await ana.hears(/^\W*Player.1\W*: column 1, row 4\. .+ wins · Four in a column$/);
});

test('a puzzle says nothing but its verdict on a move, and no button speaks unasked', async () => {
  const ana = await stage.person();
  await ana.open('puzzles?theme=missed_double_threat');
  await ana.hasTurn();
  await ana.drop(columnsWhere(await ana.moves(), (score, best) => score < best)[0]);
  await ana.hears('Not that one.');
  assert.equal((await lines(ana)).length, 2, 'the goal, and the verdict');
  await ana.press(ana.t.copyLink);
  await ana.hears(ana.t.copied);
  assert.equal(await ana.page.locator('main [aria-live]').count(), 0);
});

test('against a person, offers and clocks are heard, behind a dialog too, and focus returns to the board', async () => {
  const ana = await stage.personOnBadNetwork();
  const { page, t } = ana;
  const room = await (await stage.bot('Luis')).open({ mode: 'online', clock: { initial_s: 600 } });
  await ana.join(`r/${room.code}`, 'Ana');
  await onTheBoard(ana);
  await room.move(4);
  await ana.drop(4);
  await ana.keys('n');
  await ana.control(t.cancel).waitFor();
  await room.move(5);
  await page.locator('dialog [role=log]').getByText('column 5, row 1').waitFor({ state: 'attached' });
  await ana.keys('Escape');
  await onTheBoard(ana);

  room.send({ type: 'offer', kind: 'draw' });
  await ana.control(t.decline).waitFor();
  await ana.keys('i');
  await ana.hears(/^Your turn\. .+ offers a draw\. Plain: Luis\. \d+:\d\d\. Striped: Ana\. \d+:\d\d\.$/);
  await page
    .getByRole('timer', { name: /^\d+:\d\d$/ })
    .first()
    .waitFor();
  await ana.keys('Shift+Tab', 'Enter');
  await ana.isTold('You declined the draw.');
  await onTheBoard(ana);
  await ana.press(t.offers.takeback.ask);
  await ana.hears(t.offers.takeback.sent);

  assert.ok(!(await lines(ana)).includes(t.health.online));
  ana.network.drop();
  await ana.hears(t.health.lost);
});

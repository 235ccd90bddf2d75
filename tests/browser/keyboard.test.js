import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wordsOf } from './support/coach.js';
import { useStage } from './support/stage.js';

const stage = useStage();

async function atLocalBoard(options) {
  const person = await stage.person(options);
  await person.play('local');
  return person;
}

/** A key as another layout reports it. */
async function pressAs({ page, context }, key, code) {
  const devtools = await context.newCDPSession(page);
  for (const type of ['keyDown', 'keyUp']) await devtools.send('Input.dispatchKeyEvent', { type, key, code });
}

test('arrows, A and D aim and stop at the edges; Enter, Space, down and digits drop', async () => {
  const ana = await atLocalBoard();
  await ana.keys(
    ...Array(5).fill('ArrowLeft'),
    'Enter',
    'd',
    'Space',
    ...Array(8).fill('ArrowRight'),
    'ArrowDown',
  );
  await ana.keys('Shift+A', 'Enter', '3', 'Enter');
  await ana.seesBoard('127633');
  await ana.column(5).hover();
  assert.match(await ana.page.locator('.waiting').getAttribute('style'), /--column: 5/);
  await ana.keys('Enter');
  await ana.seesBoard('1276335');
});

test('AZERTY, the number pad and a Cyrillic layout work', async () => {
  const ana = await atLocalBoard();
  const presses = [
    ['&', 'Digit1'],
    ['è', 'Digit7'],
    ['2', 'Numpad2'],
    ['ArrowRight', 'Numpad6'],
    ['a', 'KeyQ'],
    ['q', 'KeyA'],
    ['ф', 'KeyA'],
  ];
  for (const [key, code] of presses) await pressAs(ana, key, code);
  await ana.keys('Enter');
  await ana.seesBoard('17264');
});

test('Enter held on the winning move leaves the result; pressed again, it starts the next game', async () => {
  const ana = await atLocalBoard();
  const { keyboard } = ana.page;
  await ana.keys(...'454545', 'ArrowLeft');
  await keyboard.down('Enter');
  await ana.status(ana.t.wins(ana.t.playerNumber(1)));
  for (let repeat = 0; repeat < 5; repeat++) await keyboard.down('Enter');
  await keyboard.up('Enter');
  await ana.page.reload();
  await ana.status(ana.t.wins(ana.t.playerNumber(1)));
  await ana.keys('Enter');
  await ana.status(ana.t.turnOf(ana.t.playerNumber(2)));
  await ana.seesBoard('');
});

test('N costs nothing on an empty board, and asks before it resigns or aborts', async () => {
  const ana = await stage.person();
  const { t } = ana;
  await ana.play('easy');
  await ana.keys('n');
  await ana.isTold(t.alreadyNew);
  await ana.keys('4');
  await ana.hasTurn();
  await ana.keys('n', '5', 'Enter');
  await ana.page.locator('dialog').waitFor({ state: 'detached' });
  assert.equal((await ana.moves()).length, 2);
  await ana.keys('n');
  await ana.confirm();
  await ana.seesBoard('');
  const { played, losses } = (await ana.api('me')).levels.easy;
  assert.deepEqual({ played, losses }, { played: 1, losses: 1 });

  await ana.play('local');
  await ana.keys('4', '4', 'n');
  await ana.confirm();
  await ana.seesBoard('');
  await ana.status(t.turnOf(t.playerNumber(2)));
});

test('buttons, text fields and browser shortcuts keep their keys', async () => {
  const ana = await atLocalBoard();
  await ana.keys('Control+1', 'Alt+2', 'Meta+3');
  await ana.control(ana.t.mute).focus();
  await ana.keys('Enter');
  await ana.control(ana.t.unmute).waitFor();
  await ana.keys('7');
  await ana.seesBoard('7');

  await ana.open('analysis?moves=4545454');
  await ana.seesBoard('4545454');
  await ana.field(wordsOf(ana).coach.moves).clear();
  await ana.field(wordsOf(ana).coach.moves).pressSequentially('44 and');
  assert.equal(await ana.field(wordsOf(ana).coach.moves).inputValue(), '44 and');
  await ana.seesBoard('4545454');
});

test('with shortcuts off, a whole game is played from the focused board and told to a screen reader', async () => {
  const ana = await stage.person({ locale: 'es-ES' });
  const { page, t } = ana;
  await ana.open('settings');
  await page.getByRole('switch', { name: t.shortcuts }).uncheck();
  await ana.play('local');
  await ana.keys('1', 'a', 'Enter');
  const focused = page.locator('.column:focus-visible');
  for (let tabs = 0; tabs < 20 && !(await focused.count()); tabs++) await ana.keys('Tab');
  assert.equal(await focused.getAttribute('aria-label'), 'Columna 4: vacía');
  assert.equal(
    await focused.evaluate((column) => getComputedStyle(column, '::before').outlineStyle),
    'solid',
  );

  for (const row of [1, 2, 3]) {
    await ana.keys('Enter');
    await ana.hears(`Jugador\u00a01: columna 4, fila ${row}. Juega Jugador\u00a02`);
    await ana.keys('ArrowRight', 'Space', 'ArrowLeft');
    await ana.hears(`Jugador\u00a02: columna 5, fila ${row}. Juega Jugador\u00a01`);
  }
  await ana.keys('Enter');
  await ana.hears('Gana Jugador\u00a01 · Cuatro en vertical');
  const cells = (row) =>
    page
      .getByRole('table', { name: t.board })
      .getByRole('row', { name: t.rowNumber(row) })
      .getByRole('cell')
      .allTextContents();
  assert.deepEqual(await cells(1), ['vacía', 'vacía', 'vacía', 'lisa, ganadora', 'rayada', 'vacía', 'vacía']);
  assert.equal((await cells(4))[3], 'lisa, ganadora, última jugada');
});

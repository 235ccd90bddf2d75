import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DIAGRAMS } from '../../client/web/js/text/diagrams.js';
import en from '../../client/web/js/text/en.js';
import es from '../../client/web/js/text/es.js';
import helpEn from '../../client/web/js/text/help-en.js';
import helpEs from '../../client/web/js/text/help-es.js';
import { columnScores } from './support/coach.js';
import { REPOSITORY } from './support/server.js';
import { completesLine, gridOf } from './support/tactics.js';

function shape(value) {
  if (typeof value === 'function') return `function of ${value.length}`;
  if (typeof value === 'string') return value ? 'text' : 'empty';
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shape(inner)]));
}

const SCRIPTS = join(REPOSITORY, 'client/web/js');
const features = await Promise.all(
  readdirSync(SCRIPTS, { recursive: true })
    .filter((path) => /(^|[/-])text\.js$/.test(path))
    .map((path) => import(join(SCRIPTS, path))),
);

test('English has every string that Spanish has, and no other', () => {
  assert.deepEqual(shape(en), shape(es));
  assert.deepEqual(shape(helpEn), shape(helpEs));
  for (const feature of features) assert.deepEqual(shape(feature.en), shape(feature.es));
});

test('every word of the protocol has a string', () => {
  const types = readFileSync(join(REPOSITORY, 'protocol/generated/protocol.d.ts'), 'utf8');
  const tables = {
    ErrorCode: 'errors',
    Level: 'levels',
    Mode: 'modes',
    MoveFault: 'moveFaults',
    OfferKind: 'offers',
    Rank: 'ranks',
    Reaction: 'reactions',
    Reason: 'reasons',
    Verdict: 'verdicts',
  };
  for (const [type, table] of Object.entries(tables)) {
    const words = types.match(new RegExp(`export type ${type} = (.*)`))[1].match(/(?<=")\w+(?=")/g);
    assert.deepEqual(
      words.filter((word) => ![{ es }, ...features].some((strings) => strings.es[table]?.[word])),
      [],
      type,
    );
  }
});

test('plurals agree', () => {
  assert.deepEqual([1, 2].map(es.watching), ['1 espectador', '2 espectadores']);
  assert.deepEqual([1, 2].map(en.watching), ['1 spectator', '2 spectators']);
  assert.deepEqual([0, 1].map(es.forDiscsLeft), ['100 × 0 fichas sin jugar', '100 × 1 ficha sin jugar']);
});

/** The score of a win by the disc that makes `discs` on the board. */
const winAt = (discs) => 22 - Math.ceil(discs / 2);

test('what each diagram marks is a threat, with Plain to move', () => {
  for (const { moves, threats, play } of Object.values(DIAGRAMS)) {
    const grid = gridOf(moves);
    assert.equal(moves.length % 2, 0);
    if (play) assert.equal(grid[play.cell[0]].length, play.cell[1]);
    for (const { seat, cell, discs } of threats) {
      const marked = Array.from({ length: 8 }, () => []);
      for (const [column, row] of discs) marked[column][row] = grid[column][row];
      assert.equal(grid[cell[0]][cell[1]], undefined);
      assert.ok(completesLine(marked, ...cell, seat));
    }
  }
});

test('the starter wins on row 3, and with an even threat loses on row 4', () => {
  const onlySeven = (score) => [...Array(6).fill(NaN), score];
  assert.deepEqual(columnScores(DIAGRAMS.odd.moves), onlySeven(winAt(36 + 3)));
  assert.deepEqual(columnScores(DIAGRAMS.even.moves), onlySeven(-winAt(36 + 4)));
});

test('stacked threats win right after the forced block', () => {
  const { moves, play } = DIAGRAMS.stacked;
  assert.equal(columnScores(moves)[play.cell[0] - 1], winAt(moves.length + 3));
});

test('the poisoned column loses at once, and no other does', () => {
  const { moves, play } = DIAGRAMS.poisoned;
  const losesAtOnce = columnScores(moves).map((score) => score === -winAt(moves.length + 2));
  assert.deepEqual(
    losesAtOnce,
    [1, 2, 3, 4, 5, 6, 7].map((column) => column === play.cell[0]),
  );
});

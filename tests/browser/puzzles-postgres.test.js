/** The coach's queries on PostgreSQL, from two nodes. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bot, stageGame } from './support/bot.js';
import { bestColumn, MISSED_BLOCK } from './support/coach.js';
import { startPostgres } from './support/postgres.js';
import { Server } from './support/server.js';

test('in a cluster a puzzle counts once, a hint holds, mistakes come back, and cards and studies are kept', async (t) => {
  const flags = ['--database', await startPostgres(t)];
  const nodes = await Promise.all([Server.start(...flags), Server.start(...flags)]);
  const [ana, luis] = [await Bot.create(nodes[0], 'Ana'), await Bot.create(nodes[0], 'Luis')];
  t.after(() => Promise.all([ana.leave(), luis.leave(), ...nodes.map((node) => node.stop())]));
  const elsewhere = Object.assign(new Bot(), { base: nodes[1].direct, token: ana.token });
  const solve = (who, { id, moves }) =>
    who.api('POST', `puzzles/${id}/attempt`, { line: `${bestColumn(moves)}` });

  const first = await ana.api('GET', 'puzzles/next?theme=missed_four');
  const raced = await Promise.all([ana, elsewhere, ana, elsewhere].map((who) => solve(who, first)));
  const gain = raced.find(({ change }) => change !== null).change;
  const second = await elsewhere.api('GET', 'puzzles/next?theme=missed_four');
  await ana.api('POST', `puzzles/${second.id}/hint`, { line: '' });
  const { change, record } = await solve(elsewhere, second);
  assert.deepEqual([change, record.rated, record.rating], [0, 2, 700 + gain]);

  const [side] = await stageGame(ana, luis, MISSED_BLOCK);
  await side.until(({ game }) => game.result);
  let review = {};
  while (!review.moves) review = await ana.api('GET', `games/${side.state.game.id}/review`);
  assert.equal((await elsewhere.api('GET', 'me/progress')).practise, 'missed_block');
  const own = await elsewhere.api('GET', 'puzzles/mine');
  assert.equal((await solve(ana, own)).status, 'solved');
  assert.equal((await elsewhere.api('GET', 'me/export')).puzzles.length, 3);

  const slip = await ana.api('POST', 'trainer/move', { line: '1' });
  const retried = await elsewhere.api('POST', 'trainer/move', { line: '4' });
  assert.deepEqual([slip.status, retried.reply, retried.due_ms], ['slipped', 4, slip.due_ms]);
  assert.equal((await ana.api('GET', 'me/trainer')).branches[0].learning, 1);
  const { id, content } = await ana.api('POST', 'studies', { title: 'Centre', lines: ['44'] });
  await elsewhere.api('PUT', `studies/${id}`, { ...content, lines: ['45'] });
  assert.deepEqual((await luis.api('GET', `studies/${id}`)).content.lines, ['45']);
});

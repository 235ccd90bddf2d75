import assert from 'node:assert/strict';
import { test } from 'node:test';
import t from '../../client/web/js/text/en.js';
import { stageGame } from './support/bot.js';
import { useStage } from './support/stage.js';

const stage = useStage();
const FULL_BOARD = '121212212121343434434343565656656565777777';

test('the tally counts draws, by a full board and by agreement, apart from wins', async () => {
  const sides = await stageGame(await stage.bot('Ana'), await stage.bot('Luis'), FULL_BOARD.slice(0, -1));
  const eva = await stage.person();
  const showsDraws = (count) =>
    eva.page
      .getByRole('img', { name: t.draws(count) })
      .getByText(`½ × ${count}`)
      .waitFor();
  await eva.open(`r/${sides[0].code}`);
  await eva.seesBoard(FULL_BOARD.slice(0, -1));
  assert.equal(await eva.page.locator('.draws').count(), 0);
  await sides[1].move(7);
  await showsDraws(1);

  for (const side of sides) side.send({ type: 'rematch' });
  for (const side of sides) await side.until(({ game }) => game.number === 2);
  await sides[1].move(4);
  await sides[0].move(4);
  sides[0].send({ type: 'offer', kind: 'draw', ply: 2 });
  await sides[1].until(({ game }) => game.offers.length);
  sides[1].send({ type: 'accept', kind: 'draw', ply: 2 });
  await showsDraws(2);
  await eva.page.reload();
  await showsDraws(2);
  assert.match(await eva.page.locator('.tally').textContent(), /0–0/);
});

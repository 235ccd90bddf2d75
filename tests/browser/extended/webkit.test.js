import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bot } from '../support/bot.js';
import { BadNetwork } from '../support/proxy.js';
import { Server } from '../support/server.js';
import { WebKit } from '../support/webdriver.js';

test('a game with a reconnection is played in WebKit', async (context) => {
  const server = await Server.start('--first-move-s', '600');
  const [network, bot, browser] = [
    await BadNetwork.before(server),
    await Bot.create(server, 'Luis'),
    new WebKit(),
  ];
  context.after(async () => {
    await browser.stop();
    bot.leave();
    await Promise.all([network.stop(), server.stop()]);
  });
  await browser.start();
  const rival = await bot.open({ mode: 'online', clock: { initial_s: 600, increment_s: 2 } });
  await browser.open(`http://127.0.0.1:${network.port}/r/${rival.code}`);
  await browser.click('.answer .primary');
  await rival.until(({ players }) => players[1]);

  for (const [turn, column] of [1, 2, 1, 2].entries()) {
    await rival.move(column);
    await browser.find(`.board[data-moves="${rival.state.game.moves}"][data-playable=true]`);
    if (turn === 1) network.silence();
    await browser.click('.column:nth-child(4)');
    if (turn !== 1) continue;
    await network.swallowsSocket();
    await browser.find('.board[data-unsent]');
    network.restore();
  }

  await browser.find('.plate.seat2.winner');
  const seen = await browser.run(`
    const { width, height } = document.querySelector('.frame').getBoundingClientRect();
    return [document.querySelector('.board').dataset.moves, document.querySelectorAll('.slot.won').length,
      Math.round((width / height) * 664)];`);
  assert.deepEqual(seen, ['14241424', 4, 728]);
});

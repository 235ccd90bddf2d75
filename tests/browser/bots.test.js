import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/bots/text.js';
import t from '../../client/web/js/text/en.js';
import { named } from './support/person.js';
import { BINARY, REPOSITORY, Server } from './support/server.js';
import { useStage } from './support/stage.js';

const stage = useStage();

/** Runs the Python example as a bot, until the test ends. */
function runExample(context, server) {
  const program = [process.env.CUATRO_PYTHON ?? 'python3', join(REPOSITORY, 'client/examples/centre.py')];
  const flags = ['--server', server.direct, '--name', 'Centre', '--move-time', '60'];
  const env = { ...process.env, XDG_CONFIG_HOME: stage.folder() };
  const bot = spawn(BINARY, ['bot', ...flags, '--', ...program], { env, stdio: 'ignore' });
  context.after(() => bot.kill() && once(bot, 'exit'));
  return bot;
}

test('a person finds the Python example, plays it through a restart, and has a rematch', async (context) => {
  const server = await Server.startWithLimits();
  context.after(() => server.stop());
  const ana = await stage.person({ server, screen: 'phone' });
  ana.expectErrors(/WebSocket|ERR_CONNECTION/);
  await ana.open('people');
  await ana.page.getByRole('link', { name: words.title }).tap();
  await ana.sees(words.none);
  assert.match(await ana.field(words.command).inputValue(), / -- python3 centre\.py$/);
  const bot = runExample(context, server);
  await ana.press(words.challengeNamed(named('Centre')));

  // The example fills the centre column, and blocks nothing.
  let moves = '';
  for (const restart of [false, true, false]) {
    if (restart) {
      await server.kill();
      await server.run();
    }
    await ana.drop(1);
    await ana.seesBoard((moves += '14'));
  }
  assert.match(await ana.page.locator('.plate.seat2').innerText(), /BOT Centre/);
  await ana.drop(1);
  await ana.status(t.youWon);

  await ana.press(t.rematch);
  await ana.seesBoard('4');
  await ana.drop(4);
  await ana.seesBoard('444');

  await ana.open('bots');
  await ana.sees(words.online);
  bot.kill();
  await ana.sees(words.none);
});

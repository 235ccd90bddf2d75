import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { en as words } from '../../client/web/js/admin/hosting-text.js';
import { BINARY } from './support/server.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('after a double click, the owner downloads a backup and stops the server from its page', async (context) => {
  const data = mkdtempSync(join(tmpdir(), 'cuatro-desktop-'));
  // With no browser on its PATH, the program prints the link that it would have opened.
  const program = spawn(BINARY, {
    env: { DISPLAY: ':99', PATH: data, CUATRO_DATA: data, CUATRO_LISTEN: '127.0.0.1:0' },
  });
  const ended = once(program, 'exit');
  context.after(async () => {
    program.kill('SIGKILL');
    await ended;
    rmSync(data, { recursive: true });
  });
  let link;
  for await (const line of createInterface(program.stderr)) {
    [link] = line.match(/http:\S+#\S+/) ?? [];
    if (link) break;
  }

  const owner = await stage.person({ base: new URL('/', link).href });
  // The page keeps asking for the server that it has stopped.
  owner.expectErrors(/WebSocket connection|net::ERR_/);
  await owner.open(link);
  for (const text of [words.noNetwork, words.firewall, data]) await owner.sees(text);
  const download = owner.page.waitForEvent('download');
  await owner.page.getByRole('link', { name: words.download }).click();
  assert.equal(readFileSync(await (await download).path(), 'latin1').slice(0, 15), 'SQLite format 3');

  await owner.press(words.stop);
  await owner.confirm();
  await owner.sees(words.stopped);
  assert.deepEqual(await ended, [0, null]);
});

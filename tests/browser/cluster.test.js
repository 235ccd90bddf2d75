/** Two nodes behind deploy/nginx-cluster.conf, which keeps nobody on one node. */
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium } from './support/browser.js';
import { playMatch } from './support/match.js';
import { freePort, runNginx } from './support/nginx.js';
import { startPostgres } from './support/postgres.js';
import { HOST, REPOSITORY, Server } from './support/server.js';

test('through nginx, in round robin over two nodes', async (t) => {
  const flags = ['--database', await startPostgres(t), '--trusted-proxy', '127.0.0.1'];
  const nodes = await Promise.all([Server.start(...flags), Server.start(...flags)]);
  t.after(() => Promise.all(nodes.map((node) => node.stop())));
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'cuatro-nginx-')), await freePort()];
  t.after(() => rmSync(folder, { recursive: true }));
  const site = readFileSync(join(REPOSITORY, 'deploy/nginx-cluster.conf'), 'utf8')
    .replace('listen 80', `access_log served.log served; listen 127.0.0.1:${port}`)
    .replace(/10\.0\.0\.(\d):4444/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`);
  const nginx = await runNginx(folder, `log_format served $upstream_addr; ${site}`);
  t.after(() => nginx.kill());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const base = `http://${HOST}:${port}/`;

  await t.test('two people play a match', async () => {
    const { invitation } = await playMatch(browser, base);
    assert.ok(invitation.startsWith(`${base}r/`), invitation);
    const served = readFileSync(join(folder, 'served.log'), 'utf8').split('\n');
    for (const node of nodes) assert.ok(served.includes(`127.0.0.1:${node.port}`));
  });

  await t.test('and another, while each node in turn is killed', async () => {
    const midGame = async (people) => {
      // Between a kill and the restart, nginx may find no node that answers.
      for (const person of Object.values(people)) person.expectErrors(/WebSocket connection .* failed/);
      for (const node of nodes) {
        await node.kill();
        await node.run();
      }
    };
    await playMatch(browser, base, { midGame });
  });
});

/** Two nodes behind deploy/nginx-cluster.conf, which keeps nobody on one node. */
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.js';
import { playMatch } from '../support/match.js';
import { freePort, runNginx } from '../support/nginx.js';
import { Person } from '../support/person.js';
import { startPostgres } from '../support/postgres.js';
import { HOST, REPOSITORY, Server } from '../support/server.js';

/** Gives the two nodes, the folder of nginx's log, the address to open and a browser. */
async function startCluster(t) {
  const flags = ['--database', await startPostgres(t), '--trusted-proxy', '127.0.0.1'];
  const nodes = await Promise.all([Server.start(...flags), Server.start(...flags)]);
  t.after(() => Promise.all(nodes.map((node) => node.stop())));
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'cuatro-nginx-')), await freePort()];
  t.after(() => rmSync(folder, { recursive: true }));
  const site = readFileSync(join(REPOSITORY, 'deploy/nginx-cluster.conf'), 'utf8')
    .replace('listen 80', `access_log served.log served; listen 127.0.0.1:${port}`)
    .replace('server_name example.org', `server_name ${HOST}`)
    .replace(/10\.0\.0\.(\d):4444/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`);
  // Debian enables a site like this one, which takes every name that no other claims.
  const defaultSite = `server { listen 127.0.0.1:${port} default_server; server_name _; return 404; }`;
  const nginx = await runNginx(folder, `log_format served $upstream_addr; ${site} ${defaultSite}`);
  t.after(() => nginx.kill());
  const browser = await launchChromium();
  t.after(() => browser.close());
  return { nodes, folder, base: `http://${HOST}:${port}/`, browser };
}

test('through nginx, in round robin over two nodes', async (t) => {
  const { nodes, folder, base, browser } = await startCluster(t);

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

  await t.test('half way through an upgrade, every new visitor gets a whole page', async () => {
    nodes[1].webDir = join(folder, 'next-build');
    cpSync(join(REPOSITORY, 'client/web'), nodes[1].webDir, { recursive: true });
    appendFileSync(join(nodes[1].webDir, 'js/main.js'), '// The next build.\n');
    await nodes[1].kill();
    await nodes[1].run();
    const builds = nodes.map(async (node) => (await (await fetch(`${node.direct}api/server`)).json()).build);
    assert.equal(new Set(await Promise.all(builds)).size, 2);

    for (let visitor = 0; visitor < 5; visitor++) {
      const person = await Person.arrive(browser, base);
      await person.play('easy');
      // A file that is not found would be an error in the console, even if the page recovered.
      await person.leave();
    }
  });
});

/** The operator's guide, followed to the letter: deploy/nginx.conf in front of the real binary. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { createSecureContext } from 'node:tls';
import WebSocket from 'ws';
import { ownerOutlastsOutage } from '../support/behind-proxy.js';
import { launchTrustingChromium } from '../support/browser.js';
import { playMatch } from '../support/match.js';
import { freePort, runNginx } from '../support/nginx.js';
import { HOST, REPOSITORY, Server } from '../support/server.js';

/** nginx's minute and the server's 20 s, both ten times shorter. */
const [IDLE_CUT_OFF_S, HEARTBEAT_MS] = [6, 2000];

const RECIPE = readFileSync(join(REPOSITORY, 'deploy/nginx.conf'), 'utf8');

/** Debian's `events` block, after the `sed` that the recipe asks for. */
function raisedLimits() {
  const [, script] = RECIPE.match(/sudo sed -i '(.*)'/);
  return execFileSync('sed', [script], { input: 'events {\n\tworker_connections 768;\n}\n' });
}

async function startNginx(folder, port, upstream) {
  const certificate = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -out fullchain.pem -keyout privkey.pem';
  execFileSync('openssl', `req -x509 -nodes -subj /CN=${HOST} ${certificate}`.split(' '), {
    cwd: folder,
    stdio: 'ignore',
  });
  const site = RECIPE.replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/example.org', folder)
    .replaceAll('127.0.0.1:4444', `127.0.0.1:${upstream}`)
    .replace('timeout 60s', `timeout ${IDLE_CUT_OFF_S}s`);
  return runNginx(folder, site, raisedLimits());
}

test('behind nginx, with TLS at a sub-path', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'cuatro-nginx-'));
  t.after(() => rmSync(folder, { recursive: true }));
  let base, server;
  const port = await freePort(async (port) => {
    base = `https://${HOST}:${port}/games/cuatro/`;
    const flags = ['--trusted-proxy', '127.0.0.1', '--heartbeat-ms', `${HEARTBEAT_MS}`];
    server = await Server.start('--public-url', base, ...flags);
  });
  t.after(() => server.stop());
  const nginx = await startNginx(folder, port, server.port);
  t.after(() => nginx.kill());

  await t.test('pages, sockets, invitations, the owner’s page and the offline screen work', async (t) => {
    const browser = await launchTrustingChromium();
    t.after(() => browser.close());
    const { invitation } = await playMatch(browser, base);
    assert.ok(invitation.startsWith(`${base}r/`), invitation);
    await ownerOutlastsOutage(browser, server, base);
  });

  await t.test('a socket on which nothing is said outlasts the idle cut-off', async (t) => {
    const socket = new WebSocket(`wss://127.0.0.1:${port}/games/cuatro/ws/lobby`, {
      rejectUnauthorized: false,
    });
    t.after(() => socket.terminate());
    const closed = once(socket, 'close');
    for (let quietMs = 0; quietMs <= IDLE_CUT_OFF_S * 1000; quietMs += HEARTBEAT_MS) {
      await Promise.race([once(socket, 'ping'), closed]);
      assert.equal(socket.readyState, WebSocket.OPEN);
    }
  });

  await t.test("it holds more sockets than the 383 of Debian's settings", async (t) => {
    const sockets = [];
    t.after(() => sockets.forEach((socket) => socket.terminate()));
    const tls = { rejectUnauthorized: false, secureContext: createSecureContext() };
    while (sockets.length < 400) {
      sockets.push(new WebSocket(`wss://127.0.0.1:${port}/games/cuatro/ws/lobby`, tls));
      await once(sockets.at(-1), 'open');
    }
  });
});

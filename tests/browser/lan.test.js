/**
 * The server as a new user starts it, listening on every address. So that nothing outside can reach it,
 * this file runs itself again in a network namespace, on a made-up LAN.
 */
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium } from './support/browser.js';
import { playMatch } from './support/match.js';
import { BINARY } from './support/server.js';

const LAN = '192.168.77.7';
// Chromium aborts its requests when the network changes, so this one must be settled before it starts:
// no IPv6 link-local addresses, which arrive a second or two late, and both ends seen to be up.
const SET_UP = `set -e
  ip link set lo up
  ip link add wifi type veth peer name air
  ip address add ${LAN}/24 dev wifi
  for end in wifi air; do
    if [ -d /proc/sys/net/ipv6 ]; then ip link set $end addrgenmode none; fi
    ip link set $end up
  done
  timeout 60 sh -c 'until [ "$(ip -o link | grep -c "state UP")" = 2 ]; do sleep 0.05; done'
  exec "$@"`;

const inNamespace = (...command) =>
  spawnSync('unshare', ['--map-root-user', '--net', 'sh', '-c', SET_UP, '-', ...command], {
    encoding: 'utf8',
    env: { ...process.env, NODE_TEST_CONTEXT: undefined },
  });

if (process.argv.includes('--inside')) {
  test('a host on localhost and a phone on the LAN play', async (t) => {
    const data = mkdtempSync(join(tmpdir(), 'cuatro-lan-'));
    const server = spawn(BINARY, ['--data', data], { env: {} });
    t.after(() => server.kill('SIGKILL') && rmSync(data, { recursive: true }));
    let greeting = '';
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (text) => (greeting += text).includes('█') && resolve());
      server.once('close', () => reject(new Error(greeting)));
    });
    const phones = `http://${LAN}:4444/`;
    assert.ok(greeting.includes(`open  http://${LAN}:4444 `), greeting);

    const browser = await launchChromium(
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE ${LAN}`,
    );
    t.after(() => browser.close());
    const { invitation } = await playMatch(browser, 'http://localhost:4444/', {
      guestBase: phones,
      watcherBase: phones,
    });
    assert.ok(invitation.startsWith(`${phones}r/`), invitation);
  });
} else {
  const skip = inNamespace('true').status !== 0 && 'this machine allows no network namespace';
  test('an invitation made on localhost names an address that a phone can reach', { skip }, () => {
    const { status, stdout, stderr } = inNamespace(process.execPath, import.meta.filename, '--inside');
    assert.equal(status, 0, stdout + stderr);
  });
}

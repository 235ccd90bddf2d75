/** deploy/Caddyfile in front of the real binary, with a certificate from Caddy's own authority. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { ownerOutlastsOutage } from '../support/behind-proxy.js';
import { findProgram, launchTrustingChromium } from '../support/browser.js';
import { playMatch } from '../support/match.js';
import { freePort, untilLogged } from '../support/nginx.js';
import { HOST, REPOSITORY, Server } from '../support/server.js';

/** Keeps Caddy on loopback, away from any public authority and out of the system's trust store. */
const CONTAINED = `{
  admin off
  local_certs
  skip_install_trust
  auto_https disable_redirects
  default_bind 127.0.0.1
}
`;

test('behind Caddy, people play over https with no --public-url', async (t) => {
  const server = await Server.start('--trusted-proxy', '127.0.0.1');
  t.after(() => server.stop());
  const [cwd, port] = [mkdtempSync(join(tmpdir(), 'cuatro-caddy-')), await freePort()];
  const site = readFileSync(join(REPOSITORY, 'deploy/Caddyfile'), 'utf8')
    .replace('example.org', `${HOST}:${port}`)
    .replaceAll('127.0.0.1:4444', `127.0.0.1:${server.port}`);
  writeFileSync(join(cwd, 'Caddyfile'), CONTAINED + site);
  const caddy = spawn(findProgram('caddy'), ['run'], { cwd, env: { HOME: cwd } });
  t.after(async () => {
    if (caddy.kill('SIGKILL')) await once(caddy, 'exit');
    rmSync(cwd, { recursive: true });
  });
  await untilLogged(caddy, 'certificate obtained successfully');

  const browser = await launchTrustingChromium();
  t.after(() => browser.close());
  const base = `https://${HOST}:${port}/`;
  const midGame = async ({ ana }) => {
    const cookies = await ana.context.cookies();
    assert.ok(cookies.length && cookies.every((cookie) => cookie.secure));
  };
  const { invitation } = await playMatch(browser, base, { midGame });
  assert.ok(invitation.startsWith(`${base}r/`), invitation);
  await ownerOutlastsOutage(browser, server, base);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findProgram } from './browser.js';

/** The port is held until `meanwhile` is done, so that no server which that starts is given it. */
export async function freePort(meanwhile = async () => {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  try {
    await meanwhile(port);
  } finally {
    await once(probe.close(), 'close');
  }
  return port;
}

export function untilLogged(child, words) {
  let log = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (log += text).includes(words) && resolve());
    child.once('close', () => reject(new Error(`${child.spawnfile} stopped: ${log}`)));
  });
}

/** Runs nginx in `folder`, with `site` as its `http` block and `events` before it. */
export async function runNginx(folder, site, events = 'events {}') {
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const around = `daemon off; master_process off; pid nginx.pid; error_log stderr notice; ${events}`;
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${around} http { access_log off; ${scratch.join(' ')}\n${site} }`,
  );
  const nginx = spawn(findProgram('nginx'), ['-p', folder, '-e', 'stderr', '-c', 'nginx.conf']);
  // It names its event method once it has bound its port.
  await untilLogged(nginx, 'event method');
  return nginx;
}

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, untilLogged } from './nginx.js';

const NOBODY = 65534;
const DEBIAN = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((name) => join(DEBIAN, name, 'bin')) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error('initdb is missing. On Debian: apt-get install postgresql');
  return found;
}

/** An empty PostgreSQL on loopback, which lasts as long as the test `t`. Gives its URL. */
export async function startPostgres(t) {
  const [programs, cwd] = [findPrograms(), mkdtempSync(join(tmpdir(), 'cuatro-postgres-'))];
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(cwd, NOBODY, NOBODY);
  const options = { cwd, env: { LC_ALL: 'C' }, ...user };
  execFileSync(join(programs, 'initdb'), '-D data -U cuatro -A trust -E UTF8 --no-sync'.split(' '), options);
  const port = await freePort();
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', ''];
  const postgres = spawn(join(programs, 'postgres'), flags, options);
  t.after(async () => {
    if (postgres.kill('SIGQUIT')) await once(postgres, 'exit');
    rmSync(cwd, { recursive: true });
  });
  await untilLogged(postgres, 'ready to accept connections');
  return `postgres://cuatro@127.0.0.1:${port}/postgres`;
}

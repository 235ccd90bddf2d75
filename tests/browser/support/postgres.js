import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { freePort, untilLogged } from './nginx.js';

const NOBODY = 65534;
const DEBIAN = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((name) => join(DEBIAN, name, 'bin')) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error('initdb is missing. On Debian: apt-get install postgresql');
  return dirname(realpathSync(join(found, 'initdb')));
}

/** The URL of an empty database, in the server of `tests/with-postgres` or else in one that lasts as long as the test `t`. */
export async function startPostgres(t) {
  const port = process.env.CUATRO_TEST_POSTGRES_PORT;
  if (!port) return startServer(t);
  const [server, name] = [
    `postgres://cuatro:open-sesame@127.0.0.1:${port}`,
    `test_${randomBytes(8).toString('hex')}`,
  ];
  execFileSync(join(findPrograms(), 'psql'), ['-Xq', `${server}/postgres`, '-c', `CREATE DATABASE ${name}`]);
  return `${server}/${name}`;
}

async function startServer(t) {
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

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const REPOSITORY = resolve(import.meta.dirname, '../../..');
export const BINARY = resolve(REPOSITORY, process.env.CUATRO_BIN ?? 'target/debug/cuatro');

/** Mapped to loopback in the browser. `localhost` would hide what plain http withholds from a phone. */
export const HOST = 'cuatro.test';

/** The real binary, on a free loopback port with a data folder of its own. */
export class Server {
  port = 0;
  webDir = process.env.CUATRO_WEB_DIR;
  #data = mkdtempSync(join(tmpdir(), 'cuatro-browser-'));
  #flags;
  #limited = false;
  #child;

  static async start(...flags) {
    const server = new Server();
    server.#flags = flags;
    await server.run();
    return server;
  }

  get data() {
    return this.#data;
  }

  /** With the default rate limits, which the others lift. */
  static async startWithLimits() {
    const server = new Server();
    [server.#flags, server.#limited] = [[], true];
    await server.run();
    return server;
  }

  /** The address for browsers. */
  get url() {
    return `http://${HOST}:${this.port}/`;
  }

  /** The address for this process. */
  get direct() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Starts it, on the same port and data as before if it has run already. */
  async run() {
    const flags = [
      '--listen',
      `127.0.0.1:${this.port}`,
      '--data',
      this.#data,
      ...(this.#limited ? [] : ['--no-rate-limits']),
      ...this.#flags,
    ];
    if (this.webDir) flags.push('--web-dir', resolve(REPOSITORY, this.webDir));
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('CUATRO_')),
    );
    const child = (this.#child = spawn(BINARY, ['serve', ...flags], {
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    }));
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    const firstLine = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once('line', resolve);
      child.once('error', (error) =>
        reject(new Error(`Build ${BINARY}, or set CUATRO_BIN: ${error.message}`)),
      );
      child.once('close', () => reject(new Error(`The server stopped: ${log}`)));
    });
    this.port = Number(firstLine.split(':').at(-1));
  }

  async kill() {
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  async stop() {
    await this.kill();
    rmSync(this.#data, { recursive: true, force: true });
  }
}

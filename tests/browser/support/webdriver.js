import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { findProgram } from './browser.js';
import { TIMEOUT_MS } from './person.js';

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** Repeats `attempt` until it stops throwing. WebDriver has no events to wait on. */
async function eventually(attempt) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await pause(50)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** WebKitGTK on a display of its own, through the few WebDriver commands that a game needs. */
export class WebKit {
  #processes = [];
  #url;

  async start() {
    const display = spawn(findProgram('Xvfb'), ['-displayfd', '1', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.#processes.push(display);
    const [number] = await once(display.stdout, 'data');
    const port = await freePort();
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, DISPLAY: `:${Number(number)}` };
    this.#processes.push(spawn(findProgram('WebKitWebDriver'), [`--port=${port}`], { env, stdio: 'ignore' }));
    this.#url = `http://127.0.0.1:${port}`;
    await eventually(() => this.#call('GET', 'status'));
    const { sessionId } = await this.#call('POST', 'session', { capabilities: {} });
    this.#url += `/session/${sessionId}`;
  }

  async #call(method, path, body) {
    const response = await fetch(path ? `${this.#url}/${path}` : this.#url, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }

  open(url) {
    return this.#call('POST', 'url', { url });
  }

  /** Waits for an element, and gives its id. */
  async find(value) {
    const found = await eventually(() => this.#call('POST', 'element', { using: 'css selector', value }));
    return Object.values(found)[0];
  }

  async click(selector) {
    return this.#call('POST', `element/${await this.find(`${selector}:not([data-fresh])`)}/click`, {});
  }

  run(script) {
    return this.#call('POST', 'execute/sync', { script, args: [] });
  }

  async stop() {
    if (this.#url?.includes('session')) await this.#call('DELETE', '').catch(() => {});
    for (const child of this.#processes.reverse()) if (child.kill()) await once(child, 'exit');
  }
}

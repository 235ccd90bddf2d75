import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { HOST } from './server.js';

/** A bad network between a browser and a server, on loopback. */
export class BadNetwork {
  /** Added to each direction. */
  delayMs = 0;
  /** @type {'up' | 'down' | 'silent'} */
  #state = 'up';
  #links = new Set();
  #listener = createServer((near) => this.#accept(near));
  #server;

  static async before(server) {
    const network = new BadNetwork();
    network.#server = server;
    await once(network.#listener.listen(0, '127.0.0.1'), 'listening');
    network.port = network.#listener.address().port;
    return network;
  }

  get url() {
    return `http://${HOST}:${this.port}/`;
  }

  #accept(near) {
    near.on('error', () => {});
    if (this.#state === 'down') return near.resetAndDestroy();
    const far = this.#state === 'up' ? connect(this.#server.port, '127.0.0.1').on('error', () => {}) : null;
    const link = { near, far, dead: !far };
    this.#links.add(link);
    const pass = (action) => link.dead || setTimeout(() => link.dead || action(), this.delayMs);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from?.setNoDelay(true);
      from?.on('data', (bytes) => pass(() => to.write(bytes)));
      from?.on('close', () => pass(() => to.end()));
    }
  }

  /** Closes every connection, and refuses new ones. */
  drop() {
    this.#state = 'down';
    for (const { near, far } of this.#links) for (const socket of [near, far]) socket?.destroy();
    this.#links.clear();
  }

  /** Passes nothing more on any connection, ever, and accepts new ones without answering. */
  silence() {
    this.#state = 'silent';
    for (const link of this.#links) link.dead = true;
  }

  /** New connections work again. */
  restore() {
    this.#state = 'up';
  }

  /** Resolves when a room's opening request has been left unanswered. */
  swallowsSocket() {
    return new Promise((resolve) => {
      const hear = (socket) =>
        socket.once('data', (bytes) => /^GET \S*\/ws\/(?!me )/.test(bytes) && resolve());
      this.#listener.on('connection', hear);
    });
  }

  async stop() {
    this.drop();
    await new Promise((resolve) => this.#listener.close(resolve));
  }
}

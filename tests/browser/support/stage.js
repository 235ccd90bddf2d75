import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { Bot } from './bot.js';
import { launchChromium } from './browser.js';
import { Person } from './person.js';
import { BadNetwork } from './proxy.js';
import { Server } from './server.js';

/** A server and a browser, with people and bots who are sent home together. */
export class Stage {
  /** Options for every person. */
  defaults = {};
  #guests = [];
  #extraServers = [];
  #folders = [];

  async open(...flags) {
    this.server = await Server.start(...flags);
    this.browser = await launchChromium();
    return this;
  }

  async person({ server = this.server, base = server.url, browser = this.browser, ...options } = {}) {
    this.#guests.push(await Person.arrive(browser, base, { ...this.defaults, ...options }));
    return this.#guests.at(-1);
  }

  async bot(name, server = this.server) {
    const bot = await Bot.create(server, name);
    this.#guests.push(bot);
    return bot;
  }

  /** A server for one test, with other flags or to be killed. */
  async ownServer(...flags) {
    this.#extraServers.push(await Server.start(...flags));
    return this.#extraServers.at(-1);
  }

  /** Someone who reaches the server through a `network` that the test can spoil. */
  async personOnBadNetwork({ server = this.server, ...options } = {}) {
    const network = await BadNetwork.before(server);
    this.#extraServers.push(network);
    const person = await this.person({ base: network.url, ...options });
    person.expectErrors(/WebSocket connection|net::ERR_/);
    return Object.assign(person, { network });
  }

  /** An empty folder for one test. */
  folder() {
    this.#folders.push(mkdtempSync(join(tmpdir(), 'cuatro-browser-')));
    return this.#folders.at(-1);
  }

  /** Fails if anyone's console showed an error. */
  async clear() {
    const leavings = await Promise.allSettled(this.#guests.splice(0).map((guest) => guest.leave()));
    await Promise.all(this.#extraServers.splice(0).map((server) => server.stop()));
    for (const folder of this.#folders.splice(0)) rmSync(folder, { recursive: true, maxRetries: 5 });
    const failed = leavings.find(({ reason }) => reason);
    if (failed) throw failed.reason;
  }

  async close() {
    await this.browser?.close();
    await this.server?.stop();
  }
}

/** A stage for the tests of one file. */
export function useStage(...flags) {
  const stage = new Stage();
  before(() => stage.open(...flags));
  afterEach(() => stage.clear());
  after(() => stage.close());
  return stage;
}

/** Stands between a person's page and its sockets but the player's channel, to hold back or lose what passes. */
export async function tapSockets(person) {
  const tap = { up: () => true, down: () => true, connections: 0 };
  await person.page.routeWebSocket(/\/ws\/(?!me\b)/, (page) => {
    const [server, connection] = [page.connectToServer(), ++tap.connections];
    tap.toPage = (message) => page.send(JSON.stringify(message));
    tap.toServer = (message) => server.send(JSON.stringify(message));
    tap.cut = () => page.close({ code: 4000 });
    page.onMessage((text) => tap.up(JSON.parse(text), connection) && server.send(text));
    server.onMessage((text) => tap.down(JSON.parse(text), connection) && page.send(text));
  });
  return tap;
}

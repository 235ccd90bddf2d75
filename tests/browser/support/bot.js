import { once } from 'node:events';
import WebSocket from 'ws';
import { TIMEOUT_MS } from './person.js';

/** A player without a browser, who sets the scene for a test through the public protocol. */
export class Bot {
  #sockets = [];

  static async create(server, name) {
    const bot = new Bot();
    bot.base = server.direct;
    bot.token = (await bot.api('POST', 'players', { name })).token;
    return bot;
  }

  get #headers() {
    return this.token ? { authorization: `Bearer ${this.token}` } : {};
  }

  async api(method, path, body) {
    const headers = { ...this.#headers, 'content-type': 'application/json' };
    const response = await fetch(`${this.base}api/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  #connect(code) {
    const socket = new WebSocket(`${this.base.replace('http', 'ws')}ws/${code}`, { headers: this.#headers });
    socket.on('error', () => {});
    this.#sockets.push(socket);
    return socket;
  }

  /** Becomes a new player that is marked as a bot, and is on the list of bots. */
  async goOnlineAsBot(name) {
    this.token = (await this.api('POST', 'players', { name, bot: true })).token;
    await once(this.#connect('me'), 'message');
  }

  /** Opens connections until a server with a small limit has room for no more. */
  async fill(code) {
    for (let opened = 0; opened < 100; opened++) {
      const [first] = await once(this.#connect(code), 'message');
      if (JSON.parse(first).code === 'server_full') return;
    }
    throw new Error('The server never filled.');
  }

  /** Connects to a room, and keeps its state up to date. */
  async enter(code) {
    const socket = this.#connect(code);
    const room = {
      code,
      state: null,
      send: (message) => socket.send(JSON.stringify({ game: room.state.game.number, ...message })),
      close: () => socket.terminate(),
      async until(holds) {
        const signal = AbortSignal.timeout(TIMEOUT_MS);
        while (!room.state || !holds(room.state)) await once(socket, 'message', { signal });
      },
      async move(column) {
        await room.until(({ game, you }) => you.includes(game.turn));
        const ply = room.state.game.moves.length;
        room.send({ type: 'move', ply, column });
        await room.until(({ game }) => game.moves.length > ply);
      },
    };
    socket.on('message', (data) => {
      const message = JSON.parse(data);
      if (message.type === 'state') room.state = message;
      if (message.type === 'presence') room.presence = message;
      if (message.type !== 'moved') return;
      const { game } = room.state;
      Object.assign(game, { moves: game.moves + message.column, turn: message.turn, result: message.result });
    });
    await room.until(() => true);
    return room;
  }

  async open(request) {
    return this.enter((await this.api('POST', 'rooms', request)).code);
  }

  async sit(code) {
    const room = await this.enter(code);
    room.send({ type: 'sit' });
    await room.until(({ you }) => you.length > 0);
    return room;
  }

  /** Joins the quick-match queue, until it leaves. */
  async seek(wish) {
    const socket = this.#connect('lobby');
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'find', ...wish }));
    await once(socket, 'message');
  }

  leave() {
    for (const socket of this.#sockets) socket.terminate();
  }
}

/** Two bots' game, played as far as `moves`. Gives both sides' view of the room. */
export async function stageGame(host, guest, moves, options = {}) {
  const first = await host.open({ mode: 'online', ...options });
  const sides = [first, await guest.sit(first.code)];
  for (const [ply, digit] of [...moves].entries()) await sides[ply % 2].move(Number(digit));
  return sides;
}

/** The bot wins a short game against a person's page, so that the two may challenge each other. */
export async function acquaint(bot, person) {
  const room = await bot.open({ mode: 'online' });
  const resigned = person.page.evaluate(async (code) => {
    const socket = new WebSocket(new URL(`ws/${code}`, document.baseURI).href.replace('http', 'ws'));
    socket.onopen = () => socket.send('{"type": "sit"}');
    await new Promise((finished) => {
      socket.onmessage = ({ data }) => {
        const { type, game } = JSON.parse(data);
        if (type === 'moved') socket.send('{"type": "resign", "game": 1}');
        if (game?.result) finished();
      };
    });
    socket.close();
  }, room.code);
  await room.until(({ players }) => players[1]);
  await room.move(4);
  await resigned;
  room.close();
  // The list of rivals follows the result.
  while (!(await person.api('me/rivals')).rivals.length);
}

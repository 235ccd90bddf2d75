// The game on Bun's server, which is uWebSockets. A socket to /ws/CODE makes that room.

import { serve } from 'bun';

import { GameRoom } from './game.js';

/**
 * @typedef {import("./game.js").Member} Member
 * @typedef {{ room: GameRoom, member: Member }} Visitor
 * @typedef {object} Keeper Decides what happens between a command and its answers.
 * @property {(room: GameRoom, member: Member, command: import("./game.js").Command) => void} handle
 * @property {(send: () => void) => void} tell Calls `send`, now or later, in the order given.
 */

/** @param {Keeper} keeper */
export function host({ handle, tell }) {
  /** @type {Map<string, GameRoom>} */
  const rooms = new Map();

  /** @param {string} code */
  function open(code) {
    const room = new GameRoom(code, (message) => {
      const text = JSON.stringify(message);
      tell(() => server.publish(code, text));
    });
    rooms.set(code, room);
    return room;
  }

  /** @type {import("bun").Server<Visitor>} */
  const server = serve({
    hostname: '127.0.0.1',
    port: 0,
    fetch(request, server) {
      const code = new URL(request.url).pathname.slice('/ws/'.length);
      const data = { room: rooms.get(code) ?? open(code), member: { seat: 0, send() {} } };
      return server.upgrade(request, { data }) ? undefined : new Response(null, { status: 400 });
    },
    websocket: {
      data: /** @type {Visitor} */ ({}),
      open(socket) {
        const { room, member } = socket.data;
        member.send = (message) => {
          const text = JSON.stringify(message);
          tell(() => socket.send(text));
        };
        socket.subscribe(room.code);
        room.join(member);
      },
      message({ data: { room, member } }, text) {
        handle(room, member, JSON.parse(text.toString()));
      },
      close({ data: { room, member } }) {
        room.members.delete(member);
        if (room.members.size === 0) rooms.delete(room.code);
      },
    },
  });

  console.log(`listening on http://127.0.0.1:${server.port}`);
}

// The game on Node's `ws`, in memory. A socket to /ws/CODE makes that room.

import { WebSocketServer } from "ws";

import { GameRoom } from "./game.js";

/** @typedef {import("ws").WebSocket} Socket */

/** @type {Map<string, { room: GameRoom, sockets: Set<Socket> }>} */
const rooms = new Map();

/** @param {string} code */
function open(code) {
  /** @type {Set<Socket>} */
  const sockets = new Set();
  const room = new GameRoom(code, (message) => {
    const bytes = Buffer.from(JSON.stringify(message));
    for (const socket of sockets) socket.send(bytes, { binary: false });
  });
  rooms.set(code, { room, sockets });
  return { room, sockets };
}

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: false });

server.on("connection", (socket, request) => {
  const code = String(request.url).slice("/ws/".length);
  const { room, sockets } = rooms.get(code) ?? open(code);
  /** @type {import("./game.js").Member} */
  const member = { seat: 0, send: (message) => socket.send(JSON.stringify(message)) };
  sockets.add(socket);
  room.join(member);
  socket.on("message", (data) => room.handle(member, JSON.parse(data.toString())));
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    sockets.delete(socket);
    room.members.delete(member);
    if (sockets.size === 0) rooms.delete(code);
  });
});

server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`listening on http://127.0.0.1:${port}`);
});

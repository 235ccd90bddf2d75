// The game on Colyseus, set up to its advantage: moves are plain messages, sent at once, and no
// room runs a patch timer or diffs a schema.

import { createServer } from "node:http";

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { GameRoom } from "./game.js";

/** @typedef {import("@colyseus/core").Client} Client */

/** The one Colyseus message type in use; the game's own `type` is in the payload. */
const MESSAGE = 0;
/** As often as our server pings. */
const PING_INTERVAL_MS = 20_000;
/** As good as never. Null would start a 60 Hz clock in every room instead. */
const PATCH_INTERVAL_MS = 3_600_000;

class ColyseusRoom extends Room {
  game = new GameRoom("", (message) => this.broadcast(MESSAGE, message));

  /** @param {{ code: string }} options */
  onCreate({ code }) {
    this.patchRate = PATCH_INTERVAL_MS;
    this.game.code = code;
    this.onMessage(MESSAGE, (client, command) => this.game.handle(client.userData, command));
  }

  /** @param {Client} client */
  onJoin(client) {
    /** @type {import("./game.js").Member} */
    const member = { seat: 0, send: (message) => client.send(MESSAGE, message) };
    client.userData = member;
    this.game.join(member);
  }

  /** @param {Client} client */
  onLeave(client) {
    this.game.members.delete(client.userData);
  }
}

const http = createServer();
const transport = new WebSocketTransport({ server: http, pingInterval: PING_INTERVAL_MS });
const server = new Server({ transport, greet: false });
server.define("game", ColyseusRoom).filterBy(["code"]);
await server.listen(0, "127.0.0.1");

const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
console.log(`listening on http://127.0.0.1:${port}`);

// The fair peer: Bun's server, which stores each move in SQLite before it tells anyone. All that
// has queued in one turn of the event loop shares one commit. Takes the folder for its database.

import { Database } from 'bun:sqlite';

import { host } from './bun-host.js';

/** @typedef {import("./game.js").GameRoom} GameRoom */

const db = new Database(`${process.argv[2]}/rooms.db`);
db.run(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA wal_autocheckpoint = 8192;
  CREATE TABLE rooms (id INTEGER PRIMARY KEY, code TEXT UNIQUE, snapshot TEXT);
  CREATE TABLE games (id TEXT UNIQUE, record TEXT);
`);
const addRoom = db.prepare('INSERT OR REPLACE INTO rooms (code) VALUES (?)');
const saveRoom = db.prepare('UPDATE rooms SET snapshot = ? WHERE id = ?');
const addGame = db.prepare('INSERT INTO games (id, record) VALUES (?, ?)');

/** @type {WeakMap<GameRoom, number>} */
const rowIds = new WeakMap();
/** @type {Set<GameRoom>} */
const changed = new Set();
/** @type {{ id: string }[]} */
let finished = [];
/** @type {(() => void)[]} */
let untold = [];

const store = db.transaction(() => {
  for (const room of changed) {
    let id = rowIds.get(room);
    if (id === undefined) rowIds.set(room, (id = Number(addRoom.run(room.code).lastInsertRowid)));
    const { seq, players, game, tally } = room;
    saveRoom.run(JSON.stringify({ seq, players, game, tally }), id);
  }
  for (const game of finished) addGame.run(game.id, JSON.stringify(game));
});

function commitAndTell() {
  store.immediate();
  const sends = untold;
  changed.clear();
  [finished, untold] = [[], []];
  for (const send of sends) send();
}

host({
  tell(send) {
    if (untold.push(send) === 1) setImmediate(commitAndTell);
  },
  handle(room, member, command) {
    const { seq, game } = room;
    room.handle(member, command);
    if (room.seq === seq) return;
    changed.add(room);
    if (command.type === 'move' && game.result) finished.push(game);
  },
});

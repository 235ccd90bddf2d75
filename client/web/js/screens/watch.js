/** The live list. */
import { figure } from '../board/frame.js';
import { api, Refusal } from '../net/api.js';
import { lobbySocket } from '../net/lobby-socket.js';
import { go } from '../navigation.js';
import { ENTRIES } from '../places.js';
import { clockName, explain, t } from '../text/index.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { lead, OPENING } from '../ui/lead.js';
import { tileContent } from '../ui/lists.js';
import { attempt, setTitle, toast } from '../ui/notices.js';
import { button, chip, heading } from '../ui/parts.js';
import { entryButtons } from './hub.js';

const PAGE = 48;
const REFRESH_MS = 2500;

const watchExhibition = () =>
  attempt(async () => {
    /** @type {Wire.RoomLink} */
    const { code } = await api('POST', 'rooms', { body: { mode: 'exhibition' } });
    await go(`r/${code}`);
  });

/** @param {import('../navigation.js').Page} page */
export function show({ root, signal }) {
  const list = h('div', 'tiles live-games');
  const after = h('div', 'stack');
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @type {Wire.LiveRooms} The first page comes by the socket, and later ones are asked for again and again. */
  let first = { rooms: [], next: null };
  let laterPages = 0;
  let hasMore = false;
  let asking = false;
  /** @type {Wire.LiveRoom[]} */
  let later = [];

  // Tiles keep their element and their place, so that one is not pulled from under a finger.
  function drawTiles() {
    const rooms = new Map([...first.rooms, ...later, ...first.rooms].map((room) => [room.code, room]));
    for (const [code, tile] of tiles) {
      if (rooms.has(code)) continue;
      tile.remove();
      tiles.delete(code);
    }
    for (const [code, room] of rooms) {
      const tile = tiles.get(code) ?? list.appendChild(h('a', { class: 'tile', href: `r/${code}` }));
      tiles.set(code, tile);
      redraw(tile, room, () =>
        tileContent(
          room,
          chip(clockName(room.clock), 'games'),
          room.spectators > 0 && chip(t.watching(room.spectators), 'watch'),
        ),
      );
    }
  }

  async function refreshLater() {
    if (asking) return;
    asking = true;
    try {
      const rooms = [];
      let { next } = first;
      for (let page = 0; page < laterPages && next !== null; page++) {
        /** @type {Wire.LiveRooms} */
        const answer = await api(
          'GET',
          `rooms?all_boards=true&limit=${PAGE}&after=${encodeURIComponent(next)}`,
          { signal },
        );
        rooms.push(...answer.rooms);
        next = answer.next;
      }
      [later, hasMore] = [rooms, next !== null];
      draw();
    } finally {
      asking = false;
    }
  }

  /** @param {Wire.LiveRooms} live */
  function showLive(live) {
    // A game that leaves the first page may only have moved down, so it stays until the next refresh.
    later = laterPages && live.next !== null ? [...first.rooms, ...later] : [];
    first = live;
    if (!laterPages || live.next === null) hasMore = live.next !== null;
    draw();
  }

  function showMore() {
    laterPages++;
    attempt(refreshLater);
  }

  function draw() {
    drawTiles();
    redraw(after, [tiles.size > 0, hasMore], () =>
      tiles.size
        ? [hasMore && button(t.showMore, showMore), button(t.watchExhibition, watchExhibition)]
        : lead(
            { picture: figure(OPENING), title: t.nobodyPlaying, detail: t.nobodyPlayingHint },
            button(t.watchExhibition, watchExhibition, { kind: 'primary' }),
          ),
    );
  }

  // The connection's own notice tells of a failure.
  every(REFRESH_MS, () => laterPages && !document.hidden && refreshLater().catch(() => {}), signal);
  setTitle(t.liveGames);
  fill(
    root,
    h(
      'div',
      'page wide',
      h('div', 'watch-top', heading(t.liveGames), entryButtons(ENTRIES.watch)),
      list,
      after,
    ),
  );
  const lobby = lobbySocket(
    {
      opened() {
        lobby.send({ type: 'all_boards' });
        lobby.send({ type: 'follow' });
      },
      message(message) {
        if (message.type === 'live') showLive(message);
        if (message.type === 'error') toast(explain(new Refusal(message)));
      },
    },
    signal,
  );
}

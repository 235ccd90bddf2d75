/** The live list. */
import { api, Refusal } from '../net/api.js';
import { Socket } from '../net/socket.js';
import { go } from '../navigation.js';
import { clockName, explain, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { morePages, tileContent } from '../ui/lists.js';
import { attempt, setTitle, toast } from '../ui/notices.js';
import { blank, button, chip, heading } from '../ui/parts.js';
import { hubContent } from './hub.js';

const watchExhibition = () =>
  attempt(async () => {
    /** @type {Wire.RoomLink} */
    const { code } = await api('POST', 'rooms', { body: { mode: 'exhibition' } });
    await go(`r/${code}`);
  });

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const entries = await hubContent('watch', signal);
  if (signal.aborted) return;
  const list = h('div', 'tiles');
  const after = h('div', 'stack');
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @type {Wire.LiveRoom[]} The first page is live; later ones are as they were when asked for. */
  let first = [];
  /** @type {Wire.LiveRoom[]} */
  let later = [];

  // Tiles keep their element and their place, so that one is not pulled from under a finger.
  function drawTiles() {
    const rooms = new Map(
      [...first, ...later.filter(({ code }) => !first.some((room) => room.code === code))].map((room) => [
        room.code,
        room,
      ]),
    );
    for (const [code, tile] of tiles) {
      if (rooms.has(code)) continue;
      tile.remove();
      tiles.delete(code);
    }
    for (const [code, room] of rooms) {
      const tile = tiles.get(code) ?? list.appendChild(h('a', { class: 'tile', href: `r/${code}` }));
      tiles.set(code, tile);
      redraw(tile, room, () =>
        tileContent(room, chip(clockName(room.clock), 'games'), chip(t.watching(room.spectators), 'watch')),
      );
    }
  }

  /** @param {string} query */
  async function loadMore(query) {
    /** @type {Wire.LiveRooms} */
    const page = await api('GET', `rooms${query}`, { signal });
    later.push(...page.rooms);
    drawTiles();
    return page.next;
  }

  /** @param {Wire.LiveRooms} live */
  function showLive({ rooms, next }) {
    first = rooms;
    if (next === null) later = [];
    drawTiles();
    redraw(after, [rooms.length > 0, next === null], () =>
      rooms.length
        ? [morePages(next, loadMore), button(t.watchExhibition, watchExhibition)]
        : blank(
            h('h2', '', t.nobodyPlaying),
            t.nobodyPlayingHint,
            button(t.watchExhibition, watchExhibition, { kind: 'primary' }),
            button(t.quickMatch, 'quick'),
          ),
    );
  }

  setTitle(t.liveGames);
  fill(root, h('div', 'page wide', heading(t.nav.watch), entries, h('h2', '', t.liveGames), list, after));
  /** @type {Socket<Wire.LobbyMessage, Wire.LobbyRequest>} */
  const lobby = new Socket(
    'lobby',
    {
      opened: () => void lobby.send({ type: 'follow' }),
      message(message) {
        if (message.type === 'live') showLive(message);
        if (message.type === 'error') toast(explain(new Refusal(message)));
      },
    },
    signal,
  );
}

/** The person's games: those under way, then the finished ones. */
import { urlAsPlayer } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { words } from '../room/online-text.js';
import { clockName, headline, language, reasonText, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { morePages, tileContent } from '../ui/lists.js';
import { setTitle } from '../ui/notices.js';
import { blank, button, chip, heading } from '../ui/parts.js';

/** @param {number} ms */
const when = (ms) =>
  new Date(ms).toLocaleDateString(language, { day: 'numeric', month: 'short', year: 'numeric' });

/** @param {Wire.MyRoom} room */
function roomTile(room) {
  const tab = room.mode === 'ai' ? room.players[1]?.level : room.mode === 'local' && 'local';
  const unanswered = room.origin === 'challenge' ? t.challengeSent : t.openInvitation;
  const waiting = room.players.includes(null) ? unanswered : t.theirTurn;
  return h(
    'a',
    { class: 'tile', href: tab ? `play/${tab}` : `r/${room.code}` },
    tileContent(
      room,
      room.your_turn ? chip(t.yourTurn, undefined, 'accent') : chip(waiting),
      room.clock && chip(clockName(room.clock), 'games'),
      room.days_per_move && chip(words.days(room.days_per_move), 'games'),
      room.rated && chip(words.rated, 'star'),
    ),
  );
}

/** @param {Wire.MyGame} game */
function gameTile(game) {
  const practice = game.mode === 'practice';
  const won = !practice && game.you.length === 1 && game.result.winner === game.you[0];
  const stopped = practice && game.result.reason === 'resignation';
  return h(
    'a',
    { class: 'tile', href: `g/${game.id}` },
    tileContent(
      game,
      chip(headline(game, game.result, game.you), undefined, won ? 'gold' : ''),
      game.mode === 'sparring' && chip(t.modes.sparring),
      game.rated && game.result.reason !== 'aborted' && chip(words.rated, 'star'),
      h('small', '', !stopped && `${reasonText(game.result)} · `, when(game.ended_ms)),
    ),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @type {[Wire.MyRooms, Wire.MyGames]} */
  const [{ rooms }, { games, next }] = await Promise.all([
    asPlayer('GET', 'me/rooms'),
    asPlayer('GET', 'me/games'),
  ]);
  if (signal.aborted) return;
  const finished = h('div', 'tiles', games.map(gameTile));
  const more = morePages(next, async (query) => {
    const page = await asPlayer('GET', `me/games${query}`);
    finished.append(...page.games.map(gameTile));
    return page.next;
  });
  const download = h(
    'a',
    { class: 'button', href: urlAsPlayer('api/me/games.txt'), download: '' },
    t.downloadGames,
  );
  setTitle(t.nav.games);
  fill(
    root,
    h(
      'div',
      'page wide',
      heading(t.nav.games),
      rooms.length > 0 && [h('h2', '', t.underWay), h('div', 'tiles', rooms.map(roomTile))],
      games.length > 0 && [h('div', 'spread', h('h2', '', t.finished), download), finished, more],
      !rooms.length &&
        !games.length &&
        blank(h('h2', '', t.noGames), t.noGamesHint, button(t.nav.play, './', { kind: 'primary' })),
    ),
  );
}

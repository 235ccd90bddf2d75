/** Follows the most watched game, and moves on when it ends. */
import { lobbySocket } from '../net/lobby-socket.js';
import { t } from '../text/index.js';
import { fill, h, within } from '../ui/dom.js';
import { setTitle } from '../ui/notices.js';
import { blank, heading } from '../ui/parts.js';
import { showRoom } from './room.js';
import { showTrouble } from './trouble.js';

/** How long a result stays on screen before the next game. */
const LINGER_MS = 3000;
/** The lobby may tell of the next game before the room has told of this one's end. */
const SETTLE_MS = 1000;

/** @param {import('../navigation.js').Page} page */
export function show({ root, signal }) {
  /** @type {{ code: string, stop: AbortController, table: import('../room/table.js').Table } | null} */
  let showing = null;
  let timer = 0;

  /** @param {Wire.Tv} tv */
  function tune({ code, exhibition }) {
    if (signal.aborted) return;
    showing?.stop.abort();
    const stop = within(signal);
    const title = () => (exhibition ? `${t.tv} · ${t.modes.exhibition}` : t.tv);
    showing = {
      code,
      stop,
      table: showRoom({ root, signal: stop.signal }, code, {
        title,
        gone: () => (showing = null),
        spectate: true,
      }),
    };
  }

  /** @param {Wire.Tv} tv */
  function moveOn(tv) {
    const ended = !showing?.table.session?.state?.game.turn;
    timer = setTimeout(() => tuneWhenLive(tv), ended ? LINGER_MS : 0);
  }

  /**
   * A viewer who has stepped back is left to look.
   * @param {Wire.Tv} tv
   */
  function tuneWhenLive(tv) {
    if (showing?.table.inThePast && !signal.aborted) timer = setTimeout(() => moveOn(tv), SETTLE_MS);
    else tune(tv);
  }

  setTitle(t.tv);
  fill(root, h('div', 'page', blank(heading(t.tv), t.connecting)));
  const lobby = lobbySocket(
    {
      opened() {
        lobby.send({ type: 'all_boards' });
        lobby.send({ type: 'follow' });
      },
      message(message) {
        if (message.type === 'error' && !showing) showTrouble({ root, signal }, message.code);
        if (message.type !== 'tv') return;
        clearTimeout(timer);
        if (message.code === showing?.code) return;
        if (showing) timer = setTimeout(() => moveOn(message), SETTLE_MS);
        else tune(message);
      },
    },
    signal,
  );
}

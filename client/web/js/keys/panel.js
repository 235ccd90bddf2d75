/** At the top of More: the reminder to save a key, and the other players to switch to. */
import { api, playerId } from '../net/api.js';
import { me } from '../net/identity.js';
import { isolated, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { button, card, hint } from '../ui/parts.js';
import { switchButton } from './players.js';
import { words } from './text.js';

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export async function mount({ root, signal }) {
  const reminder = h('div', 'stack');
  const remind = () =>
    redraw(
      reminder,
      Boolean(me?.key.needed),
      () =>
        me?.key.needed &&
        card(words.notSaved, hint(words.withoutAKey), button(words.saveKey, 'key/mine', { kind: 'primary' })),
    );
  addEventListener('mechange', remind, { signal });
  remind();

  const { players } = await api('GET', 'browser');
  const current = players.find(({ id }) => id === playerId);
  const others = players.filter((player) => player !== current);
  fill(
    root,
    others.length > 0 &&
      card(
        t.whoIsPlaying,
        current && hint(words.youAre(isolated(current.name))),
        h('div', 'row wrap', others.map(switchButton)),
      ),
    reminder,
  );
}

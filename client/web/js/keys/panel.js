/** At the top of More: who is playing, whether their key is safe, and the other players to switch to. */
import { api, playerId } from '../net/api.js';
import { me } from '../net/identity.js';
import { isolated, t } from '../text/index.js';
import { h, redraw } from '../ui/dom.js';
import { lead } from '../ui/lead.js';
import { button, card, disc } from '../ui/parts.js';
import { switchButton } from './players.js';
import { words } from './text.js';

/** @param {Wire.Me | null} player */
function playerLead(player) {
  if (!player)
    return lead(
      { picture: disc(2), title: words.playedBefore, detail: words.keyBringsBack },
      button(t.haveKey, 'key', { kind: 'primary' }),
    );
  const { name, key, class: group } = player;
  const keyState = key.saved ? words.hasKey : key.needed ? words.notSaved : words.onlyHere;
  return lead(
    {
      picture: disc(1),
      label: words.playingNow,
      title: isolated(name),
      detail: group ? isolated(group.name) : keyState,
    },
    key.needed && button(words.saveKey, 'key/mine', { kind: 'primary' }),
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export async function mount({ root, signal }) {
  const own = root.appendChild(h('div', 'stack'));
  const draw = () => redraw(own, [me?.name, me?.key, me?.class?.name], () => playerLead(me));
  addEventListener('mechange', draw, { signal });
  draw();

  const others = (await api('GET', 'browser')).players.filter(({ id }) => id !== playerId);
  if (others.length) root.append(card(words.othersHere, h('div', 'row wrap', others.map(switchButton))));
}

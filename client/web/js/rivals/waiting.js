/** Who is waiting for a game, each taken with one tap. */
import { mayStartTimed } from '../room/timed-games.js';
import { isolated, t } from '../text/index.js';
import { h, redraw } from '../ui/dom.js';
import { button, hint } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { lobby, take, watch } from './lobby.js';
import { labelled, line, list, ratingText, termsText } from './parts.js';
import { words } from './text.js';

/** @param {Wire.OpenSeek} seek */
function seekLine(seek) {
  const [name, terms] = [isolated(seek.name), termsText(seek, words.anyClock)];
  const accept = async () => (await mayStartTimed({ clock: true })) && take(seek.id);
  const play = button(words.play, accept, { kind: 'primary', key: `seek-${seek.id}` });
  return line(
    [name, seek.rating && ` (${ratingText(seek.rating)})`],
    seek.you ? `${t.you} · ${terms}` : terms,
    !seek.you && labelled(play, `${words.playWith(name)}: ${terms}`),
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export function showWaiting({ root, signal }) {
  const [count, body] = [h('span', 'hint'), h('div', 'stack')];
  const draw = () => {
    const { seeks, lost } = lobby;
    count.textContent = seeks ? words.online(seeks.online) : '';
    redraw(body, [seeks?.seeks, lost], () => {
      if (lost) return hint(words.listLost);
      return seeks && (seeks.seeks.length ? list(seeks.seeks.map(seekLine)) : hint(words.nobodyWaits));
    });
  };
  root.append(h('section', 'card waiting-list', h('div', 'spread', h('h2', '', words.waiting), count), body));
  return watch(betweenPresses(draw), signal);
}

/** In People the list comes last, and takes no room while it is empty. @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export function mount(slot) {
  // Someone who cannot be a player has no list, and is told why on the screens that need one.
  showWaiting(slot).catch(() => {});
}

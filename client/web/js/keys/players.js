/** Who is playing: the players that this browser holds, and whether it is a shared computer. */
import { api, playerId } from '../net/api.js';
import { isolated, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { toggle } from '../ui/forms.js';
import { attempt, setTitle } from '../ui/notices.js';
import { button, chip, heading, hint } from '../ui/parts.js';
import { addGuest, become, mayLeaveGame, signOut } from './switch.js';
import { words } from './text.js';

/** @param {Wire.BrowserPlayer} player */
export function switchButton(player) {
  const choose = async () => (await mayLeaveGame()) && become(player);
  return button(words.playAs(isolated(player.name)), () => attempt(choose), { key: `play-${player.id}` });
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const content = h('div', 'stack');

  /** @param {() => Promise<unknown>} change */
  const thenRedraw = (change) => attempt(() => change().finally(draw));

  /** @param {Wire.BrowserPlayer} player */
  function line(player) {
    const { id, name, key_saved: saved, session_only: brief } = player;
    const facts = [
      id === playerId && chip(words.playingNow, undefined, 'accent'),
      !saved && chip(words.noKey, undefined, 'gold'),
      brief && chip(words.thisSessionOnly),
    ];
    const leave = button(words.signOut, () => thenRedraw(() => signOut(player)), { key: `out-${id}` });
    leave.setAttribute('aria-label', `${words.signOut}: ${isolated(name)}`);
    return h(
      'li',
      'card',
      h('div', 'spread', h('h2', { dir: 'auto' }, name), h('div', 'chips', facts)),
      h('div', 'row', id !== playerId && switchButton(player), leave),
    );
  }

  /** @param {boolean} shared @param {Wire.BrowserPlayer[]} players */
  async function setShared(shared, players) {
    const keyless = players.filter((player) => !player.key_saved).map(({ name }) => isolated(name));
    if (shared && keyless.length && !(await confirmed(words.sharedQuestion(keyless.join(', '))))) return;
    await api('PATCH', 'browser', { body: { shared } });
  }

  async function draw() {
    const { players, shared } = await api('GET', 'browser');
    const current = players.find(({ id }) => id === playerId);
    const newcomer = async () => (await mayLeaveGame()) && addGuest();
    const sharedSwitch = toggle(words.shared, words.sharedHint, shared, (on) =>
      thenRedraw(() => setShared(on, players)),
    );
    sharedSwitch.querySelector('input')?.setAttribute('data-key', 'shared');
    fill(
      content,
      players.length ? h('ul', 'stack players', players.map(line)) : hint(words.nobodyHere),
      h(
        'div',
        'row wrap',
        button(t.haveKey, 'key', { kind: 'primary' }),
        button(t.havePairingCode, 'pair'),
        button(words.newPlayer, () => attempt(newcomer)),
      ),
      h(
        'div',
        'card',
        sharedSwitch,
        current?.session_only &&
          !shared &&
          button(words.stay, () => thenRedraw(() => setShared(false, players))),
      ),
    );
  }

  await draw();
  if (signal.aborted) return;
  setTitle(t.whoIsPlaying);
  fill(root, h('div', 'page', heading(t.whoIsPlaying), content));
}

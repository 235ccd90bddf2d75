/** Offers a key once, between games, to someone with something to lose. A dot on More stays until it is saved. */
import { route } from '../navigation.js';
import { me, profileChanged, readMe } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { language, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button, row } from '../ui/parts.js';
import { setNotice } from '../ui/shell-slots.js';
import { words } from './text.js';

/** The screens on which nobody is in a game, or about to be. */
const CALM_SCREENS = ['people', 'learn', 'games', 'progress', 'puzzles', 'lessons', 'tournaments', 't'];

/** Whether the room on screen shows a finished game. */
let gameOver = false;
let offering = false;

function isCalm() {
  const { name, rest } = route();
  const onProjector = rest.length > 0;
  return !sessionStorage.getItem('tournament') && (gameOver || (CALM_SCREENS.includes(name) && !onProjector));
}

/** @param {() => void} close */
const closeButton = (close) => button(t.close, close, { icon: 'close', iconOnly: true, kind: 'quiet' });

function withdraw() {
  offering = false;
  setNotice('key', null);
}

function offer() {
  offering = true;
  keep('keyOffered', true);
  const notice = () => [
    h('p', '', words.offer),
    row(button(words.saveKey, 'key/mine', { kind: 'primary' }), closeButton(withdraw)),
  ];
  setNotice('key', notice, 'patient');
}

/** @param {number | null | undefined} when When the owner replaced the key. */
function tellOfOwnersKey(when) {
  if (!when || kept('ownersKeySeen') === when) return setNotice('owners-key', null);
  const close = () => {
    keep('ownersKeySeen', when);
    setNotice('owners-key', null);
  };
  const date = () => new Date(when).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  return setNotice('owners-key', () => [h('p', '', words.ownerGaveKey(date())), closeButton(close)]);
}

function draw() {
  const needed = Boolean(me?.key.needed && !me.banned);
  document.body.classList.toggle('key-needed', needed);
  tellOfOwnersKey(me?.key.from_owner_ms);
  if (!needed) withdraw();
  else if (!offering && !kept('keyOffered') && isCalm() && !document.hidden) offer();
}

/** Asks whether the player now has something to lose. If that fails, the next screen asks again. */
export function check() {
  if (me?.key.saved || me?.key.needed) draw();
  else readMe().then(profileChanged, () => {});
}

export const start = draw;

/**
 * A room's panel, for as long as its game is over.
 * @param {import('../slots.js').RoomSlots} slots
 */
export function mount({ signal }) {
  if (!signal.aborted) {
    gameOver = true;
    signal.addEventListener('abort', () => {
      gameOver = false;
      withdraw();
    });
    check();
  }
  return () => {};
}

addEventListener('mechange', draw);
addEventListener('routechange', withdraw);

/** What surrounds every screen: the brand, the navigation, the connection's state and the switches. */
import { route, SCREENS } from './navigation.js';
import { refusedWith } from './net/api.js';
import { subscribe } from './net/channel.js';
import { identify, isReturning, me } from './net/identity.js';
import { health } from './net/socket.js';
import { kept, pref, setPref } from './prefs.js';
import { SHELL_PARTS } from './slots.js';
import { known, language, t } from './text/index.js';
import { fill, h, redraw } from './ui/dom.js';
import { icon } from './ui/icons.js';
import { announce, attempt, noticeRegions, toast } from './ui/notices.js';
import { button } from './ui/parts.js';
import { badges, drawNotices, noticeBar, setBadge } from './ui/shell-slots.js';

const PLACES = /** @type {const} */ (['play', 'people', 'learn', 'watch', 'more']);
const ICON = new URL('../icons/icon.svg', import.meta.url);

const toBoard = () => /** @type {HTMLElement} */ (document.querySelector('.column[tabindex="0"]')).focus();

/** The first stop of the Tab key, on a screen with a board. */
const skip = h('button', { class: 'button primary skip', onclick: toBoard });
const brand = h('p', 'brand');
const nav = h('nav', 'nav');
const connection = h('p', 'connection');
const switches = h('div', 'switches');

/** @param {import('./navigation.js').Place} place */
function link(place) {
  const { name } = route();
  const current = name === place ? 'page' : known(SCREENS, name)?.place === place || null;
  const count = badges.get(place);
  return h(
    'a',
    { href: place === 'play' ? './' : place, 'aria-current': current, 'data-key': place },
    icon(place),
    h('span', '', t.nav[place]),
    count ? h('b', 'badge', count, h('span', 'unseen', ` ${t.waitingForYou}`)) : null,
  );
}

function draw() {
  redraw(skip, language, () => t.skipToBoard);
  redraw(brand, language, () => [
    h('img', { src: ICON, alt: '', width: 28, height: 28 }),
    h('span', '', t.product),
  ]);

  nav.setAttribute('aria-label', t.nav.label);
  // Everything in Watch is strangers, whom a fenced class does not see.
  const places = PLACES.filter((place) => place !== 'watch' || !me?.class?.fenced);
  redraw(nav, [language, route().name, places, [...badges]], () => places.map(link));

  // Every screen with a socket connects, so only a loss and its end are worth saying.
  const wasLost = connection.dataset.health === 'lost';
  if (wasLost !== (health() === 'lost') && health() !== 'idle') announce(t.health[health()]);
  connection.dataset.health = health();
  redraw(connection, [language, health()], () => h('span', '', t.health[health()]));

  const sound = pref('sound');
  const other = language === 'es' ? 'en' : 'es';
  redraw(switches, [language, sound], () => [
    button(sound ? t.mute : t.unmute, () => setPref('sound', !sound), {
      icon: sound ? 'sound' : 'muted',
      iconOnly: true,
      kind: 'quiet',
      key: 'sound',
    }),
    h(
      'button',
      {
        class: 'button quiet square',
        lang: other,
        'aria-label': `${other.toUpperCase()}: ${t.otherLanguage}`,
        'data-key': 'language',
        onclick: () => attempt(async () => (await import('./language.js')).switchLanguage(other)),
      },
      other.toUpperCase(),
    ),
  ]);
}

/** @param {import('./slots.js').ShellPart} part */
function startWhenNeeded({ type, when, load }) {
  const waiting = new AbortController();
  /** @param {unknown} message */
  const heard = (message) => {
    if (!when(message)) return;
    waiting.abort();
    attempt(async () => (await load()).start());
  };
  subscribe(type, heard, waiting.signal);
}

/** Says who is playing now, after the reload that follows a change of player. */
function tellOfChange() {
  try {
    const told = sessionStorage.getItem('told');
    sessionStorage.removeItem('told');
    if (told) toast(told);
  } catch {
    // Storage is blocked along with cookies, and then nobody can have signed in.
  }
}

export function buildShell() {
  const masthead = h('header', 'masthead', skip, brand, nav, connection, switches);
  fill(document.body, masthead, noticeBar, h('main'), noticeRegions);
  for (const event of ['routechange', 'healthchange', 'prefchange', 'badgechange', 'mechange'])
    addEventListener(event, draw);
  addEventListener('routechange', drawNotices);
  SHELL_PARTS.forEach(startWhenNeeded);
  // Opens a returning player's channel on any screen. A screen that needs the player reports a failure itself.
  if (isReturning()) identify().catch(() => {});
  addEventListener('mechange', () => me || [...badges.keys()].forEach((place) => setBadge(place, 0)));
  addEventListener('identitychange', () => {
    identify().catch((error) => refusedWith(error, 'device_removed') && toast(t.errors.device_removed));
  });
  addEventListener('routechange', () => {
    if (me && !me.key.saved) import('./keys/reminder.js').then(({ check }) => check()).catch(() => {});
  });
  if (kept('clocked')) attempt(async () => (await import('./room/way-back.js')).resume());
  draw();
  tellOfChange();
}

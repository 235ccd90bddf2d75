/** What surrounds every screen: the brand, the navigation, the connection's state and the switches. */
import { health } from './net/socket.js';
import { pref, setPref } from './prefs.js';
import { render, route } from './router.js';
import { language, loadLanguage, t } from './text/index.js';
import { openDialog } from './ui/dialog.js';
import { fill, h, redraw } from './ui/dom.js';
import { icon } from './ui/icons.js';
import { attempt, noticeRegions } from './ui/notices.js';
import { button } from './ui/parts.js';

const NEAR = /** @type {const} */ (['play', 'friend', 'quick', 'watch']);
const FURTHER = /** @type {const} */ (['games', 'leaderboards', 'analysis', 'help', 'settings']);
const ICON = new URL('../icons/icon.svg', import.meta.url);

const brand = h('a', { class: 'brand', href: './' });
const nav = h('nav', 'nav');
const connection = h('p', { class: 'connection', role: 'status' });
const switches = h('div', 'switches');

/** @param {(typeof NEAR | typeof FURTHER)[number]} name @param {string} [kind] */
function link(name, kind) {
  const here = route().name === name || (name === 'watch' && route().name === 'tv');
  const props = { href: name === 'play' ? './' : name, class: kind, 'aria-current': here ? 'page' : null };
  return h('a', props, icon(name), h('span', '', t.nav[name]));
}

/** @param {string} code */
export async function switchLanguage(code) {
  setPref('language', code);
  await loadLanguage();
  await render(false);
}

function draw() {
  redraw(brand, language, () => [
    h('img', { src: ICON, alt: '', width: 28, height: 28 }),
    h('span', '', t.product),
  ]);

  const openMore = () =>
    openDialog(
      t.nav.more,
      h(
        'div',
        'menu',
        FURTHER.map((name) => link(name)),
      ),
    );
  const further = FURTHER.some((name) => name === route().name);
  nav.setAttribute('aria-label', t.nav.label);
  redraw(nav, [language, route().name], () => [
    NEAR.map((name) => link(name)),
    link('games', 'wide'),
    h(
      'button',
      { class: further ? 'holds-page' : null, onclick: openMore, 'aria-haspopup': 'dialog' },
      icon('more'),
      h('span', '', t.nav.more),
    ),
  ]);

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
        onclick: () => attempt(() => switchLanguage(other)),
      },
      other.toUpperCase(),
    ),
  ]);
}

export function buildShell() {
  fill(document.body, h('header', 'masthead', brand, nav, connection, switches), h('main'), noticeRegions);
  for (const event of ['routechange', 'healthchange', 'prefchange']) addEventListener(event, draw);
  draw();
}

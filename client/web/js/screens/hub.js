/** A place's own screen: its entries, and the panels that features add. */
import { route } from '../navigation.js';
import { Refusal } from '../net/api.js';
import { me } from '../net/identity.js';
import { ENTRIES, HUB_PANELS } from '../places.js';
import { language, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { attempt, setTitle } from '../ui/notices.js';
import { heading, hint } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';

/** @param {import('../places.js').Entry} entry */
function tile(entry) {
  const [title, detail] = entry[language];
  return h(
    'div',
    'tile feature',
    icon(entry.icon),
    h('div', '', h('h2', '', h('a', { href: entry.href }, title)), hint(detail)),
    icon('next'),
  );
}

/**
 * @param {keyof typeof ENTRIES} place
 * @param {AbortSignal} signal
 */
export async function hubContent(place, signal) {
  const isShown = (/** @type {{ when?: import('../places.js').Audience }} */ { when }) => !when || when(me);
  const panels = HUB_PANELS.filter((panel) => panel.place === place && isShown(panel));
  const loaded = await Promise.all(
    panels.map(({ load, style }) => Promise.all([load(), style && loadStyle(style)])),
  ).catch(() => {
    throw new Refusal({ code: 'missing_files' });
  });
  const roots = loaded.map(([{ mount }]) => {
    const root = h('div', 'stack');
    if (!signal.aborted) attempt(async () => mount({ root, signal }));
    return root;
  });
  const first = roots.filter((_, index) => panels[index].first);
  const entries = h('div', `tiles entries entries-${place}`, ENTRIES[place].filter(isShown).map(tile));
  return [
    first.length ? h('div', 'split', h('div', 'stack', first), entries) : entries,
    roots.filter((_, index) => !panels[index].first),
  ];
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const place = /** @type {keyof typeof ENTRIES} */ (route().name);
  const content = await hubContent(place, signal);
  if (signal.aborted) return;
  setTitle(t.nav[place]);
  fill(root, h('div', 'page wide', heading(t.nav[place]), content));
}

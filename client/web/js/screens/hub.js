/** A place's own screen: what it leads with, and its entries. It is drawn whole, so that nothing jumps. */
import { route } from '../navigation.js';
import { api, patience, Refusal } from '../net/api.js';
import { identify, isReturning, me } from '../net/identity.js';
import { ENTRIES, HUB_PANELS } from '../places.js';
import { language, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { attempt, setTitle } from '../ui/notices.js';
import { button, heading, hint } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';

/** @import { Entry, Facts, HubPanel } from '../places.js' */

/** @param {Entry} entry */
function entryLine(entry) {
  const [title, detail] = entry[language];
  const words = h('div', '', h('h2', '', h('a', { href: entry.href }, title)), hint(detail));
  return h('li', '', icon(entry.icon), words, icon('next'));
}

/** @param {Entry[]} entries */
export const entryButtons = (entries) =>
  h(
    'div',
    'row main-entries',
    entries.map((entry) => button(entry[language][0], entry.href, { icon: entry.icon })),
  );

/** Each question is asked once, and only if an entry needs it. @param {AbortSignal} signal @returns {Facts} */
function facts(signal) {
  /** @type {Map<string, Promise<boolean>>} */
  const asked = new Map();
  return {
    player: me,
    secure: isSecureContext,
    analysis: async () => (await api('GET', 'server', { signal })).analysis,
    async has(list) {
      if (!me) return false;
      const isFilled = (/** @type {object} */ answer) =>
        Object.values(answer).some((part) => Array.isArray(part) && part.length);
      if (!asked.has(list)) asked.set(list, api('GET', `me/${list}`, { signal }).then(isFilled));
      return Boolean(await asked.get(list));
    },
  };
}

/** @param {HubPanel} panel */
const load = (panel) =>
  Promise.all([panel.load(), panel.style && loadStyle(panel.style)]).then(
    ([module]) => module,
    () => Promise.reject(new Refusal({ code: 'missing_files' })),
  );

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const place = /** @type {keyof typeof ENTRIES} */ (route().name);
  // Lessons and help work without the server, so one that is silent or refuses must not hold the screen back.
  const late = new Promise((resolve) => setTimeout(resolve, patience(), true));
  /** @param {unknown} answer @returns {Promise<unknown>} True if it fails or is late. */
  const inTime = (answer) => Promise.race([answer, late]).catch(() => true);
  if (isReturning()) await inTime(identify());
  const known = facts(signal);
  const usable = Promise.all(ENTRIES[place].map(({ when }) => !when || inTime(when(known))));
  const panels = HUB_PANELS.filter((panel) => panel.place === place && (!panel.when || panel.when(known)));
  const modules = await Promise.all(panels.map(load));
  if (signal.aborted) return;
  const roots = panels.map(() => h('div', 'stack'));
  await inTime(
    Promise.all(
      modules.map(({ mount }, index) => attempt(async () => mount({ root: roots[index], signal }))),
    ),
  );
  const entries = await usable.then((flags) => ENTRIES[place].filter((_, index) => flags[index]));
  if (signal.aborted) return;

  /** @param {HubPanel['part']} part */
  const panelsIn = (part) => roots.filter((_, index) => panels[index].part === part);
  const main = entries.filter((entry) => entry.main);
  const parts = [
    h('div', 'stack leading', panelsIn('lead'), entryButtons(main), panelsIn('next')),
    h('ul', 'entries', entries.filter((entry) => !entry.main).map(entryLine)),
    h('div', 'stack last', panelsIn('last')),
  ];
  setTitle(t.nav[place]);
  fill(root, h('div', 'page wide', heading(t.nav[place]), h('div', 'hub', parts)));
}

/** The first screen: a board against each level and one for two on this screen, each keeping its game. */
import { Refusal } from '../net/api.js';
import { openRoom } from '../net/identity.js';
import { kept, pref, setPref } from '../prefs.js';
import { Table } from '../room/table.js';
import { playTabs } from '../room/tabs.js';
import { render, rewrite } from '../navigation.js';
import { levelName, LEVELS, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { setTitle } from '../ui/notices.js';
import { heading } from '../ui/parts.js';

const TABS = [...LEVELS, 'local'];

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, signal }) {
  const tab = param || (TABS.includes(pref('tab')) ? pref('tab') : TABS[0]);
  if (!TABS.includes(tab)) throw new Refusal({ code: 'not_found' });
  rewrite(`play/${tab}`);
  setPref('tab', tab);
  const local = tab === 'local';
  const title = local ? t.modes.local : t.againstLevel(levelName(tab));
  setTitle(title);

  // The room is gone when its code was replaced from another device: ask for it again.
  const table = new Table({ signal, gone: () => render(false), describe: () => title });
  table.layout.top.append(h('div', 'unseen', heading(title)), playTabs(`play/${tab}`));
  fill(root, table.layout.element);

  const { code } = await openRoom(
    local ? { mode: 'local', board: kept('localBoard') } : { mode: 'ai', level: tab },
  );
  table.connect(code);
}

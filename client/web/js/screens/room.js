/** A room opened by its link. */
import { Online } from '../room/online.js';
import { Table } from '../room/table.js';
import { rewrite } from '../navigation.js';
import { clockName, known, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { chip, heading } from '../ui/parts.js';
import { showTrouble } from './trouble.js';

/** @param {Wire.State} state */
const kindOf = (state) => (state.quick ? t.quickMatch : (known(t.modes, state.mode) ?? t.game));

/**
 * Draws a room in `root`.
 * @param {Pick<import('../navigation.js').Page, 'root' | 'signal'>} page
 * @param {string} code
 * @param {{ title: (state: Wire.State) => string, gone: (code: string) => void }} options
 */
export function showRoom({ root, signal }, code, { title, gone }) {
  const name = heading(t.game);
  const clock = h('div');
  const table = new Table({
    signal,
    gone,
    Online,
    describe(state) {
      const text = title(state);
      redraw(name, text, () => text);
      redraw(clock, state.clock, () => state.clock && chip(clockName(state.clock), 'games'));
      return text;
    },
  });
  table.layout.top.append(name, clock);
  fill(root, table.layout.element);
  table.connect(code);
  return table;
}

/** @param {import('../navigation.js').Page} page */
export function show(page) {
  // `/ws/lobby` is no room.
  const code = page.param === 'lobby' || !page.param ? '-' : page.param;
  const table = showRoom(page, code, { title: kindOf, gone: (why) => showTrouble(page, why) });
  addEventListener('codechange', () => rewrite(`r/${table.session?.state?.code}`), { signal: page.signal });
}

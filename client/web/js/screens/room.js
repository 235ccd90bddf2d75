/** A room opened by its link. */
import { timeName } from '../room/invitation.js';
import { Online } from '../room/online.js';
import { words } from '../room/online-text.js';
import { Table } from '../room/table.js';
import { rewrite } from '../navigation.js';
import { known, t } from '../text/index.js';
import { fill, h, redraw } from '../ui/dom.js';
import { chip, heading } from '../ui/parts.js';
import { showTrouble } from './trouble.js';

/** @param {Wire.State} state */
function kindOf({ quick, rated, mode }) {
  if (quick) return t.quickMatch;
  return rated ? words.ratedGame : (known(t.modes, mode) ?? t.game);
}

/**
 * Draws a room in `root`.
 * @param {Pick<import('../navigation.js').Page, 'root' | 'signal'>} page
 * @param {string} code
 * @param {{ title: (state: Wire.State) => string, gone: (code: string, failure: Wire.Failure | null) => void, spectate?: boolean }} options
 */
export function showRoom({ root, signal }, code, { title, gone, spectate }) {
  const name = heading(t.game);
  const clock = h('div');
  const table = new Table({
    signal,
    gone,
    Online,
    spectate,
    describe(state) {
      const text = title(state);
      redraw(name, text, () => text);
      redraw(
        clock,
        timeName(state),
        () => (state.clock || state.days_per_move) && chip(timeName(state), 'games'),
      );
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
  // `/ws/lobby` and `/ws/me` are not rooms, so those names must not be used as a code.
  const code = ['lobby', 'me', ''].includes(page.param) ? '-' : page.param;
  /** @param {string} why @param {Wire.Failure | null} failure */
  const gone = (why, failure) => {
    const closed = `closed_${failure?.cause}`;
    showTrouble(page, why !== 'challenge_expired' && closed in words.troubles ? closed : why);
  };
  const table = showRoom(page, code, { title: kindOf, gone });
  addEventListener('codechange', () => rewrite(`r/${table.session?.state?.code}`), { signal: page.signal });
}

/** Quick match. The seek goes on when the screen is left. */
import { boardChoice } from '../board/choice.js';
import { api } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { cancel, lobby, seek, watch } from '../rivals/lobby.js';
import { termsText } from '../rivals/parts.js';
import { words } from '../rivals/text.js';
import { showWaiting } from '../rivals/waiting.js';
import { mayStartTimed } from '../room/timed-games.js';
import { t } from '../text/index.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { fill, h, redraw } from '../ui/dom.js';
import { choice, form, submit, toggle } from '../ui/forms.js';
import { announce, setTitle } from '../ui/notices.js';
import { blank, button, heading, hint } from '../ui/parts.js';

/** @param {Wire.Clock[]} clocks */
function wishForm(clocks) {
  /** @type {{ clock?: string, rated?: boolean, board?: string }} */
  const chosen = kept('seek') ?? {};
  /** @param {typeof chosen} change */
  const choose = (change) => keep('seek', Object.assign(chosen, change));
  const clock = () => clocks.find((preset) => clockKey(preset) === chosen.clock) ?? null;
  const find = async () => {
    if (!(await mayStartTimed({ clock: true }))) return;
    seek({ clock: clock(), rated: Boolean(chosen.rated), board: chosen.board });
    announce(t.seeking);
    document.querySelector('.seeking')?.querySelector('button')?.focus();
  };
  /** @type {[string, string, string][]} */
  const options = [['any', words.anyClock, words.anyClockHint], ...clockOptions(clocks)];
  return form(
    find,
    choice('clock', t.clock, options, (clock() && chosen.clock) ?? 'any', (key) => choose({ clock: key })),
    boardChoice(chosen.board ?? '7x6', (board) => choose({ board })),
    toggle(words.rated, words.ratedHint, Boolean(chosen.rated), (rated) => choose({ rated })),
    submit(t.findRival),
  );
}

/** @param {Wire.Wish} wish */
const seeking = (wish) => [
  h(
    'div',
    'seeking',
    blank(h('h2', '', t.seeking), termsText(wish, words.anyClock), button(t.cancel, cancel)),
  ),
  h('div', 'stack centred', hint(words.meanwhile), button(t.playMachine, 'play/medium')),
];

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @type {[Wire.ServerInfo, unknown]} */
  const [{ clocks }] = await Promise.all([api('GET', 'server'), asPlayer('GET', 'me')]);
  const [panel, waiting] = [h('div', 'card'), h('div', 'stack')];
  const draw = () => {
    const { wish, queued } = lobby;
    redraw(panel, wish, () => (wish ? seeking(wish) : wishForm(clocks)));
    panel.querySelector('.seeking')?.classList.toggle('queued', queued);
  };
  await Promise.all([watch(draw, signal), showWaiting({ root: waiting, signal })]);
  if (signal.aborted) return;
  setTitle(t.quickMatch);
  fill(
    root,
    h(
      'div',
      'page wide quick',
      heading(t.quickMatch),
      hint(words.quickHint),
      h('div', 'split', panel, waiting),
    ),
  );
}

/** Making an invitation, or entering one by its code. */
import { api } from '../net/api.js';
import { identify, openRoom } from '../net/identity.js';
import { go } from '../navigation.js';
import { t } from '../text/index.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { codeBox } from '../ui/code-box.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form, nameInput, saveName, submit, toggle } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { heading, hint } from '../ui/parts.js';

/** @param {Wire.Clock[]} clocks */
function invitationForm(clocks) {
  let [chosen, listed] = ['none', false];
  const name = nameInput();
  const minutes = h('input', { type: 'number', value: 10, min: 0, max: 180, inputmode: 'numeric' });
  const seconds = h('input', { type: 'number', value: 0, min: 0, max: 59, inputmode: 'numeric' });
  const increment = h('input', { type: 'number', value: 5, min: 0, max: 180, inputmode: 'numeric' });
  const custom = h(
    'fieldset',
    { class: 'row', hidden: true, disabled: true, 'aria-label': t.customClock },
    field(t.minutes, minutes),
    field(t.seconds, seconds),
    field(t.increment, increment),
  );

  async function create() {
    const own = {
      initial_s: Number(minutes.value) * 60 + Number(seconds.value),
      increment_s: Number(increment.value),
    };
    const clock = chosen === 'custom' ? own : clocks.find((preset) => clockKey(preset) === chosen);
    await saveName(name);
    const { code } = await openRoom({ mode: 'online', listed, clock });
    await go(`r/${code}`);
  }

  /** @type {[string, string, string][]} */
  const options = [
    ['none', t.noClock, t.noClockHint],
    ...clockOptions(clocks),
    ['custom', t.customClock, t.customClockHint],
  ];
  return form(
    create,
    field(t.yourName, name),
    choice('clock', t.clock, options, chosen, (value) => {
      chosen = value;
      custom.hidden = custom.disabled = value !== 'custom';
    }),
    custom,
    toggle(t.listed, t.listedHint, listed, (on) => (listed = on)),
    submit(t.createInvitation),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @type {[Wire.ServerInfo, unknown]} */
  const [server] = await Promise.all([api('GET', 'server'), identify()]);
  if (signal.aborted) return;
  setTitle(t.playFriend);
  fill(
    root,
    h(
      'div',
      'page',
      heading(t.playFriend),
      hint(t.playFriendHint),
      h('div', 'card', invitationForm(server.clocks)),
      codeBox(),
    ),
  );
}

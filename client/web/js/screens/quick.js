/** Quick match. Leaving the screen closes the socket, which leaves the queue. */
import { api, Refusal } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { Socket } from '../net/socket.js';
import { pref, setPref } from '../prefs.js';
import { go } from '../navigation.js';
import { clockName, explain, t } from '../text/index.js';
import { keepAwake } from '../ui/awake.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { fill, h, within } from '../ui/dom.js';
import { choice, form, submit } from '../ui/forms.js';
import { announce, setTitle, toast } from '../ui/notices.js';
import { blank, button, heading, hint } from '../ui/parts.js';
import { chime } from '../ui/sound.js';

/** The wait after which the machine is offered. */
const PATIENCE_MS = 15_000;

/** @param {import('../navigation.js').Page} page */
export async function show({ root, memory, signal }) {
  /** @type {[Wire.ServerInfo, unknown]} */
  const [{ clocks }] = await Promise.all([api('GET', 'server'), asPlayer('GET', 'me')]);
  if (signal.aborted) return;
  const panel = h('div', 'card');
  const chosen = () => clocks.find((clock) => clockKey(clock) === pref('quickClock')) ?? clocks[0];
  /** @type {Wire.Clock | null} */
  let wanted = null;
  let timer = 0;
  let searching = within(signal);

  function choose() {
    wanted = memory.wanted = null;
    searching.abort();
    clearTimeout(timer);
    const options = choice('clock', t.clock, clockOptions(clocks), clockKey(chosen()), (key) =>
      setPref('quickClock', key),
    );
    fill(panel, form(seek, options, submit(t.findRival)));
  }

  function seek() {
    wanted = /** @type {Wire.Clock} */ (memory.wanted ??= chosen());
    keepAwake((searching = within(signal)).signal);
    lobby.send({ type: 'seek', clock: wanted });
    const cancel = button(t.cancel, () => {
      lobby.send({ type: 'cancel_seek' });
      choose();
    });
    const fallback = h('div', { class: 'stack centred', role: 'status' });
    fill(panel, h('div', 'seeking', blank(h('h2', '', t.seeking), clockName(wanted), cancel)), fallback);
    cancel.focus();
    announce(t.seeking);
    timer = setTimeout(
      () => fill(fallback, hint(t.nobodyYet), button(t.playMachine, 'play/medium', { kind: 'primary' })),
      PATIENCE_MS,
    );
  }

  /** @type {Socket<Wire.LobbyMessage, Wire.LobbyRequest>} */
  const lobby = new Socket(
    'lobby',
    {
      opened: () => void (wanted && lobby.send({ type: 'seek', clock: wanted })),
      message(message) {
        if (message.type === 'seeking') panel.firstElementChild?.classList.add('queued');
        if (message.type === 'matched') {
          chime('notice');
          go(`r/${message.code}`);
        }
        // The end of a search that was cancelled here may arrive after the next has been asked for.
        const ended = message.type === 'seek_ended' && panel.querySelector('.queued');
        if (wanted && (ended || message.type === 'error')) {
          toast(message.type === 'error' ? explain(new Refusal(message)) : t.seekEnded);
          choose();
        }
      },
    },
    signal,
  );

  setTitle(t.quickMatch);
  // A search outlasts a change of language.
  if (memory.wanted) seek();
  else choose();
  fill(root, h('div', 'page', heading(t.quickMatch), hint(t.quickHint), panel));
}

/** Makes this device the player that another one is, after saying what it leaves behind. */
import { api } from '../net/api.js';
import { forgetMe, identify } from '../net/identity.js';
import { go, rewrite } from '../navigation.js';
import { isolated, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { codeInput, field, form, submit } from '../ui/forms.js';
import { setTitle, toast } from '../ui/notices.js';
import { button, heading, hint, row } from '../ui/parts.js';
import { words } from './settings-text.js';

/** @param {import('../navigation.js').Page} page */
export function show({ root }) {
  const input = codeInput();
  input.value = location.hash.slice(1);
  // The code is a secret: keep it out of the history.
  rewrite('pair');

  async function preview() {
    // The whole link may be pasted.
    const body = { code: input.value.replace(/^.*#/, '') };
    /** @type {Wire.PairingPreview} */
    const { name, same_player: same } = await api('POST', 'pairing/preview', { body });
    const pair = async () => {
      await api('POST', 'pairing', { body });
      await forgetMe();
      await identify();
      await go('games');
      toast(words.pairedAs(isolated(name)));
    };
    const question = h(
      'h2',
      { tabindex: -1 },
      (same ? words.alreadyPaired : words.becomeQuestion)(isolated(name)),
    );
    const answer = same
      ? button(t.nav.games, 'games', { kind: 'primary' })
      : form(
          pair,
          h('p', '', words.becomeGains),
          h('p', 'warning', words.becomeLoses),
          row(button(t.cancel, './'), submit(words.pairThis)),
        );
    fill(panel, question, answer);
    question.focus();
  }

  const entry = form(preview, hint(words.pairEntryHint), field(words.pairingCode, input), submit(t.proceed));
  const panel = h('div', 'card', entry);
  setTitle(words.pairTitle);
  fill(root, h('div', 'page', heading(words.pairTitle), panel));
  if (input.value) entry.requestSubmit();
}

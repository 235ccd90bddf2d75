/** Signs in the player of another device, by the code that it shows. */
import { become, mayLeaveGame } from '../keys/switch.js';
import { rewrite } from '../navigation.js';
import { api, playerId, Refusal } from '../net/api.js';
import { randomSecret } from '../net/identity.js';
import { mayPass } from '../net/retry.js';
import { isolated, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { codeInput, field, form, submit } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { button, heading, hint, row } from '../ui/parts.js';
import { words } from './settings-text.js';

/**
 * Where a request is kept until its answer comes. The code may already be used up, and only the same secret can finish
 * the request.
 */
const UNANSWERED = 'cuatro.pairing';

/** @returns {Wire.PairingCode | null} */
const unanswered = () => JSON.parse(sessionStorage.getItem(UNANSWERED) ?? 'null');

/** @param {string} code */
async function pair(code) {
  if (!(await mayLeaveGame())) return;
  const body = { code, once: unanswered()?.once ?? randomSecret() };
  sessionStorage.setItem(UNANSWERED, JSON.stringify(body));
  const player = await api('POST', 'pairing', { body }).catch((error) => {
    if (error instanceof Refusal && !mayPass(error.code)) sessionStorage.removeItem(UNANSWERED);
    throw error;
  });
  await become(player, 'games');
}

/** @param {import('../navigation.js').Page} page */
export function show({ root }) {
  const input = codeInput();
  input.value = location.hash.slice(1) || (unanswered()?.code ?? '');
  // The code is a secret: keep it out of the history.
  rewrite('pair');

  async function preview() {
    // The whole link may be pasted.
    const body = { code: input.value.replace(/^.*#/, '') };
    if (body.code === unanswered()?.code) return pair(body.code);
    /** @type {Wire.PairingPreview} */
    const { name, same_player: same } = await api('POST', 'pairing/preview', { body });
    const question = h(
      'h2',
      { tabindex: -1 },
      (same ? words.alreadyPaired : words.becomeQuestion)(isolated(name)),
    );
    const answer = same
      ? button(t.nav.games, 'games', { kind: 'primary' })
      : form(
          () => pair(body.code),
          h('p', '', words.becomeGains),
          playerId && hint(words.becomeKeeps),
          row(button(t.cancel, './'), submit(words.pairThis)),
        );
    fill(panel, question, answer);
    return question.focus();
  }

  const entry = form(preview, hint(words.pairEntryHint), field(words.pairingCode, input), submit(t.proceed));
  const panel = h('div', 'card', entry);
  setTitle(words.pairTitle);
  fill(root, h('div', 'page', heading(words.pairTitle), panel));
  if (input.value) entry.requestSubmit();
}

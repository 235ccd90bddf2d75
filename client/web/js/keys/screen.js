/** `key` signs in with a key, and `key/mine` makes one. */
import { takeTypedKey } from '../codes.js';
import { rewrite } from '../navigation.js';
import { api, Refusal, refusedWith, ROOT } from '../net/api.js';
import { randomSecret } from '../net/identity.js';
import { t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { field, form, submit, textInput, toggle } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { button, heading, hint } from '../ui/parts.js';
import { showOwnKey } from './own-key.js';
import { become, mayLeaveGame } from './switch.js';
import { words } from './text.js';

const KEY_LENGTH = 16;
const CARD_LENGTH = 12;

/** @param {string} typed A key or its link. */
const charactersOf = (typed) =>
  typed
    .replace(/^.*#/s, '')
    .normalize('NFKC')
    .replace(/[^\p{L}\p{N}]/gu, '');

/**
 * Names what is wrong with a key that the server has refused.
 * @param {string} key
 */
function faultOf(key) {
  if (key.length !== KEY_LENGTH && key.length !== CARD_LENGTH) return 'key_length';
  return /^[2-9A-HJKMNP-Z]+$/i.test(key) ? 'unknown_key' : 'key_characters';
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { root, param, query, memory, signal } = page;
  if (param === 'mine') return showOwnKey(page);
  if (param) throw new Refusal({ code: 'not_found' });

  const typed = takeTypedKey();
  memory.key ??= typed || location.hash.slice(1);
  memory.once ??= randomSecret();
  // The key is a secret: keep it out of the address and the back button.
  rewrite(`key${location.search}`);
  const next = ROOT.href + (query.get('then') ?? '');
  const { shared } = await api('GET', 'browser');
  if (signal.aborted) return;

  // A password field is what a password manager fills in. On a shared computer it must not offer to keep it.
  const input = textInput({
    class: 'code',
    required: true,
    autocapitalize: 'characters',
    ...(!shared && { type: 'password', name: 'password', autocomplete: 'current-password' }),
  });
  input.value = memory.key;
  /** @type {boolean | undefined} What the person has chosen. Until then a card does not stay, and a key does. */
  let chosen;
  const stays = () => chosen ?? charactersOf(input.value).length !== CARD_LENGTH;
  const stay = toggle(words.stay, words.stayHint, stays(), (on) => (chosen = on));
  input.addEventListener('input', () => {
    memory.key = input.value;
    /** @type {HTMLInputElement} */ (stay.querySelector('input')).checked = stays();
  });

  async function signIn() {
    if (!(await mayLeaveGame())) return;
    const key = charactersOf(input.value);
    const player = await api('POST', 'keys', { body: { key, stay: stays(), once: memory.once } }).catch(
      (error) => {
        throw refusedWith(error, 'unknown_key') ? new Refusal({ code: faultOf(key) }) : error;
      },
    );
    // A pupil finds their homework first.
    await become(player, key.length === CARD_LENGTH && !query.get('then') ? 'class' : next);
  }

  const entry = form(
    signIn,
    hint(words.signInHint),
    field(words.key, input),
    !shared && toggle(words.showKey, '', false, (on) => (input.type = on ? 'text' : 'password')),
    shared ? hint(words.sharedHint) : stay,
    submit(words.signIn),
  );
  setTitle(words.signInTitle);
  fill(
    root,
    h(
      'div',
      'page',
      heading(words.signInTitle),
      h('div', 'card', entry),
      h('div', 'card', hint(words.lostKey), button(t.havePairingCode, 'pair')),
    ),
  );
  if (typed) entry.requestSubmit();
}

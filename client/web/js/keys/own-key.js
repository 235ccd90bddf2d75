/** Making the player's key, and helping them to keep it. */
import { go } from '../navigation.js';
import { api, ROOT } from '../net/api.js';
import { asPlayer, identify, refreshMe } from '../net/identity.js';
import { t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { form, submit } from '../ui/forms.js';
import { attempt, setTitle, toast } from '../ui/notices.js';
import { button, heading, hint } from '../ui/parts.js';
import { download, keySheet } from './sheet.js';
import { words } from './text.js';

/**
 * A sign-in form with the key filled in, which is what browsers and password managers offer to keep.
 * @param {string} key
 * @param {string} name
 */
function passwordForm(key, name) {
  const hidden = { class: 'unseen', tabindex: -1, 'aria-hidden': true };
  const fields = h(
    'div',
    'unseen',
    h('input', { ...hidden, name: 'username', autocomplete: 'username', value: name }),
    h('input', { ...hidden, name: 'password', type: 'password', autocomplete: 'new-password', value: key }),
  );
  async function offer() {
    // Chromium takes a password only when it is handed one. The others act on the form's submission.
    const { PasswordCredential } = /** @type {any} */ (window);
    if (PasswordCredential)
      await navigator.credentials.store(new PasswordCredential({ id: name, password: key }));
    toast(words.managerAsked);
  }
  return form(offer, fields, submit(words.toManager, ''));
}

/** @param {import('../navigation.js').Page} page */
export async function showOwnKey({ root, query, memory, signal }) {
  let player = await identify().then(refreshMe);
  const { shared } = await api('GET', 'browser');
  if (signal.aborted) return;
  const panel = h('div', 'card');

  async function make() {
    player = await refreshMe();
    if (player.has_key && !(await confirmed(words.replaceQuestion))) return;
    memory.issued = await asPlayer('POST', 'me/key', { body: { unsaved: true } });
    draw();
  }

  /** @param {Wire.IssuedKey} issued */
  function saving(issued) {
    const noteSaved = () => asPlayer('PUT', 'me/key/saved', { body: { key: issued.key } });
    async function finish() {
      await noteSaved();
      player = await refreshMe();
      memory.issued = null;
      if (query.has('then')) await go(ROOT.href + query.get('then'));
      else draw();
    }
    async function toFile() {
      // This comes first, so that a key which another tab has replaced is not handed out.
      await noteSaved();
      download(issued, player.name);
    }
    return [
      keySheet(issued, player.name),
      h('p', 'warning', words.shownOnce),
      h(
        'div',
        'row wrap',
        button(words.print, () => print()),
        !shared && button(words.download, () => attempt(toFile)),
        !shared && passwordForm(issued.key, player.name),
      ),
      form(finish, submit(words.iHaveSavedIt)),
    ];
  }

  function draw() {
    const { saved, card } = player.key;
    if (memory.issued) fill(panel, saving(memory.issued));
    else if (card) fill(panel, h('p', '', words.cardIsKey));
    else
      fill(
        panel,
        h('p', '', saved ? words.keyIsSaved : words.whatAKeyIs),
        saved ? hint(words.whenToReplace) : h('p', 'warning', words.withoutAKey),
        form(make, submit(player.has_key ? words.replace : words.make, saved ? '' : 'primary')),
      );
  }

  draw();
  setTitle(words.myKey);
  fill(
    root,
    h('div', 'page', heading(words.myKey), panel, button(t.whoIsPlaying, 'players', { kind: 'quiet' })),
  );
}

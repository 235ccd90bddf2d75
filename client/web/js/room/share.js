/** The links to a room: the invitation, and the one that can only watch. */
import { asPlayer } from '../net/identity.js';
import { picturesButton } from '../share/button.js';
import { t } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { copyField, form, spokenCode, submit } from '../ui/forms.js';
import { button, hint } from '../ui/parts.js';

/**
 * A QR code, the code to read aloud, and the link to copy or send.
 * @param {string} code
 * @param {string} url
 * @param {string} label
 */
export function linkPanel(code, url, label) {
  const link = copyField(label, url);
  link.querySelector('button')?.classList.add('primary');
  if ('share' in navigator) {
    // Dismissing the system's sheet rejects, and is no failure.
    link.append(
      button(t.send, () => navigator.share({ url }).catch(() => {}), { icon: 'share', iconOnly: true }),
    );
  }
  return [
    h('img', { class: 'qr', src: `api/rooms/${code}/qr`, alt: t.qrCode, width: 200, height: 200 }),
    spokenCode(code),
    link,
  ];
}

/** @param {Wire.State} state */
export const reachWarning = (state) => !state.reachable && h('p', 'warning', t.unreachable);

/** @param {import('./session.js').Session} session */
export function openShare(session) {
  const { state } = session;
  if (!state) return;
  const links = h('div', 'stack centred', linkPanel(state.watch_code, state.watch_url, t.watchLink));
  const done = h('p', { class: 'hint', role: 'status' }, t.replaceHint);
  const replace = async () => {
    const old = session.state?.code;
    await asPlayer('POST', `rooms/${old}/code`);
    done.textContent = t.replaced;
  };
  const owner = state.you.length > 0 && (state.mode === 'ai' || state.mode === 'local');
  const dialog = openDialog(
    t.shareGame,
    hint(t.watchLinkHint),
    links,
    reachWarning(state),
    state.game.result && state.game.moves && picturesButton(`g/${state.game.id}`),
    owner && form(replace, done, submit(t.replaceLink, '')),
  );

  const open = new AbortController();
  dialog.addEventListener('close', () => open.abort());
  const showNewLink = () =>
    session.state && fill(links, linkPanel(session.state.watch_code, session.state.watch_url, t.watchLink));
  addEventListener('codechange', showNewLink, { signal: open.signal });
}

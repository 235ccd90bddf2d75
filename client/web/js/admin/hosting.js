/** The owner's cards about the machine: where others join, the backups and the certificate. */
import { api } from '../net/api.js';
import { t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { attempt } from '../ui/notices.js';
import { blank, button, card, heading, hint, row } from '../ui/parts.js';
import { words } from './hosting-text.js';
import { when } from './lists.js';

/** @param {string} path */
const folder = (path) => h('code', { class: 'path', dir: 'ltr' }, path);

/** @param {string} title @param {string | null} problem */
const trouble = (title, problem) => problem && h('p', 'problem', `${title}: ${problem}`);

/** @param {Wire.DesktopStatus} desktop */
function invitation({ join_url: url, qr_svg: qr }) {
  if (!url) return h('p', 'warning', words.noNetwork);
  const src = `data:image/svg+xml,${encodeURIComponent(qr ?? '')}`;
  const image = qr && h('img', { class: 'qr', src, alt: t.qrCode, width: 200, height: 200 });
  return h('div', 'stack centred', h('h3', '', words.joinAt), image, copyField(words.joinAt, url));
}

/**
 * For a server that was started by a double click.
 * @param {Wire.DesktopStatus} desktop
 * @param {(farewell: HTMLElement) => void} stopped Called with what replaces the page.
 */
export function desktopCard(desktop, stopped) {
  async function stop() {
    if (!(await confirmed({ title: words.stop, text: words.stopWarning, yes: words.stop }))) return;
    await api('POST', 'admin/stop');
    stopped(blank(heading(words.stopped), words.startAgain));
  }
  const advice = h(
    'div',
    'stack',
    row(button(words.open, './', { kind: 'primary', key: 'open-game' })),
    h('h3', '', words.phones),
    h('ul', '', h('li', '', words.firewall), h('li', '', words.guestNetwork)),
    h('p', '', `${words.data} `, folder(desktop.data)),
    hint(words.howToStop),
    row(button(words.stop, () => attempt(stop), { key: 'stop' })),
  );
  return card(words.running, h('div', 'owner', invitation(desktop), advice));
}

/** @param {Wire.BackupStatus} backups */
export function backupsCard({ folder: path, newest_ms: newest, problem }) {
  const link = { class: 'button', href: 'api/admin/backup', download: '', 'data-key': 'backup' };
  return card(
    words.backups,
    trouble(words.backupFailed, problem),
    h('p', '', newest === null ? words.noBackup : words.newest(when(newest))),
    hint(folder(path)),
    newest !== null && [row(h('a', link, words.download)), hint(words.downloadHint)],
  );
}

/** @param {Wire.CertificateStatus} certificate */
export const certificateCard = ({ expires_ms: expires, problem }) =>
  card(
    words.certificate,
    trouble(words.certificateFailed, problem),
    h('p', '', expires === null ? words.noCertificate : words.expires(when(expires))),
  );

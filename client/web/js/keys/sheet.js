/** A new key as something to keep: on screen, on paper, or in a file. */
import { isolated, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { hint } from '../ui/parts.js';
import { words } from './text.js';

/** @param {Wire.IssuedKey} issued */
const serverOf = ({ url }) => url.replace(/key#.*/, '');

/**
 * When the page is printed, this is all that shows.
 * @param {Wire.IssuedKey} issued
 * @param {string} name
 */
export const keySheet = (issued, name) =>
  h(
    'div',
    'stack centred key-sheet',
    h('h2', '', words.keyOf(isolated(name))),
    h('img', {
      class: 'qr',
      src: `data:image/svg+xml,${encodeURIComponent(issued.qr_svg)}`,
      alt: t.qrCode,
      width: 160,
      height: 160,
    }),
    h('p', { class: 'code key', translate: 'no' }, issued.key),
    hint(words.howToUse(serverOf(issued))),
  );

/** @param {Wire.IssuedKey} issued @param {string} name */
export function download(issued, name) {
  const lines = [
    t.product,
    words.keyOf(name),
    '',
    issued.key,
    issued.url,
    '',
    words.howToUse(serverOf(issued)),
  ];
  const href = URL.createObjectURL(new Blob([lines.join('\r\n'), '\r\n'], { type: 'text/plain' }));
  h('a', { href, download: `${words.keyOf(name)}.txt` }).click();
  URL.revokeObjectURL(href);
}

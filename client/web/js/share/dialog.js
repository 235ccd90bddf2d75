/** Taking a game, a position or a puzzle elsewhere: its link, its pictures and the code that embeds it. */
import { api } from '../net/api.js';
import { t } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { copyField } from '../ui/forms.js';
import { hint } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';
import { words } from './text.js';

/** @param {string} page As for `picturesButton`. */
export async function openPictures(page) {
  const [server] = await Promise.all([api('GET', 'server'), loadStyle('share')]);
  // A second tap may have come while this loaded.
  if (document.querySelector('.shared-picture')) return;
  const site = server.url.replace(/\/$/, '');
  const [path, parameters] = page.split('?');
  const [name, query] = path.startsWith('analysis')
    ? ['board', parameters ? `?${parameters}` : '']
    : [path, ''];
  const hasMoves = name.startsWith('g/') || query.includes('moves=');

  /** @param {keyof typeof words.formats} format */
  const download = (format) =>
    h(
      'a',
      {
        class: 'button',
        href: `${name}.${format}${query}`,
        download: `cuatro-${name.replace('/', '-')}.${format}`,
      },
      words.formats[format],
    );
  const source = new URL(`${site}/embed/${name}${query}`).href.replaceAll('&', '&amp;');
  const look = 'width="400" height="500" style="max-width:100%;border:0" loading="lazy"';
  const code = `<iframe src="${source}" title="${t.product}" ${look}></iframe>`;

  openDialog(
    t.pictureOrEmbed,
    h('img', { class: 'shared-picture', src: `${name}.png${query}`, alt: words.picture }),
    h(
      'div',
      { class: 'row wrap', role: 'group', 'aria-label': words.download },
      download('png'),
      hasMoves && download('gif'),
      download('svg'),
    ),
    copyField(words.link, `${site}/${page}`),
    h('h3', '', words.embed),
    copyField(words.code, code, words.copyCode),
    site.startsWith('http:') && hint(words.needsHttps),
  );
}

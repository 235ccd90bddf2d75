/** The sheet of cards to print and cut out. `?pupil=ID` gives one. */
import { asPlayer } from '../net/identity.js';
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button, hint } from '../ui/parts.js';
import { words } from './teacher-text.js';

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export async function cardsPart({ query, signal }, { id, name: title, reachable }) {
  const { cards } = await asPlayer('GET', `classes/${id}/cards`, { signal });
  const wanted = cards.filter((card) => card.id === (query.get('pupil') ?? card.id));
  const sheet = wanted.map(({ name, key, qr_svg: qr }) =>
    h(
      'li',
      '',
      h('img', {
        src: `data:image/svg+xml,${encodeURIComponent(qr)}`,
        alt: t.qrCode,
        width: 110,
        height: 110,
      }),
      h(
        'div',
        '',
        h('h2', '', h('bdi', '', name)),
        h('p', '', h('bdi', '', title), ` · ${t.product}`),
        h('p', '', words.onCard),
      ),
      h('p', { class: 'code card-key', translate: 'no' }, key),
    ),
  );
  return [
    !reachable && h('p', 'warning', words.unreachable),
    h(
      'div',
      'spread',
      hint(words.cardsHint),
      button(words.print, () => print(), { kind: 'primary' }),
    ),
    h('ul', { class: 'card-sheet', 'aria-label': words.cards }, sheet),
  ];
}

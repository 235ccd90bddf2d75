/** A board with the coach's sentence above it, so that a phone shows the two together. */
import { boardLayout, statusLine } from '../board/layout.js';
import { me } from '../net/identity.js';
import { fill, h } from '../ui/dom.js';
import { announce, attempt } from '../ui/notices.js';
import { disc } from '../ui/parts.js';

/** @import { Child } from '../ui/dom.js' */

/**
 * @param {import('../board/board.js').Board} board
 * @param {string} kind A class for the screen.
 */
export function coachLayout(board, kind) {
  const layout = boardLayout(board);
  const box = h('div', 'saying');
  layout.element.classList.add('coach', kind);
  layout.seats.append(box);
  const offerToClass = () =>
    me?.teaches &&
    attempt(async () => layout.actions.after((await import('../classes/ask.js')).classButton(board)));
  if (me) offerToClass();
  else addEventListener('mechange', offerToClass, { once: true });
  let said = '';
  return {
    ...layout,
    /**
     * Shows a headline and a sentence, and tells a screen reader when they change.
     * @param {{ seat?: Wire.Seat | null, title: string, tone?: string, text: string, link?: Child, unseen?: string, spoken?: string | null }} saying
     *   `unseen` adds what only the board shows, and `spoken` is said in place of the sentence. If it is null,
     *   nothing is said.
     */
    say({ seat, title, tone = '', text, link, unseen = '', spoken = text }) {
      fill(layout.status, seat && disc(seat), statusLine(title, tone));
      fill(box, h('p', '', text, link && [' ', link]));
      box.dataset.tone = tone;
      const all = `${title.replace(/[^.!?…]$/, '$&.')} ${spoken} ${unseen}`.trim();
      if (spoken !== null && all !== said) announce(all);
      said = all;
    },
  };
}

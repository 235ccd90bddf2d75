import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { announce } from '../ui/notices.js';

/** An offer or a countdown, the coach's sentence, and each side's discs, name and clock. */
const SITUATION = '.prompt p, .saying, .seats .plate :is(.unseen, .name, .clock)';

/** @param {Element[]} parts */
const sentences = (parts) =>
  parts.map((part) => part.textContent?.trim().replace(/[^.:!?…]$/, '$&.')).join(' ');

/**
 * The regions of a screen with a board. Those around the board have fixed heights, so that it never moves.
 * @param {import('./board.js').Board} board
 */
export function boardLayout(board) {
  const top = h('div', 'top');
  const prompt = h('div', 'prompts');
  const seats = h('div', 'seats');
  const status = h('p', 'status');
  const cover = h('div', 'cover');
  const actions = h('div', 'actions');
  const cards = h('div', 'cards');
  const legend = h('p', { class: 'legend', 'aria-hidden': true });
  const stage = h('div', 'stage', board.element, cover);
  const element = h(
    'div',
    'table',
    top,
    prompt,
    seats,
    status,
    stage,
    h('div', 'side', actions, cards, legend),
  );
  // On the board a screen reader's own reading keys are off, so these two read in their place.
  board.element.querySelector('.columns')?.setAttribute('aria-label', `${t.columns}. ${t.readingKeys}`);
  board.element.addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
    const letter = ctrlKey || metaKey || altKey ? '' : key.toLowerCase();
    if (letter === 't') announce(board.readRows());
    if (letter === 'i') announce(sentences([status, ...element.querySelectorAll(SITUATION)]));
  });
  return { element, top, prompt, seats, status, cover, actions, cards, legend };
}

/**
 * A status line in which a long name is cut short, and the words around it never are.
 * @param {string} text
 * @param {string} kind
 */
export const statusLine = (text, kind = '') =>
  h(
    'span',
    `line ${kind}`,
    text.split(/(\u2068.*\u2069)/u).map((part, index) => (index % 2 ? h('bdi', '', part) : part)),
  );

/**
 * A question with its buttons, for the layout's `prompt` region. There it takes no other control's place.
 * @param {string} text
 * @param {import('../ui/dom.js').Child[]} answers
 */
export const prompt = (text, ...answers) => h('div', 'prompt', h('p', '', statusLine(text)), answers);

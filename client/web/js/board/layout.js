import { h } from '../ui/dom.js';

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
  const legend = h('p', 'legend');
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

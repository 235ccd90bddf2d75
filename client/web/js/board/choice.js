/** Choosing among the three boards, and saying which one a game is on. */
import { known } from '../text/index.js';
import { h } from '../ui/dom.js';
import { choice } from '../ui/forms.js';
import { hint } from '../ui/parts.js';
import { nameOf } from './cells.js';
import { words } from './text.js';

/** @param {string} name */
export const measures = (name) => name.replace('x', ' × ');

/**
 * A board's label, such as "Big 8 × 7". It is empty for the classic board.
 * @param {Wire.Board | string | null} [board] Its size or its name.
 */
export function boardLabel(board) {
  const name = typeof board === 'string' ? board : nameOf(board ?? undefined);
  return name === '7x6' ? '' : `${known(words.names, name) ?? words.board} ${measures(name)}`;
}

/** @param {string} chosen A board's name. @param {(name: string) => void} changed */
export function boardChoice(chosen, changed) {
  const about = hint();
  /** @param {string} name */
  const describe = (name) => {
    about.textContent = known(words.about, name) ?? '';
    about.hidden = !about.textContent;
  };
  /** @type {[string, string, string][]} */
  const options = Object.entries(words.names).map(([name, label]) => [name, label, measures(name)]);
  const radios = choice('board', words.board, options, chosen, (name) => {
    describe(name);
    changed(name);
  });
  describe(chosen);
  return h('div', 'stack', radios, about);
}

/** What a place's screen opens with: the thing itself, such as the game that waits, beside one thing to do. */
import { h } from './dom.js';

/** @import { Child } from './dom.js' */

/**
 * The picture sets its height, so one lead can replace another and move nothing.
 * @param {{ picture: Child, label?: Child, title: Child, detail?: Child }} content
 * @param {Child[]} actions
 */
export const lead = ({ picture, label, title, detail }, ...actions) =>
  h(
    'section',
    'lead',
    h('div', 'picture', picture),
    h(
      'div',
      'about',
      label && h('p', 'label', label),
      h('h2', '', title),
      detail && h('p', 'hint', detail),
      h('div', 'row', actions),
    ),
  );

/** A game just begun, for a lead that has no position of its own. */
export const OPENING = /** @type {const} */ ({ moves: '4435532', starter: 1 });

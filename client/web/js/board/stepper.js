/** Stepping through a game's moves, by buttons and by keys. */
import { t } from '../text/index.js';
import { button } from '../ui/parts.js';

/** @typedef {{ ply: number, length: number, seek: (ply: number) => void }} Steps */

/** @param {Steps} steps @param {string} lastLabel */
export const stepButtons = ({ ply, length, seek }, lastLabel = t.steps.last) =>
  /** @type {const} */ ([
    ['first', t.steps.first, 0],
    ['previous', t.steps.previous, Math.max(0, ply - 1)],
    ['next', t.steps.next, Math.min(length, ply + 1)],
    ['last', lastLabel, length],
  ]).map(([icon, label, target]) =>
    button(label, () => seek(target), { icon, iconOnly: true, off: target === ply, key: `step-${icon}` }),
  );

/**
 * @param {Steps} steps
 * @param {import('./keys.js').Command} command
 * @returns {boolean} Whether the key was one for stepping.
 */
export function stepByKey({ ply, length, seek }, command) {
  const target = { first: 0, left: ply - 1, right: ply + 1, last: length }[String(command)];
  if (target !== undefined) seek(Math.min(length, Math.max(0, target)));
  return target !== undefined;
}

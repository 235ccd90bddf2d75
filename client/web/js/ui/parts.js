/** The small components that every screen is made of. */
import { h } from './dom.js';
import { icon } from './icons.js';

/** @import { Child } from './dom.js' */
/** @import { IconName } from './icons.js' */

/**
 * A button, or a link that looks like one when `action` is a path.
 * @param {string} label
 * @param {string | (() => unknown)} action
 * @param {{ kind?: 'primary' | 'danger' | 'quiet', icon?: IconName, iconOnly?: boolean, off?: boolean, key?: string }} look
 *   `off` leaves it focusable, unlike `disabled`. `key` names it across redraws.
 */
export function button(label, action, { kind, icon: name, iconOnly, off, key } = {}) {
  const props = {
    class: ['button', kind, iconOnly && 'square'].filter(Boolean).join(' '),
    'aria-label': iconOnly ? label : null,
    title: iconOnly ? label : null,
    'aria-disabled': off || null,
    'data-key': key,
  };
  const content = [name && icon(name), !iconOnly && h('span', '', label)];
  return typeof action === 'string'
    ? h('a', { ...props, href: action }, content)
    : h('button', { ...props, type: 'button', onclick: () => off || action() }, content);
}

/** @param {Wire.Seat} seat */
export const disc = (seat) => h('span', `disc seat${seat}`);

/** @param {string} text */
export const heading = (text) => h('h1', { tabindex: -1 }, text);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h('section', 'card', h('h2', '', title), children);

/** @param {Child[]} children */
export const row = (...children) => h('div', 'row', children);

/** @param {Child[]} children */
export const hint = (...children) => h('p', 'hint', children);

/** @param {string} text @param {IconName} [name] @param {string} kind */
export const chip = (text, name, kind = '') => h('span', `chip ${kind}`, name && icon(name), text);

/**
 * Links between sibling pages.
 * @param {string} label
 * @param {{ label: string, href: string, current: boolean }[]} links
 */
export const tabs = (label, links) =>
  h(
    'nav',
    { class: 'tabs', 'aria-label': label },
    links.map((link) =>
      h('a', { href: link.href, 'aria-current': link.current ? 'page' : null }, link.label),
    ),
  );

/** The decoration of an empty screen: three discs and an empty hole. */
export const emblem = () => h('div', 'emblem', disc(1), disc(2), disc(1), h('span', 'disc none'));

/**
 * An empty state: a title, a sentence and what to do next.
 * @param {HTMLElement} title
 * @param {string} text
 * @param {Child[]} actions
 */
export const blank = (title, text, ...actions) =>
  h('div', 'blank', emblem(), title, hint(text), row(actions));

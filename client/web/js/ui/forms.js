import { me, updateProfile } from '../net/identity.js';
import { explain, t } from '../text/index.js';
import { h } from './dom.js';
import { announce } from './notices.js';
import { row } from './parts.js';

/** @import { Child } from './dom.js' */

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h('label', 'field', h('span', '', label), control);

/** @param {Record<string, unknown>} props */
export const textInput = (props) =>
  h('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', ...props });

export const codeInput = () =>
  textInput({ class: 'code', required: true, autocapitalize: 'characters', placeholder: 'ABCD 2345' });

/** @type {WeakMap<Element, () => void>} How each control that shows something stored catches up with it. */
const updates = new WeakMap();

for (const event of ['prefchange', 'mechange'])
  addEventListener(event, () =>
    document.querySelectorAll('input').forEach((input) => updates.get(input)?.()),
  );

/** A name that is typed and not yet saved. It survives a redraw of its screen. */
let draft = { name: '', address: '' };

export function nameInput() {
  const input = textInput({ dir: 'auto', autocomplete: 'nickname', required: true, 'data-key': 'name' });
  const update = () => (input.value = draft.address === location.href ? draft.name : (me?.name ?? ''));
  input.addEventListener('input', () => (draft = { name: input.value, address: location.href }));
  updates.set(input, update);
  update();
  return input;
}

addEventListener('routechange', () => draft.address === location.href || (draft.address = ''));

/**
 * Saves what a `nameInput` shows. It always asks the server, since another device may have changed the name.
 * @param {HTMLInputElement} input
 */
export async function saveName(input) {
  const name = input.value;
  await updateProfile({ name: name.trim() });
  if (input.value !== name) return;
  draft.address = '';
  updates.get(input)?.();
}

/** @param {string} label @param {string} kind */
export const submit = (label, kind = 'primary') => h('button', `button ${kind}`, label);

/**
 * A form that runs `action`, one at a time, and keeps its failure on screen beside what was typed.
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function form(action, ...children) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const element = h('form', 'stack', children, problem);
  let running = false;
  element.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    problem.textContent = '';
    try {
      await action();
    } catch (error) {
      problem.textContent = explain(error);
    }
    running = false;
  });
  return element;
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {boolean | (() => boolean)} on A function keeps it in step with a preference or the profile.
 * @param {(on: boolean, input: HTMLInputElement) => void} [changed]
 */
export function toggle(label, detail, on, changed) {
  const input = h('input', {
    type: 'checkbox',
    role: 'switch',
    checked: typeof on === 'function' ? on() : on,
  });
  if (typeof on === 'function') updates.set(input, () => (input.checked = on()));
  input.addEventListener('change', () => changed?.(input.checked, input));
  return h('label', 'toggle', h('span', '', label, h('small', '', detail)), input);
}

/**
 * A choice of one among a few options, as radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: string, detail?: string][]} options
 * @param {string | (() => string)} chosen A function keeps it in step with a preference.
 * @param {(value: string) => void} changed
 */
export function choice(name, legend, options, chosen, changed) {
  const labels = options.map(([value, label, detail]) => {
    const input = h('input', {
      type: 'radio',
      name,
      value,
      checked: value === (typeof chosen === 'function' ? chosen() : chosen),
      'data-key': `${name}-${value}`,
      onchange: () => changed(value),
    });
    if (typeof chosen === 'function') updates.set(input, () => (input.checked = value === chosen()));
    return h('label', '', input, h('span', '', label, detail && h('small', '', detail)));
  });
  return h('fieldset', { class: 'choice', 'data-name': name }, h('legend', '', legend), h('div', '', labels));
}

/**
 * Text with a button that copies it. Plain http has no clipboard API, so there the text is
 * selected and copied the old way; if that fails too it stays selected.
 * @param {string} label
 * @param {string} text
 * @param {string} action The button's words.
 */
export function copyField(label, text, action = t.copyLink) {
  const input = textInput({ readonly: true, value: text, 'aria-label': label, dir: 'ltr' });
  input.addEventListener('focus', () => input.select());
  const words = h('span', 'copy-words', action);
  const copy = async () => {
    let copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (!copied) {
      input.focus();
      input.setSelectionRange(0, text.length);
      copied = document.execCommand('copy');
    }
    words.textContent = copied ? t.copied : t.selected;
    announce(words.textContent);
    setTimeout(() => (words.textContent = action), 2500);
  };
  return row(input, h('button', { type: 'button', class: 'button fixed', onclick: copy }, words));
}

/**
 * A code in two halves, to read aloud.
 * @param {string} code
 */
export const spokenCode = (code) =>
  h('p', 'code big', h('span', 'unseen', `${t.code}: `), `${code.slice(0, 4)} ${code.slice(4)}`);

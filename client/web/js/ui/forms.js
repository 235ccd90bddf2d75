import { me, updateProfile } from '../net/identity.js';
import { explain, t } from '../text/index.js';
import { h } from './dom.js';
import { row } from './parts.js';

/** @import { Child } from './dom.js' */

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h('label', 'field', h('span', '', label), control);

/** @param {Record<string, unknown>} props */
export const textInput = (props) =>
  h('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', ...props });

export const codeInput = () =>
  textInput({ class: 'code', required: true, autocapitalize: 'characters', placeholder: 'ABCD 2345' });

export const nameInput = () =>
  textInput({ value: me?.name, dir: 'auto', autocomplete: 'nickname', required: true, 'data-key': 'name' });

/**
 * Saves what was typed in a `nameInput`, if it is new.
 * @param {HTMLInputElement} input
 */
export async function saveName(input) {
  if (input.value.trim() !== me?.name) await updateProfile({ name: input.value.trim() });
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

/** @param {string} label @param {string} detail @param {boolean} on @param {(on: boolean, input: HTMLInputElement) => void} [changed] */
export function toggle(label, detail, on, changed) {
  const input = h('input', { type: 'checkbox', role: 'switch', checked: on });
  input.addEventListener('change', () => changed?.(input.checked, input));
  return h('label', 'toggle', h('span', '', label, h('small', '', detail)), input);
}

/**
 * One of a few, as radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: string, detail?: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} changed
 */
export const choice = (name, legend, options, chosen, changed) =>
  h(
    'fieldset',
    'choice',
    h('legend', '', legend),
    h(
      'div',
      '',
      options.map(([value, label, detail]) =>
        h(
          'label',
          '',
          h('input', {
            type: 'radio',
            name,
            value,
            checked: value === chosen,
            'data-key': `${name}-${value}`,
            onchange: () => changed(value),
          }),
          h('span', '', label, detail && h('small', '', detail)),
        ),
      ),
    ),
  );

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
  const words = h('span', { 'aria-live': 'polite' }, action);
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

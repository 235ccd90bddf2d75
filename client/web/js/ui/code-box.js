/** The one box that takes any code or link. */
import { addressOf } from '../codes.js';
import { go } from '../navigation.js';
import { t } from '../text/index.js';
import { fill, h } from './dom.js';
import { codeInput, field, form, submit } from './forms.js';
import { row } from './parts.js';

export function codeBox() {
  const input = codeInput();
  const enter = async () => {
    const address = await addressOf(input.value);
    if (input.isConnected) await go(address);
  };
  const entry = form(enter, row(field(t.anyCode, input), submit(t.enter, 'fixed')));
  return h('section', 'card code-box', h('h2', '', t.haveCode), entry);
}

/** @param {{ root: HTMLElement }} slot */
export const mount = ({ root }) => fill(root, codeBox());

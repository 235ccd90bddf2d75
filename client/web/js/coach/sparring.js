/** The board against the sparring rival, with its settings. */
import { render } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { Table } from '../room/table.js';
import { playTabs } from '../room/tabs.js';
import { fill, h } from '../ui/dom.js';
import { choice } from '../ui/forms.js';
import { attempt, setTitle } from '../ui/notices.js';
import { card, heading, hint } from '../ui/parts.js';
import { words } from './sparring-text.js';

const STRENGTHS = Array.from({ length: 10 }, (_, index) => String(index + 1));

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const stored = kept('sparring');
  const settings = {
    strength: STRENGTHS.includes(stored?.strength) ? String(stored.strength) : '',
    first: Object.hasOwn(words.firsts, stored?.first) ? String(stored.first) : 'me',
  };
  const open = () =>
    openRoom({ mode: 'sparring', strength: Number(settings.strength) || null, first: settings.first });
  // One after another, so that the last choice is the one that stays.
  let saving = Promise.resolve();
  /** @param {'strength' | 'first'} name */
  const change = (name) => (/** @type {string} */ value) => {
    settings[name] = value;
    keep('sparring', settings);
    saving = saving.then(async () => void (await attempt(open)));
  };

  const table = new Table({ signal, gone: () => render(false), describe: () => words.title });
  /** @type {[string, string][]} */
  const strengths = STRENGTHS.map((strength) => [strength, strength]);
  // At once, so that the board keeps its size when the aids arrive.
  table.layout.element.classList.add('aided');
  table.layout.top.append(h('div', 'unseen', heading(words.title)), playTabs('sparring'));
  table.layout.cards.append(
    card(
      words.title,
      hint(words.about),
      choice(
        'strength',
        words.strength,
        [['', words.adapts], ...strengths],
        settings.strength,
        change('strength'),
      ),
      hint(words.adaptsText),
      choice('first', words.first, Object.entries(words.firsts), settings.first, change('first')),
      hint(words.nextGame),
    ),
  );
  setTitle(words.title);
  fill(root, table.layout.element);
  table.connect((await open()).code);
}

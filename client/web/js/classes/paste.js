/** Adding pupils: a pasted list, then what the server understood of it, to correct and confirm. */
import { render } from '../navigation.js';
import { Refusal, refusedWith } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { isolated, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form, submit, textInput } from '../ui/forms.js';
import { toast } from '../ui/notices.js';
import { button, card, chip, hint, row } from '../ui/parts.js';
import { words } from './teacher-text.js';

/** How many names of each reading are shown to choose by. */
const SAMPLE = 3;

/** @param {import('../navigation.js').Page} page @param {string} id */
export function addingCard({ memory }, id) {
  const text = h('textarea', {
    rows: 6,
    required: true,
    dir: 'auto',
    spellcheck: 'false',
    'data-key': 'list',
  });
  text.value = memory.list ?? '';
  const [fault, preview] = [h('p', { class: 'problem', role: 'alert' }), h('div', 'stack')];
  text.addEventListener('input', () => {
    memory.list = text.value;
    fill(preview);
  });

  /** @param {Wire.ListReading} reading */
  function confirming({ pupils, skipped }) {
    const inputs = pupils.map(({ name, line }) =>
      textInput({ value: name, dir: 'auto', 'aria-label': line }),
    );
    const lines = pupils.map(({ line, shortened, numbered }, index) =>
      h(
        'li',
        '',
        inputs[index],
        shortened && chip(`${words.shortened}: ${isolated(line)}`),
        numbered && chip(words.numbered, undefined, 'gold'),
      ),
    );
    async function add() {
      const names = inputs.map(({ value }) => value.trim()).filter(Boolean);
      const added = await asPlayer('POST', `classes/${id}/pupils`, { body: { names } });
      memory.list = '';
      await render(false);
      toast(words.added(added.pupils.length));
    }
    return form(
      add,
      h('h3', { tabindex: -1 }, words.pupilCount(pupils.length)),
      hint(words.editHint),
      h('ol', 'listed', lines),
      skipped.length > 0 && h('p', 'warning', words.skipped(skipped.map(isolated).join(' · '))),
      row(
        button(t.cancel, () => fill(preview)),
        submit(words.addThese),
      ),
    );
  }

  /** @param {Wire.ListReading[]} readings */
  function choosing(readings) {
    const chosen = h('div', 'stack');
    /** @type {[string, string, string][]} */
    const options = readings.map(({ pupils }, index) => [
      String(index),
      pupils
        .slice(0, SAMPLE)
        .map(({ name }) => isolated(name))
        .join(' · '),
      words.pupilCount(pupils.length),
    ]);
    return [
      choice('reading', words.whichReading, options, '', (index) =>
        fill(chosen, confirming(readings[Number(index)])),
      ),
      chosen,
    ];
  }

  async function check() {
    fault.textContent = '';
    try {
      const { readings } = await asPlayer('POST', `classes/${id}/pupils/preview`, {
        body: { text: text.value },
      });
      fill(preview, readings.length > 1 ? choosing(readings) : confirming(readings[0]));
      /** @type {HTMLElement} */ (preview.querySelector('h3, input')).focus();
    } catch (error) {
      const line = refusedWith(error, 'bad_list') && error instanceof Refusal && error.failure.unreadable;
      if (!line) throw error;
      fault.textContent = (line.cause === 'garbled' ? words.garbled : words.badLine)(isolated(line.found));
    }
  }

  return card(
    words.addPupils,
    form(check, hint(words.pasteHint), field(words.names, text), submit(words.preview, ''), fault),
    preview,
  );
}

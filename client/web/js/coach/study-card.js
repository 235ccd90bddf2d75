/** The analysis board's title and comments, and saving them as a study. */
import { render } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, redraw } from '../ui/dom.js';
import { copyField, field, form, textInput } from '../ui/forms.js';
import { button, card, hint } from '../ui/parts.js';
import { contentOf, forgetDrafts } from './drafts.js';
import { studyText, tidy } from './study-format.js';
import { words } from './study-text.js';

/** @import { Draft } from './drafts.js' */

/** @param {Draft} draft */
function showAsText(draft) {
  const area = h('textarea', { readonly: true, rows: 10, 'aria-label': words.study }, studyText(draft));
  openDialog(words.asText, hint(words.asTextHint), area);
  area.focus();
  area.select();
}

/** @param {string} id */
async function discard(id) {
  if (!(await confirmed({ title: words.discard, text: words.discardText, yes: words.discard }))) return;
  forgetDrafts(id);
  await render(false);
}

/** @param {Draft} draft @param {boolean} asCopy */
async function save(draft, asCopy) {
  const { title, starter, lines, comments, study, board = '' } = draft;
  const [body, content] = [{ title, starter, lines, comments, board, revision: 0 }, contentOf(draft)];
  const saved = await (study && !asCopy
    ? asPlayer('PUT', `studies/${study.id}`, { body: { ...body, revision: study.revision } })
    : asPlayer('POST', 'studies', { body }));
  draft.study = { id: saved.id, revision: saved.content.revision, yours: true, content };
}

/**
 * @param {string} home The server's address, with no slash at its end.
 * @param {() => void} changed Called after the draft has been edited or saved.
 */
export function studyCard(home, changed) {
  /** @type {{ draft: Draft, moves: string }} */
  let shown;
  let asCopy = false;
  const title = textInput({ dir: 'auto', required: true, maxlength: 80 });
  const comment = h('textarea', { dir: 'auto', class: 'comment', maxlength: 500 });
  const [buttons, status, link] = [h('div', 'row wrap'), hint(), h('div', 'stack')];
  status.setAttribute('role', 'status');
  title.addEventListener('input', () => {
    shown.draft.title = tidy(title.value);
    changed();
  });
  comment.addEventListener('input', () => {
    const { draft, moves } = shown;
    draft.comments[moves] = tidy(comment.value);
    if (!draft.comments[moves]) delete draft.comments[moves];
    changed();
  });
  /** @param {string} label @param {boolean} copy */
  const saveButton = (label, copy) =>
    h('button', { class: 'button', 'data-key': `save-${copy}`, onclick: () => (asCopy = copy) }, label);
  const submitted = () => save(shown.draft, asCopy).then(changed);
  const fields = [field(words.comment, comment), field(words.title, title)];

  return {
    element: card(words.study, form(submitted, fields, buttons), status, link),
    /** @param {Draft} draft @param {string} moves The position on the board. */
    draw(draft, moves) {
      const { study } = draft;
      const unsaved = study && study.content !== contentOf(draft);
      shown = { draft, moves };
      // What is being typed is left alone, with its trailing space and its cursor.
      if (tidy(title.value) !== draft.title) title.value = draft.title;
      if (tidy(comment.value) !== (draft.comments[moves] ?? '')) comment.value = draft.comments[moves] ?? '';
      const note = unsaved ? words.unsaved : (study?.yours && words.saved) || words.limits;
      redraw(status, note, () => note);
      redraw(buttons, [study?.id, study?.yours, unsaved], () => [
        (!study || study.yours) && saveButton(words.save, false),
        study && saveButton(words.saveCopy, true),
        button(words.asText, () => showAsText(shown.draft), { key: 'text' }),
        unsaved && button(words.discard, () => discard(study.id), { key: 'discard' }),
      ]);
      redraw(link, [study?.id], () => study && copyField(words.link, `${home}/studies/${study.id}`));
    },
  };
}

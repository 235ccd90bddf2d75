/** `studies` lists one's own, and `studies/ID` opens one on the analysis board. */
import { render } from '../navigation.js';
import { api } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { isolated, language } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { attempt, setTitle } from '../ui/notices.js';
import { blank, button, heading, hint, row } from '../ui/parts.js';
import { draftOf, forgetDrafts } from './drafts.js';
import { words } from './study-text.js';

/** @param {Wire.StudyTitle} study */
function studyRow({ id, title, saved_ms: saved }) {
  const label = words.removeTitled(isolated(title));
  const remove = async () => {
    if (!(await confirmed({ title: label, text: words.removeText, yes: words.remove }))) return;
    await asPlayer('DELETE', `studies/${id}`);
    forgetDrafts(id);
    await render(false);
  };
  const date = new Date(saved).toLocaleDateString(language, { dateStyle: 'medium' });
  return row(
    h('a', { class: 'button moment', href: `studies/${id}` }, isolated(title), h('small', '', date)),
    h('button', { class: 'button fixed', 'aria-label': label, onclick: () => attempt(remove) }, words.remove),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { root, param, signal } = page;
  if (param) {
    const [study, { showDraft }] = await Promise.all([
      api('GET', `studies/${param}`, { signal }),
      import('./analysis.js'),
    ]);
    return showDraft(page, draftOf(study));
  }
  const { studies } = await asPlayer('GET', 'me/studies', { signal });
  const create = button(words.create, 'analysis', { kind: 'primary' });
  const content = studies.length
    ? [hint(words.about), h('div', 'stack', studies.map(studyRow)), create]
    : blank(h('h2', '', words.none), words.about, create);
  setTitle(words.studies);
  return fill(root, h('div', 'page', heading(words.studies), content));
}

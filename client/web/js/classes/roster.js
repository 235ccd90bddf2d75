/** A class's pupils, what can be done for each, and the class's own settings. */
import { keySheet } from '../keys/sheet.js';
import { go, render } from '../navigation.js';
import { asPlayer, me } from '../net/identity.js';
import { isolated, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { copyField, field, form, submit, textInput, toggle } from '../ui/forms.js';
import { attempt } from '../ui/notices.js';
import { button, card, hint, row } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';
import { addingCard } from './paste.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

/**
 * A button that asks first, and shows why if it then fails.
 * @param {string} label
 * @param {Parameters<typeof confirmed>[0]} question
 * @param {() => Promise<unknown>} action
 * @param {'danger'} [kind]
 */
const askingButton = (label, question, action, kind) =>
  button(label, () => attempt(async () => (await confirmed(question)) && action()), { kind });

/** @param {Wire.Class} group @param {Wire.Pupil} pupil */
function openPupil(group, pupil) {
  const path = /** @type {const} */ (`classes/${group.id}/pupils/${pupil.id}`);
  const [who, cardPage] = [isolated(pupil.name), `classes/${group.id}/cards?pupil=${pupil.id}`];
  const name = textInput({ value: pupil.name, dir: 'auto', required: true });
  const rename = () => asPlayer('PATCH', path, { body: { name: name.value } }).then(() => render(false));
  const replace = () => asPlayer('POST', `${path}/card`).then(() => go(cardPage));
  const remove = () => asPlayer('DELETE', path).then(() => render(false));
  async function release() {
    await loadStyle('keys');
    const issued = await asPlayer('POST', `${path}/release`);
    await render(false);
    openDialog(
      who,
      keySheet(issued, pupil.name),
      h('p', 'warning', words.keyOnce),
      button(words.print, () => print()),
    );
  }
  openDialog(
    who,
    h('p', { class: 'code card-key centred', translate: 'no' }, pupil.key),
    h(
      'div',
      'row wrap',
      button(words.printCard, cardPage),
      askingButton(words.replace, words.replaceQuestion(who), replace),
    ),
    form(rename, row(field(pupilWords.name, name), submit(words.rename, 'fixed'))),
    h(
      'div',
      'row wrap',
      askingButton(words.release, words.releaseQuestion(who), release),
      askingButton(words.remove, words.removeQuestion(who), remove, 'danger'),
    ),
  );
}

/** @param {Wire.Class} group */
function settingsCard({ id, name: title, fenced, teachers }) {
  const name = textInput({
    value: title,
    dir: 'auto',
    required: true,
    maxlength: 60,
    'data-key': 'class-name',
  });
  const rename = () =>
    asPlayer('PATCH', `classes/${id}`, { body: { name: name.value } }).then(() => render(false));
  const fence = toggle(words.fence, words.fenceHint, fenced, async (on, input) => {
    await attempt(
      async () => ({ fenced } = await asPlayer('PATCH', `classes/${id}`, { body: { fenced: on } })),
    );
    input.checked = fenced;
  });
  async function invite() {
    const { url } = await asPlayer('POST', `classes/${id}/invitation`);
    openDialog(words.invite, hint(words.inviteHint), copyField(words.invite, url));
  }
  /** @param {Wire.Classmate} teacher */
  function teacherLine(teacher) {
    const remove = async () => {
      await asPlayer('DELETE', `classes/${id}/teachers/${teacher.id}`);
      await (teacher.id === me?.id ? go('classes') : render(false));
    };
    const question = words.removeTeacherQuestion(isolated(teacher.name));
    return h(
      'div',
      'spread',
      h('bdi', '', teacher.name),
      askingButton(words.removeTeacher, question, remove),
    );
  }
  const erase = () => asPlayer('DELETE', `classes/${id}`).then(() => go('classes'));
  return card(
    words.settings,
    form(rename, row(field(words.className, name), submit(t.save, 'fixed'))),
    fence,
    teachers.length > 1 && [h('h3', '', words.teachers), teachers.map(teacherLine)],
    h(
      'div',
      'row wrap',
      button(words.invite, () => attempt(invite)),
      askingButton(words.deleteClass, words.deleteQuestion(isolated(title)), erase, 'danger'),
    ),
  );
}

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export function rosterPart(page, group) {
  const { id, pupils } = group;
  const names = pupils.map((pupil) =>
    button(isolated(pupil.name), () => openPupil(group, pupil), { key: pupil.id }),
  );
  const keyFirst = card(
    words.addPupils,
    hint(words.keyFirst),
    button(words.saveKey, `key/mine?then=classes/${id}`, { kind: 'primary' }),
  );
  return [
    pupils.length > 0 &&
      card(
        words.pupilCount(pupils.length),
        h('div', 'tasks', names),
        button(words.printCards, `classes/${id}/cards`, { kind: 'primary' }),
      ),
    me?.key.saved ? addingCard(page, id) : keyFirst,
    settingsCard(group),
  ];
}

/** A teacher's classes on the page of their own data, which a ban leaves open. */
import { render } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { isolated, language } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { attempt } from '../ui/notices.js';
import { button, card, hint } from '../ui/parts.js';
import { words } from './teacher-text.js';

/** What becomes of them if the teacher deletes their own data. */
export async function fateOfClasses() {
  const { classes } = await asPlayer('GET', 'me/classes');
  /** @param {(names: string) => string} sentence @param {Wire.ClassSummary[]} some */
  const about = (sentence, some) =>
    some.length ? sentence(new Intl.ListFormat(language).format(some.map(({ name }) => isolated(name)))) : '';
  const [alone, shared] = [
    classes.filter(({ teachers }) => teachers === 1),
    classes.filter(({ teachers }) => teachers > 1),
  ];
  return `${about(words.goWithYou, alone)} ${about(words.stayWithOthers, shared)}`.trim();
}

/** A banned teacher cannot open a class, but may delete one that no other teacher looks after. */
export async function classesToDelete() {
  const { classes } = await asPlayer('GET', 'me/classes');
  /** @param {Wire.ClassSummary} group */
  function line({ id, name, teachers }) {
    const erase = async () => {
      if (!(await confirmed({ ...words.deleteQuestion(isolated(name)), text: words.pupilsGo }))) return;
      await asPlayer('DELETE', `classes/${id}`);
      await render(false);
    };
    if (teachers > 1) return hint(words.hasOtherTeachers(isolated(name)));
    const control = button(words.deleteClass, () => attempt(erase), { kind: 'danger' });
    control.setAttribute('aria-label', `${words.deleteClass}: ${isolated(name)}`);
    return h('div', 'spread', h('h3', '', isolated(name)), control);
  }
  return classes.length > 0 && card(words.classes, classes.map(line));
}

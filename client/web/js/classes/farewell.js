/** What becomes of a teacher's classes if they delete their own data. */
import { asPlayer } from '../net/identity.js';
import { isolated, language } from '../text/index.js';
import { words } from './teacher-text.js';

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

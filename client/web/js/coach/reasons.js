/** A reason as a sentence, with its link to the help. */
import { known, language } from '../text/index.js';
import { h } from '../ui/dom.js';
import { words } from './text.js';

/** The part of the help that each mistake is about. */
const TOPICS = {
  missed_four: 'tips',
  missed_block: 'tips',
  opened_door: 'poison',
  allowed_double_threat: 'tips',
  allowed_stacked_threats: 'stacking',
  allowed_zugzwang: 'parity',
  missed_double_threat: 'tips',
  missed_stacked_threats: 'stacking',
  missed_zugzwang: 'counting',
};

/**
 * Whether a mistake is about a win of the mover's own, and not the rival's.
 * @param {string} kind
 */
export const isMissedWin = (kind) => kind.startsWith('missed_') && kind !== 'missed_block';

/** @param {string} kind */
export const mistakeName = (kind) => known(words.mistakes, kind) ?? words.mistakes.deep;

/**
 * @param {number[][]} threats
 * @param {number} better
 * @param {number} discs
 * @returns {import('./text.js').Facts}
 */
export function factsOf(threats, better, discs) {
  const [column, row] = threats[0] ?? [];
  const columns = new Intl.ListFormat(language).format(threats.map(([each]) => String(each)));
  return { column, row, columns, better, discs };
}

/** @param {Wire.MoveReason} reason */
export const reasonSentence = ({ kind, threats, better, discs }) =>
  (known(words.reasons, kind) ?? words.reasons.deep)(factsOf(threats, Number(better[0]), discs));

/** @param {string} kind */
export function helpLink(kind) {
  const topic = known(TOPICS, kind);
  const label = words.helpOn(mistakeName(kind));
  return topic && h('a', { href: `help/${topic}`, 'aria-label': label, 'data-key': 'help' }, words.help);
}

/** @param {number[][]} cells */
export const cellList = (cells) => cells.map(([column, row]) => words.cell(column, row)).join('; ');

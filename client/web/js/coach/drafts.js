/** The latest analysis boards, kept on the device so that a reload, Back or another screen loses nothing. */
import { keep, kept } from '../prefs.js';

const KEPT = 20;

/**
 * @typedef {object} Draft
 * @property {number} key Tells it from the device's other drafts.
 * @property {string} title
 * @property {Wire.Seat} starter
 * @property {string} [board] Its name. Left out, it is the classic one.
 * @property {string[]} lines
 * @property {Record<string, string>} comments
 * @property {string} line The one that redo follows.
 * @property {{ id: string, revision: number, yours: boolean, content: string } | null} study
 *   The saved study that it shows, with its `contentOf` when it was saved.
 */

/** @returns {Draft[]} */
const all = () => kept('analyses') ?? [];

/** @param {Partial<Draft>} given @returns {Draft} */
export const newDraft = (given) => ({
  key: Math.random(),
  title: '',
  starter: 1,
  lines: [],
  comments: {},
  line: '',
  study: null,
  ...given,
});

/** What would be saved, as text to compare. @param {Pick<Draft, 'title' | 'lines' | 'comments'>} draft */
export const contentOf = ({ title, lines, comments }) =>
  JSON.stringify([title, [...lines].sort(), Object.entries(comments).sort()]);

/** @param {Draft} draft */
export function keepDraft(draft) {
  const others = all().filter(
    ({ key, lines, comments }) => key !== draft.key && (lines.length || comments['']),
  );
  keep('analyses', [draft, ...others].slice(0, KEPT));
}

/** The latest unsaved board that reaches this position. @param {string} moves @param {Wire.Seat} starter @param {string} board */
export const draftWith = (moves, starter, board) =>
  all().find(
    (draft) =>
      !draft.study &&
      draft.starter === starter &&
      (draft.board ?? '7x6') === board &&
      ['', ...draft.lines].some((line) => line.startsWith(moves)),
  );

/** A study, with any changes to it that this device has not saved. @param {Wire.Study} saved */
export function draftOf({ id, yours, content: { title, starter, lines, comments, revision, board } }) {
  const own = { title, starter, board, lines, comments: /** @type {Draft['comments']} */ (comments) };
  const study = { id, revision, yours, content: contentOf(own) };
  const changed = all().find((draft) => draft.study?.id === id && contentOf(draft) !== draft.study.content);
  // Changes to an earlier revision keep that revision's number, so that saving them cannot overwrite a later one.
  return changed?.study ? { ...changed, study: { ...changed.study, yours } } : newDraft({ ...own, study });
}

/** @param {string} id A study's. */
export function forgetDrafts(id) {
  keep(
    'analyses',
    all().filter((draft) => draft.study?.id !== id),
  );
}

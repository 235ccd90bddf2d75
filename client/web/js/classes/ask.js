/** Putting a position before the class: typed in the class's screen, or from any of the coach's boards. */
import { nameOf } from '../board/cells.js';
import '../board/text.js';
import { Refusal } from '../net/api.js';
import { go, route } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { isolated } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { attempt } from '../ui/notices.js';
import { button, card, hint } from '../ui/parts.js';
import { words } from './teacher-text.js';

/** @param {string} classId @param {Wire.NewQuestion} body */
export async function ask(classId, body) {
  await asPlayer('POST', `classes/${classId}/question`, { body });
  await go(`classes/${classId}/screen`);
}

/** @param {unknown} _page @param {Wire.Class} group */
export function askPart(_page, { id }) {
  const position = textInput({ required: true });
  const asking = form(
    () => ask(id, { moves: position.value }),
    field(words.position, position),
    hint(words.positionHint),
    submit(words.ask),
  );
  return card(words.ask, hint(words.askHint), asking);
}

/** @param {import('../board/board.js').Board} board */
export function classButton(board) {
  async function open() {
    // A class's questions and homework are all on the classic board.
    if (nameOf(board.size) !== '7x6') throw new Refusal({ code: 'bad_board' });
    const { moves, starter } = board.position;
    const { classes } = await asPlayer('GET', 'me/classes');
    const { name: screen, param } = route();
    const task =
      screen === 'puzzles' && /^[\da-f]{6,}(-\d+)?$/.test(param) ? `puzzle=${param}` : `moves=${moves}`;
    const choices = classes.map(({ id, name }) => [
      h('h3', '', isolated(name)),
      form(
        () => ask(id, { moves, starter }),
        h(
          'div',
          'row wrap',
          submit(words.ask),
          button(words.setHomework, `classes/${id}/homework/new?${task}`),
        ),
      ),
    ]);
    openDialog(words.withClass, choices);
  }
  return button(words.withClass, () => attempt(open), { icon: 'people' });
}

/** For two people at one screen: their names and board, which this device keeps, and undoing the last disc. */
import { nameOf } from '../board/cells.js';
import { boardChoice } from '../board/choice.js';
import { go, render, route } from '../navigation.js';
import { keep, kept } from '../prefs.js';
import { t } from '../text/index.js';
import { fill, redraw } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { button, card, hint, row } from '../ui/parts.js';
import { words } from './one-screen-text.js';

function namesForm() {
  const inputs = [1, 2].map((seat) => {
    const input = textInput({ dir: 'auto', maxlength: 20, 'data-key': `side-${seat}` });
    input.value = kept('sides')?.[seat - 1] ?? '';
    return input;
  });
  function save() {
    // Removes control characters, and the marks that would reverse the rest of a sentence.
    const names = inputs.map(({ value }) => value.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').trim());
    keep('sides', names.some(Boolean) ? names : null);
    return render(false);
  }
  const fields = inputs.map((input, index) => field(t.playerNumber(index + 1), input));
  return form(save, row(fields), submit(words.saveNames, ''));
}

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ session, actions, cards }) {
  const boards = boardChoice(nameOf(session.state?.board), (name) => {
    keep('localBoard', name);
    // This room can also be opened by its code, where drawing the screen again would keep its board.
    return route().name === 'play' ? render(false) : go('play/local');
  });
  fill(cards, card(t.modes.local, hint(words.howItGoes), namesForm(), boards));
  const undo = () =>
    session.state &&
    session.send({
      type: 'offer',
      kind: 'takeback',
      game: session.state.game.number,
      ply: session.moves.length,
    });
  return (/** @type {Wire.State} */ state) => {
    const off = !state.offerable.includes('takeback') || Boolean(session.pending);
    const hasUndo = !state.game.result;
    redraw(
      actions,
      [hasUndo, off],
      () => hasUndo && button(words.undo, undo, { icon: 'undo', off, key: 'undo' }),
    );
  };
}

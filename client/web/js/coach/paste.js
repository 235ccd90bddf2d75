/** The field that takes a position in any notation. The server reads it. */
import { api, Refusal } from '../net/api.js';
import { explain, known } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { field, form, submit } from '../ui/forms.js';
import { button, hint, row } from '../ui/parts.js';
import { words } from './analysis-text.js';
import { isStudy, MOST_CHARS, readStudy } from './study-format.js';
import { words as studies } from './study-text.js';
import { words as coach } from './text.js';

/**
 * @param {AbortSignal} signal
 * @param {{ read: (reading: Wire.Reading, text: string) => void, study: (content: import('./study-format.js').Content) => void, partly: (moves: string) => void, refused: (why: string) => void }} listener
 *   `partly` is given the moves before a fault, where they are plain to see.
 * @param {() => string} board The name of the board on screen.
 */
export function pasteForm(signal, listener, board) {
  const input = h('textarea', {
    rows: 1,
    placeholder: '4453',
    dir: 'ltr',
    spellcheck: 'false',
    autocapitalize: 'off',
  });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const choices = h('div', 'row wrap');

  /** @param {unknown} error @param {string} text */
  function refuse(error, text) {
    const failure = error instanceof Refusal ? error.failure : null;
    const { cause = '', found = '', readings = [] } = failure?.unreadable ?? {};
    const sentence = known(words.causes, cause);
    problem.textContent = sentence ? sentence(found, failure?.move_number ?? 0) : explain(error);
    fill(
      choices,
      readings.map((moves, index) => {
        // For this cause, the first reading is the one that seat 1 started.
        const chosen =
          cause === 'who_started' ? `?moves=${moves}&starter=${index + 1}&board=${board()}` : moves;
        return button(words.useReading(moves || '-'), () => read(chosen));
      }),
      cause === 'game_link' && button(words.openLink, `g/${encodeURIComponent(found)}`),
      cause === 'room_link' && button(words.openLink, `r/${encodeURIComponent(found)}`),
    );
    if (failure?.move_number && /^\d+$/.test(text)) {
      listener.partly(text.slice(0, failure.move_number - 1));
      input.value = text;
    }
    listener.refused(problem.textContent ?? '');
  }

  /** @param {string} text @param {(ask: () => Promise<any>) => Promise<Wire.Reading>} attempt */
  async function read(text, attempt = (ask) => ask()) {
    input.value = text;
    problem.textContent = '';
    fill(choices);
    if (isStudy(text) && text.length > MOST_CHARS) {
      listener.refused((problem.textContent = studies.tooLong));
      return;
    }
    if (isStudy(text)) {
      const study = readStudy(text);
      if ('badLine' in study) listener.refused((problem.textContent = studies.badLine(study.badLine)));
      else listener.study(study);
      return;
    }
    // A link or a record says which board it is of. Anything else is of the one on screen.
    const body = { text, board: /:\/\/|\?\w+=|\/g\/|board|\[\w+ "/i.test(text) ? undefined : board() };
    try {
      listener.read(await attempt(() => api('POST', 'positions', { body, signal })), text);
    } catch (error) {
      if (!signal.aborted) refuse(error, text.trim());
    }
  }

  const element = form(
    () => read(input.value),
    row(field(coach.moves, input), submit(words.analyse, 'fixed')),
    problem,
    choices,
    hint(words.pasteHint),
  );
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });
  /** @param {string} moves */
  const show = (moves) => {
    input.value = moves;
    problem.textContent = '';
    fill(choices);
  };
  return { element, read, show };
}

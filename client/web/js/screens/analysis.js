/** The analysis board: any position, with every column's exact outcome. */
import { Board } from '../board/board.js';
import { height, ROWS, seatAt } from '../board/cells.js';
import { listenToKeys, steer } from '../board/keys.js';
import { boardLayout } from '../board/layout.js';
import { bestScore, outcome, outcomeStrip } from '../board/outcomes.js';
import { api, Refusal } from '../net/api.js';
import { tryFrom } from '../room/practice.js';
import { rewrite } from '../navigation.js';
import { explain, headline, reasonText, t } from '../text/index.js';
import { fill, h, within } from '../ui/dom.js';
import { copyField, field, form, submit, textInput } from '../ui/forms.js';
import { announce, setTitle, toast } from '../ui/notices.js';
import { button, card, disc, heading, hint, row } from '../ui/parts.js';

/**
 * As much of a move string as fits on a board. The server says what is wrong with the rest.
 * @param {string} text
 */
function drawable(text) {
  const bad = [...text].findIndex(
    (digit, ply) => !/[1-7]/.test(digit) || height(text.slice(0, ply), Number(digit)) === ROWS,
  );
  return bad < 0 ? text : text.slice(0, bad);
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, query, signal }) {
  /** @type {Wire.ServerInfo} */
  const server = await api('GET', 'server', { signal });
  if (!server.analysis) throw new Refusal({ code: 'analysis_off' });

  const board = new Board({ drop });
  const { element, top, seats, status, actions, cards } = boardLayout(board);
  const input = textInput({ inputmode: 'numeric', placeholder: '4453', dir: 'ltr' });

  const buttons = h('div', 'row');
  const link = h('div');
  let moves = '';
  let over = false;
  let asking = within(signal);

  /** @param {number} column */
  function drop(column) {
    if (over) return;
    if (height(moves, column) === ROWS) toast(t.errors.column_full);
    else analyse(moves + column);
  }

  /** @param {Wire.Analysis | null} analysis Null while it is being solved, or if it was refused. */
  function draw(analysis) {
    const result = analysis?.result;
    const seat = result ? result.winner : seatAt(1, moves.length);
    over = Boolean(result);
    board.show(moves, 1, result?.lines);
    board.offer(result ? null : seat);
    fill(
      board.lane,
      result ? h('p', 'banner', reasonText(result)) : analysis && outcomeStrip(analysis.scores, moves.length),
    );
    const text = result
      ? headline({ mode: 'local', players: [] }, result, [])
      : t.discsTurn[seatAt(1, moves.length)];
    fill(status, seat && disc(seat), h('span', '', text));
    fill(
      buttons,
      button(t.undo, () => analyse(moves.slice(0, -1)), { icon: 'undo', off: !moves, key: 'undo' }),
      button(t.clear, () => analyse(''), { icon: 'again', off: !moves, key: 'clear' }),
    );
    fill(
      link,
      h(
        'div',
        'stack',
        copyField(t.positionLink, `${server.url.replace(/\/$/, '')}/analysis?moves=${moves}`),
        button(t.playFromHere, () => tryFrom(moves, server), { off: over, key: 'try' }),
      ),
    );
    if (!analysis) return;
    const best = bestScore(analysis.scores);
    const summary = result
      ? reasonText(result)
      : t.bestIs(
          analysis.scores.indexOf(best) + 1,
          outcome(best, moves.length).words.join(' ').toLowerCase(),
        );
    fill(seats, h('p', 'summary-line', summary));
    announce(`${text}. ${summary}`);
  }

  /** @param {string} typed */
  async function analyse(typed) {
    asking.abort();
    const request = (asking = within(signal)).signal;
    const text = typed.replace(/[\s,.;-]/g, '');
    moves = drawable(text);
    input.value = text;

    rewrite(text ? `analysis?moves=${encodeURIComponent(text)}` : 'analysis');
    fill(seats, h('p', 'summary-line', t.solving));
    draw(null);
    try {
      draw(await api('GET', `analysis?moves=${encodeURIComponent(text)}`, { signal: request }));
    } catch (error) {
      if (request.aborted) return;
      const fault = error instanceof Refusal && error.failure.move_number;
      if (fault) moves = moves.slice(0, fault - 1);
      draw(null);
      fill(seats, h('p', { class: 'summary-line', role: 'alert' }, explain(error)));
    }
  }

  setTitle(t.analysisTitle);
  element.classList.add('analysis');
  top.append(heading(t.analysisTitle));
  actions.append(buttons);
  cards.append(
    card(
      t.position,
      form(
        () => void analyse(input.value),
        row(field(t.moves, input), submit(t.analyse, 'fixed')),
        hint(t.analysisHint),
      ),
    ),
    card(t.sharePosition, link),
  );
  fill(root, element);
  listenToKeys((command, repeated) => {
    if (command === 'new') analyse('');
    return command === 'new' || steer(board, command, repeated);
  }, signal);
  analyse(query.get('moves') ?? '');
}

/** Undo, a hint and the threats, in the rooms whose rules allow them: sparring and practice. */
import { boardQuery, other } from '../board/cells.js';
import '../board/text.js';
import { api } from '../net/api.js';
import { retrying } from '../net/retry.js';
import { pref } from '../prefs.js';
import { explain, known, t } from '../text/index.js';
import { fill, h, redraw, within } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { markLayer, reasonMarks, signMark, threatMarks, threatsSentence } from './marks.js';
import { discsToEnd, outcomeText } from './outcomes.js';
import { factsOf, mistakeName } from './reasons.js';
import { words } from './sparring-text.js';
import { switchButton } from './switches.js';
import { words as coach } from './text.js';

const WINNING = ['four', 'double_threat', 'stacked_threats', 'zugzwang'];

/** @param {Wire.Hint} hint @param {Wire.Board} [size] */
export function hintSentence({ kind, column, score, moves, threats, avoids, instead_of: wrong }, size) {
  if (kind === 'hopeless') return words.hopeless;
  const named = known(words.hints, kind)?.(factsOf(threats, column, discsToEnd(score, moves.length, size)));
  const warning = avoids && wrong && words.avoids(wrong, mistakeName(avoids));
  return `${words.play(column)} ${named || warning || words.deep(outcomeText(score, moves.length, size))}`;
}

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ session, board, actions, signal }) {
  const [markThreats, markHint] = [markLayer(board), markLayer(board)];
  const sentence = h('span');
  // The sentence covers the players' plates, so it must say whose turn it is.
  const turn = h('b', { 'aria-hidden': true }, `${t.yourTurn}. `);
  const box = h('div', { class: 'saying over', hidden: true }, h('p', '', turn, sentence));
  const table = board.element.closest('.table');
  const buttons = h('div', 'contents-only');
  /** Aborts when the position changes, which cancels any request about the last one. */
  let asking = within(signal);
  let drawn = '';
  let mayHint = false;

  /** @param {string} text */
  function say(text) {
    sentence.textContent = text;
    box.hidden = !text;
  }

  async function showHint() {
    const [{ signal: same }, { state, moves }] = [asking, session];
    if (!state) return;
    say(words.thinking);
    try {
      /** @type {Wire.Hint} */
      const hint = await retrying(
        () => api('GET', `rooms/${state.code}/hint`, { signal: same }),
        same,
        (error) => say(explain(error)),
      );
      if (same.aborted) return;
      if (hint.moves !== moves) return say('');
      say(hintSentence(hint, state.board));
      const owner = WINNING.includes(hint.kind) ? state.you[0] : other(state.you[0]);
      markHint(
        reasonMarks(hint, owner, moves),
        hint.kind !== 'hopeless' && signMark(moves, hint.column, true),
      );
      board.aimAt(hint.column);
    } catch (error) {
      if (same.aborted) return;
      say(explain(error));
    }
    announce(sentence.textContent ?? '');
  }

  async function showThreats() {
    const [{ signal: same }, { state, moves, myTurn }] = [asking, session];
    if (!state || !pref('threats') || !myTurn) return markThreats();
    const ask = () => api('GET', `threats?moves=${moves}${boardQuery(state.board)}`, { signal: same });
    /** @type {Wire.Threats | null} */
    const answer = await retrying(ask, same).catch(() => null);
    if (!answer || same.aborted || !pref('threats')) return;
    // The server gives threats as if seat 1 had started.
    const threats = answer.threats.map(({ seat, cell }) => ({
      cell,
      seat: state.game.starter === 1 ? seat : other(seat),
    }));
    markThreats(threatMarks(threats));
    if (threats.length) announce(threatsSentence(threats));
  }

  /** @param {Wire.State} state */
  function draw(state) {
    const position = [state.game.id, session.moves, session.myTurn].join();
    if (position !== drawn) {
      drawn = position;
      asking.abort();
      asking = within(signal);
      say('');
      markHint();
      markThreats();
      showThreats();
    }
    const mayUndo = state.offerable.includes('takeback') && !session.pending;
    const undo = () =>
      session.state &&
      session.send({
        type: 'offer',
        kind: 'takeback',
        game: session.state.game.number,
        ply: session.moves.length,
      });
    redraw(buttons, [mayUndo, mayHint, session.myTurn], () => [
      button(coach.undo, undo, { icon: 'undo', off: !mayUndo, key: 'undo' }),
      mayHint && button(coach.hint, showHint, { icon: 'help', off: !session.myTurn, key: 'hint' }),
    ]);
  }

  retrying(() => api('GET', 'server', { signal }), signal).then(
    (/** @type {Wire.ServerInfo} */ server) => {
      mayHint = server.analysis;
      if (session.state) draw(session.state);
    },
    () => {},
  );
  fill(actions, row(buttons, switchButton(coach.threats, 'threats', showThreats)));
  table?.classList.add('aided');
  table?.append(box);
  signal.addEventListener('abort', () => {
    table?.classList.remove('aided');
    box.remove();
    markThreats();
    markHint();
  });
  return draw;
}

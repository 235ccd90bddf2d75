/**
 * `classes/ID/screen`: today's address, or the question with its votes and answer. With `?moves=` and `&line=`
 * it shows an attempt at homework. It never shows a pupil's name.
 */
import { COLUMNS } from '../board/cells.js';
import { figure } from '../board/frame.js';
import { lineMarks } from '../coach/marks.js';
import { api, urlAsPlayer } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { oneAtATime } from '../rivals/parts.js';
import { isolated, t } from '../text/index.js';
import { keepAwake } from '../ui/awake.js';
import { fill, h, redraw } from '../ui/dom.js';
import { announce, setTitle } from '../ui/notices.js';
import { button, heading } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { ask } from './ask.js';
import { poll } from './parts.js';
import { sideToPlay, solutionMarks, solutionText } from './solution.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

const QUESTION_MS = 1000;

/** @param {Wire.Question} question */
function votes({ counts, stage, solution }) {
  const most = Math.max(1, ...counts);
  const bars = COLUMNS.map((column, index) => {
    const isRight = stage === 'solution' && solution.columns.some((each) => each === column);
    const count = counts[index];
    return h(
      'li',
      { class: isRight ? 'right' : null, '--share': count / most },
      h('span', 'unseen', words.votesFor(column, count)),
      h('b', { 'aria-hidden': true }, isRight && '✓', count),
    );
  });
  return h('ol', 'votes', stage !== 'open' && bars);
}

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export async function showProjector(page, { id, name, url, reachable, pupils }) {
  const { root, query, signal } = page;
  const path = /** @type {const} */ (`classes/${id}/question`);
  const [picture, text, actions] = [h('div', 'picture'), h('div', 'stack'), h('div', 'row wrap')];
  const back = button(words.backToClass, `classes/${id}`, { kind: 'quiet', key: 'back' });
  const address = () => h('p', 'address', url.replace(/^https:\/\//, '').replace(/^http:\/\//, ''));

  function drawAddress() {
    redraw(picture, null, () =>
      h('img', { class: 'qr', src: urlAsPlayer(`api/classes/${id}/qr`), alt: t.qrCode }),
    );
    redraw(text, null, () => [
      h('p', '', words.goTo),
      address(),
      h('p', '', words.typeCard),
      !reachable && h('p', 'warning', words.unreachable),
    ]);
    redraw(actions, null, () => back);
  }

  /** Counts the teacher's own changes, so that an answer from before one is not drawn after it. */
  let changes = 0;
  /** @param {Wire.QuestionStage} stage */
  const advance = (stage) =>
    oneAtATime(async () => {
      const next = stage === 'solution' ? null : { stage: stage === 'open' ? 'votes' : 'solution' };
      const question = await (next ? asPlayer('PATCH', path, { body: next }) : asPlayer('DELETE', path));
      changes++;
      draw(question);
    });

  const draw = betweenPresses((/** @type {Wire.Question | null} */ question) => {
    if (!question) return drawAddress();
    const { stage, counts, solution, starter } = question;
    const marks = stage === 'solution' ? solutionMarks(solution, starter) : [];
    const answered = words.answered(
      counts.reduce((sum, count) => sum + count),
      pupils.length,
    );
    redraw(picture, [question.id, stage, stage !== 'open' && counts], () => [
      votes(question),
      figure(question, [], [h('div', 'coach-marks', marks)]),
    ]);
    redraw(text, [question.id, stage, answered], () => {
      if (stage !== 'solution')
        return [
          h('h2', '', pupilWords.whichColumn),
          h('p', '', pupilWords.pickFor(sideToPlay(question))),
          h('p', 'answered', answered),
          address(),
        ];
      announce(solutionText(solution));
      return [h('h2', '', pupilWords.theAnswer), h('p', '', solutionText(solution))];
    });
    const label =
      stage === 'open' ? words.showVotes : stage === 'votes' ? words.showSolution : words.closeQuestion;
    redraw(actions, stage, () => [button(label, advance(stage), { kind: 'primary', key: 'advance' }), back]);
  });

  async function refresh() {
    const before = changes;
    const question = await asPlayer('GET', path, { signal });
    if (before === changes) draw(question);
  }

  if (query.has('moves')) {
    /** @type {{ moves: string, starter: Wire.Seat }} */
    const position = { moves: query.get('moves') ?? '', starter: query.get('starter') === '2' ? 2 : 1 };
    const line = query.get('line') ?? '';
    // The address may have been edited, and only the server knows what a legal position is.
    await api('GET', `threats?moves=${encodeURIComponent(position.moves + line)}`, { signal });
    fill(
      picture,
      figure(position, [], [h('div', 'coach-marks', lineMarks(position.moves, line, position.starter))]),
    );
    fill(
      text,
      h('h2', '', line ? words.whatIsWrong : pupilWords.whichColumn),
      h('p', '', pupilWords.pickFor(sideToPlay(position))),
    );
    fill(
      actions,
      button(
        words.ask,
        oneAtATime(() => ask(id, position)),
        { kind: 'primary' },
      ),
      back,
    );
  } else {
    await refresh();
    poll(page, QUESTION_MS, refresh);
  }
  if (signal.aborted) return;
  keepAwake(signal);
  setTitle(name);
  fill(root, h('div', 'class-screen', picture, h('div', 'about', heading(isolated(name)), text, actions)));
}

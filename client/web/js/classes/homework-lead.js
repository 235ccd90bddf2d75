/** At the top of a pupil's Learn: the next task of the homework that is due first. */
import { figure } from '../board/frame.js';
import { LESSONS } from '../coach/lesson-list.js';
import { isolated } from '../text/index.js';
import { redraw } from '../ui/dom.js';
import { lead, OPENING } from '../ui/lead.js';
import { button } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { follow, now, openHomework, refresh } from './news.js';
import { homeworkFacts, taskAction } from './tasks.js';
import { words } from './text.js';

/** @param {Wire.OwnAssignment} assignment */
function homeworkLead(assignment) {
  const index = assignment.cells.findIndex(({ status }) => status !== 'solved');
  const { moves, starter, id } = assignment.tasks[index];
  const position = moves ?? LESSONS.find((lesson) => lesson.id === id)?.moves ?? OPENING.moves;
  return lead(
    {
      picture: figure({ moves: position, starter }),
      label: words.homework,
      title: isolated(assignment.title),
      detail: homeworkFacts(assignment),
    },
    button(words.doNext, taskAction(assignment, index), { kind: 'primary', key: 'homework' }),
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export async function mount({ root, signal }) {
  const draw = () => redraw(root, now.assignments, () => openHomework().slice(0, 1).map(homeworkLead));
  follow(betweenPresses(draw), signal);
  // After a failure, `news.js` asks again when the connection is back.
  await refresh().catch(() => {});
  draw();
}

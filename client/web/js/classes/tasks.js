/** What a pupil's screens say of their homework, and where each task leads. */
import { go } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { attempt } from '../ui/notices.js';
import { tasksLeft } from './news.js';
import { dayName } from './parts.js';
import { words } from './text.js';

/** "2 of 6 · Due 5 March". @param {Wire.OwnAssignment} assignment */
export function homeworkFacts(assignment) {
  const { tasks, due_ms: due } = assignment;
  const done = words.doneOf(tasks.length - tasksLeft(assignment), tasks.length);
  return due ? `${done} · ${words.due(dayName(due))}` : done;
}

/** A button's action. @param {Wire.OwnAssignment} assignment @param {number} index */
export function taskAction({ id, tasks }, index) {
  const task = tasks[index];
  if (task.kind === 'lesson') return `lessons/${task.id}`;
  if (task.kind !== 'win') return `class/homework/${id}/${index}`;
  return () =>
    attempt(() => openRoom({ mode: 'sparring', strength: task.strength }).then(() => go('sparring')));
}

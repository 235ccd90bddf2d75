/** At the top of Learn: today's puzzle. */
import { seatAt } from '../board/cells.js';
import { figure } from '../board/frame.js';
import { api } from '../net/api.js';
import { me } from '../net/identity.js';
import { translated } from '../text/feature.js';
import { t } from '../text/index.js';
import { fill } from '../ui/dom.js';
import { lead } from '../ui/lead.js';
import { button } from '../ui/parts.js';
import { ownDate } from './calendar.js';
import { words as puzzles } from './puzzle-text.js';

const words = translated(
  { today: 'El problema de hoy', solve: 'Resolverlo', another: 'Otro problema' },
  { today: 'Today’s puzzle', solve: 'Solve it', another: 'Another puzzle' },
);

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export async function mount({ root, signal }) {
  const [puzzle, record] = await Promise.all([
    api('GET', `puzzles/daily?${ownDate()}`, { signal }).catch(() => null),
    me && api('GET', `me/puzzles?${ownDate()}`, { signal }).catch(() => null),
  ]);
  // Without the server there is no puzzle to offer, and the rest of Learn still works.
  if (!puzzle) return;
  const solved = record?.daily_solved;
  const goal = puzzle.goal === 'win' ? puzzles.winIn(puzzle.discs) : puzzles.save;
  const turn = t.discsTurn[seatAt(puzzle.starter, puzzle.moves.length)];
  const content = {
    picture: figure(puzzle),
    label: words.today,
    title: solved ? puzzles.solved : goal,
    detail: [!solved && `${turn}.`, record?.streak && puzzles.streakNow(record.streak)]
      .filter(Boolean)
      .join(' '),
  };
  const action = solved
    ? button(words.another, 'puzzles')
    : button(words.solve, 'puzzles/daily', { kind: 'primary' });
  fill(root, lead(content, action));
}

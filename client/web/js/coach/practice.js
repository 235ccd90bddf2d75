import { nameOf, seatAt } from '../board/cells.js';
import { go } from '../navigation.js';
import { openRoom } from '../net/identity.js';
import { pref } from '../prefs.js';
import { levelName, LEVELS, t } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { choice, form, submit } from '../ui/forms.js';
import { hint } from '../ui/parts.js';
import { words } from './text.js';

/**
 * Asks for a level, and plays the position against it, unscored. The discs keep their sides.
 * @param {{ moves: string, starter: Wire.Seat, board?: Wire.Board, level?: string | null }} position With the level that it was played against.
 * @param {Wire.ServerInfo} server
 */
export function tryFrom({ moves, starter, board, level: played }, { analysis }) {
  // With analysis off, Perfect is left out too, since its replies would solve the position.
  // Nothing plays perfectly on the big board.
  const offered = LEVELS.filter((name) => (analysis && nameOf(board) !== '8x7') || name !== 'perfect');
  let level = [played, pref('tab')].find((name) => offered.includes(name ?? '')) ?? 'hard';
  const start = async () => {
    const { code } = await openRoom({
      mode: 'practice',
      level,
      moves,
      board: nameOf(board),
      seat: seatAt(starter, moves.length),
    });
    await go(`r/${code}`);
  };
  const levels = choice(
    'level',
    t.level,
    offered.map((name) => [name, levelName(name)]),
    level,
    (value) => (level = value),
  );
  openDialog(words.tryAgain, form(start, hint(words.tryAgainHint), levels, submit(t.nav.play)));
}

import { openRoom } from '../net/identity.js';
import { go } from '../navigation.js';
import { levelName, LEVELS, t } from '../text/index.js';
import { openDialog } from '../ui/dialog.js';
import { choice, form, submit } from '../ui/forms.js';
import { hint } from '../ui/parts.js';

/**
 * Asks for a level, and plays the position against it, unscored.
 * @param {string} moves
 * @param {Wire.ServerInfo} server
 */
export function tryFrom(moves, { analysis }) {
  // Perfect's replies would be an analysis by another name.
  const offered = LEVELS.filter((name) => analysis || name !== 'perfect');
  let level = 'hard';
  const start = async () => {
    const { code } = await openRoom({ mode: 'practice', level, moves });
    await go(`r/${code}`);
  };
  const levels = choice(
    'level',
    t.level,
    offered.map((name) => [name, levelName(name)]),
    level,
    (value) => (level = value),
  );
  openDialog(t.tryAgain, form(start, hint(t.tryAgainHint), levels, submit(t.nav.play)));
}

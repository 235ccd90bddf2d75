import { levelName, LEVELS, t } from '../text/index.js';
import { tabs } from '../ui/parts.js';

/**
 * The boards of the Play place.
 * @param {string} current The address of the one on screen.
 */
export const playTabs = (current) =>
  tabs(
    t.opponent,
    [
      ...LEVELS.map((level) => ({ href: `play/${level}`, label: levelName(level) })),
      { href: 'sparring', label: t.modes.sparring },
      { href: 'play/local', label: t.twoPlayers },
    ].map((tab) => ({ ...tab, current: tab.href === current })),
  );

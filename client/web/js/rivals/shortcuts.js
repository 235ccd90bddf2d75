/** Links from People to My games and the ratings, which belong to other places. */
import { t } from '../text/index.js';
import { fill } from '../ui/dom.js';
import { button, row } from '../ui/parts.js';
import { words } from './text.js';

/** @param {{ root: HTMLElement }} slot */
export const mount = ({ root }) =>
  fill(
    root,
    row(
      button(t.nav.games, 'games', { icon: 'games' }),
      button(words.ratings, 'ratings', { icon: 'review' }),
    ),
  );

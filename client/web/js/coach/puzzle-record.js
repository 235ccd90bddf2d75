import { number } from '../text/index.js';
import { h } from '../ui/dom.js';
import { words } from './puzzle-text.js';

/** The level, and the counts that are not zero. @param {Wire.PuzzleRecord} record */
export const recordList = (record) =>
  h(
    'dl',
    'stats',
    /** @type {const} */ (['rating', 'solved', 'streak', 'best_streak'])
      .filter((name) => record[name])
      .map((name) =>
        h(
          'div',
          '',
          h('dt', '', words.stats[name]),
          h('dd', '', name === 'rating' ? record[name] : number(record[name])),
        ),
      ),
  );

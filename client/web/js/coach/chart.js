/** A review as a picture: who would win with best play after each move. */
import { seatAt } from '../board/cells.js';
import { seatName, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { words } from './review-text.js';

/** @param {Wire.ReviewedMove} move */
export const isMistake = ({ verdict, reason }) =>
  Boolean(reason) || verdict === 'missed_win' || verdict === 'blunder';

/**
 * A bar for each move: up for seat 1, down for seat 2, and taller the sooner the win. A slider over the bars steps
 * through the moves.
 * @param {Wire.ReviewedMove[]} moves
 * @param {import('./verdicts.js').Played} game
 * @param {(ply: number) => void} seek
 */
export function outcomeChart(moves, game, seek) {
  const { starter, given, board } = game;
  const fastestWin = (board.columns * board.rows) / 2 - 3;
  const bars = moves.map((move, ply) => {
    const score = (move.scores[move.column - 1] ?? 0) * (seatAt(starter, ply) === 1 ? 1 : -1);
    const side = move.verdict === 'unjudged' ? 'unjudged' : score > 0 ? 'up' : score < 0 ? 'down' : 'level';
    return h('span', {
      class: `bar ${side}${ply >= given && isMistake(move) ? ' mistake' : ''}`,
      '--size': 0.35 + (0.65 * Math.abs(score)) / fastestWin,
    });
  });
  const slider = h('input', { type: 'range', min: 0, max: moves.length - 1, 'aria-label': words.chart });
  slider.addEventListener('input', () => seek(slider.valueAsNumber));
  const plot = h('div', { class: 'plot', '--bars': moves.length }, bars, slider);
  const meanings = {
    up: words.legend.ahead(seatName(game, 1)),
    down: words.legend.ahead(seatName(game, 2)),
    level: words.legend.level,
    mistake: words.legend.mistake,
  };
  const legend = Object.entries(meanings).map(([kind, text]) =>
    h('li', '', h('i', kind), h('span', '', text)),
  );
  return {
    content: [h('div', 'chart', h('div', 'axis', disc(1), disc(2)), plot), h('ul', 'chart-legend', legend)],
    /** @param {number} ply */
    point(ply) {
      slider.value = String(ply);
      slider.setAttribute('aria-valuetext', t.moveOf(Math.min(ply + 1, moves.length), moves.length));
      bars.forEach((bar, index) => bar.classList.toggle('current', index === ply));
    },
  };
}

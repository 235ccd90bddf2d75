/** A review as a picture: who would win with best play after each move. */
import { t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { disc } from '../ui/parts.js';
import { seatAt } from './cells.js';

const BEST_SCORE = 18;

export const VERDICT_SIGNS = { best: '✓', slower: '~', missed_win: '?', blunder: '??' };

/** @param {Wire.ReviewedMove} move */
export const isMistake = ({ verdict }) => verdict === 'missed_win' || verdict === 'blunder';

/**
 * A bar for each move: up for seat 1, down for seat 2, taller the sooner the win. A slider over it steps.
 * @param {Wire.ReviewedMove[]} moves
 * @param {Wire.Seat} starter
 * @param {(ply: number) => void} seek
 */
export function outcomeChart(moves, starter, seek) {
  const bars = moves.map((move, ply) => {
    const score = (move.scores[move.column - 1] ?? 0) * (seatAt(starter, ply) === 1 ? 1 : -1);
    const side = score > 0 ? 'up' : score < 0 ? 'down' : 'level';
    return h('span', {
      class: `bar ${side}${isMistake(move) ? ' mistake' : ''}`,
      '--size': 0.35 + (0.65 * Math.abs(score)) / BEST_SCORE,
    });
  });
  const slider = h('input', { type: 'range', min: 0, max: moves.length - 1, 'aria-label': t.chart });
  slider.addEventListener('input', () => seek(slider.valueAsNumber));
  const plot = h('div', { class: 'plot', '--bars': moves.length }, bars, slider);
  return {
    element: h('div', 'chart', h('div', 'axis', disc(1), disc(2)), plot),
    /** @param {number} ply */
    point(ply) {
      slider.value = String(ply);
      slider.setAttribute('aria-valuetext', t.moveOf(Math.min(ply + 1, moves.length), moves.length));
      bars.forEach((bar, index) => bar.classList.toggle('current', index === ply));
    },
  };
}

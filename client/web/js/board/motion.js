/** How discs move. Distances are in cells. */
import { h, still } from '../ui/dom.js';
import { disc } from '../ui/parts.js';

/** How far above the top row the waiting disc hangs; board.css agrees. */
const WAITING_HEIGHT = 1.16;
const MS_PER_ROOT_CELL = 145;
const BOUNCE_MS = 200;
/** Parabolas: gaining and losing speed under gravity. */
const FALLING = 'cubic-bezier(.33, 0, .67, .33)';
const RISING = 'cubic-bezier(.33, .67, .67, 1)';

/** @param {number} cells */
const raised = (cells) => `translateY(${-cells * 100}%)`;

/** @param {Animation} animation */
const over = (animation) =>
  animation.finished.then(
    () => {},
    () => {},
  );

/**
 * Drops a placed disc from above the board.
 * @param {HTMLElement} element
 * @param {number} row
 * @param {number} rows The board's.
 */
export function fall(element, row, rows) {
  if (still()) return { impactMs: 0, settled: Promise.resolve() };
  const distance = rows + WAITING_HEIGHT - row;
  const impactMs = MS_PER_ROOT_CELL * Math.sqrt(distance);
  const duration = impactMs + BOUNCE_MS;
  /** @param {number} ms @param {number} cells @param {string} easing */
  const at = (ms, cells, easing) => ({
    offset: Math.min(1, ms / duration),
    transform: raised(cells),
    easing,
  });
  const keyframes = [
    at(0, distance, FALLING),
    at(impactMs, 0, RISING),
    at(impactMs + 70, distance * 0.04, FALLING),
    at(impactMs + 140, 0, RISING),
    at(impactMs + 170, distance * 0.008, FALLING),
    at(duration, 0, FALLING),
  ];
  return { impactMs, settled: over(element.animate(keyframes, duration)) };
}

/**
 * Takes a disc off: lifted back out, or let go through the bottom when the board is emptied.
 * @param {HTMLElement} element
 * @param {import('./cells.js').Cell} cell
 * @param {'lift' | 'release'} way
 * @param {number} rows The board's.
 */
export function remove(element, { column, row }, way, rows) {
  delete element.dataset.cell;
  if (still()) return element.remove();
  const animation =
    way === 'lift'
      ? element.animate(
          { transform: raised(rows + WAITING_HEIGHT - row), opacity: 0 },
          { duration: 260, easing: RISING },
        )
      : element.animate(
          { transform: raised(-rows - 1) },
          { duration: 420, delay: column * 22, easing: FALLING },
        );
  return void over(animation).then(() => element.remove());
}

/**
 * A burst of small discs from the board, for the winner.
 * @param {HTMLElement} board
 * @param {Wire.Seat} seat
 */
export function celebrate(board, seat) {
  if (still()) return;
  const box = board.getBoundingClientRect();
  const layer = h('div', {
    class: 'confetti',
    '--x': `${box.x + box.width / 2}px`,
    '--y': `${box.y + box.height * 0.62}px`,
  });
  document.body.append(layer);
  const flights = Array.from({ length: 26 }, () => {
    const across = (Math.random() - 0.5) * box.width * 1.3;
    const up = (0.15 + Math.random() * 0.4) * box.height;
    const size = 0.5 + Math.random() * 0.7;
    const keyframes = [
      { transform: 'scale(0)', easing: RISING },
      {
        transform: `translate(${across * 0.55}px, ${-up}px) scale(${size})`,
        offset: 0.35,
        opacity: 1,
        easing: FALLING,
      },
      { transform: `translate(${across}px, ${box.height * 0.6}px) rotate(1turn) scale(${size})`, opacity: 0 },
    ];
    return over(
      layer
        .appendChild(disc(seat))
        .animate(keyframes, { duration: 1000 + Math.random() * 500, fill: 'both' }),
    );
  });
  Promise.all(flights).then(() => layer.remove());
}

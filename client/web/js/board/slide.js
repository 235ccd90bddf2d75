/** Aiming with a finger: the waiting disc follows it across the board, and drops where it lifts. */

/** A browser lets a tap move further than this, so every touch is either a tap or a slide. */
const SLIDE_PX = 8;

/**
 * A tap stays a click. Sliding up or down scrolls, and lifting off the board drops nothing.
 * @param {HTMLElement} columns
 * @param {{ aimAt: (column: number) => void, drop: (column: number) => void }} board
 */
export function followFinger(columns, board) {
  /** @type {number | null} Where the finger came down, while it is aiming. */
  let startX = null;
  let slid = false;

  /** @param {PointerEvent} event */
  const place = ({ clientX, clientY }) => {
    const { left, right, top, bottom, width } = columns.getBoundingClientRect();
    const inside = clientX >= left && clientX < right && clientY >= top && clientY < bottom;
    return { column: Math.floor(((clientX - left) / width) * columns.childElementCount) + 1, inside };
  };

  columns.addEventListener('pointerdown', (event) => {
    // A second finger means a pinch, and not a slide.
    startX = event.pointerType === 'touch' && event.isPrimary ? event.clientX : null;
    slid = false;
    board.aimAt(place(event).column);
  });
  columns.addEventListener('pointermove', (event) => {
    if (startX !== null && Math.abs(event.clientX - startX) > SLIDE_PX) slid = true;
    board.aimAt(place(event).column);
  });
  columns.addEventListener('pointerup', (event) => {
    const { column, inside } = place(event);
    if (slid && inside) board.drop(column);
    startX = null;
  });
  columns.addEventListener('pointercancel', () => {
    startX = null;
    slid = false;
  });
  // After a short slide the browser also fires a click, which would drop a second disc.
  columns.addEventListener('touchend', (event) => slid && event.cancelable && event.preventDefault());
}

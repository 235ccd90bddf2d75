/** What the person may send. The server lists it in `actions`, and the page keeps that list true across moves. */

/** @param {Wire.State} state @param {Wire.Action} action */
export const may = (state, action) => state.actions.includes(action);

/**
 * @param {Wire.State} state
 * @param {Wire.Moved} moved
 * @returns {Partial<Wire.Allowed>}
 */
export function allowedAfter({ you, actions }, moved) {
  if (!you.length) return {};
  if (moved.allowed) return moved.allowed[you[0] - 1];
  const others = actions.filter((action) => action !== 'move');
  return { actions: moved.turn && you.includes(moved.turn) ? [...others, 'move'] : others };
}

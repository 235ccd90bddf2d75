/** What the person may send. The server says so in `actions`; the page only keeps that true across moves. */

/**
 * A node of the first release, in a cluster that is being upgraded, says nothing. Then whatever may be in place
 * is offered, and the server refuses the rest.
 * @param {Wire.State} state
 * @returns {Wire.Allowed}
 */
function guess({ you, started, quick, mode, game }) {
  if (!you.length) return { actions: [], offerable: [] };
  const seating =
    mode !== 'online' || started || quick ? [] : you[0] === 1 ? ['free_seat', 'close_room'] : ['stand'];
  const playing = game.result ? ['rematch'] : game.moves.length > game.given ? ['resign', 'restart'] : [];
  return { actions: ['move', 'react', ...seating, ...playing], offerable: ['draw', 'takeback'] };
}

/** @param {Wire.State} state @returns {Wire.Allowed} */
export const allowed = (state) => (state.actions?.length ? state : guess(state));

/** @param {Wire.State} state @param {Wire.Action} action */
export const may = (state, action) => allowed(state).actions.includes(action);

/**
 * @param {Wire.State} state
 * @param {Wire.Moved} moved
 * @returns {Partial<Wire.Allowed>}
 */
export function allowedAfter({ you, actions }, moved) {
  if (!you.length || !actions?.length) return {};
  if (moved.allowed) return moved.allowed[you[0] - 1];
  const others = actions.filter((action) => action !== 'move');
  return { actions: moved.turn && you.includes(moved.turn) ? [...others, 'move'] : others };
}

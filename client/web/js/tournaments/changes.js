/** Bringing a tournament up to date from a message that holds only what changed. */

/**
 * @template T
 * @param {T[]} known
 * @param {(item: T) => number} keyOf
 * @param {T[]} [changed]
 * @param {number[] | null} [order] Every key, if the order is not as it was.
 */
function merged(known, keyOf, changed = [], order) {
  const all = new Map([...known, ...changed].map((item) => [keyOf(item), item]));
  return (order ?? known.map(keyOf)).flatMap((key) => all.get(key) ?? []);
}

/**
 * @param {Wire.Tournament} known
 * @param {Wire.TournamentChanges} changes
 * @returns {Wire.Tournament}
 */
export function withChanges(known, changes) {
  const { seq, next_in_ms, ends_in_ms, entrants, playing } = changes;
  const firstRank = known.standings[0]?.rank ?? 1;
  const lines = merged(known.standings, (line) => line.entrant, changes.standings, changes.order);
  return {
    ...known,
    ...{ seq, next_in_ms, ends_in_ms, entrants, playing },
    standings: lines.map((line, nth) => ({ ...line, rank: firstRank + nth })),
    boards: merged(known.boards, (game) => game.number, changes.boards, changes.board_order),
    you: changes.you ?? known.you,
  };
}

/** Progress and a player's own puzzles need reviews, which the server makes only when asked. */
import { Refusal } from '../net/api.js';
import { fetchReview } from './review.js';

/** How many games are reviewed without being asked for. Each takes time on the server's solver. */
export const AT_A_TIME = 5;

/**
 * Has the first few of these games reviewed, one after another.
 * @param {string[]} ids
 * @param {AbortSignal} signal
 */
export async function catchUp(ids, signal) {
  for (const id of ids.slice(0, AT_A_TIME)) {
    await fetchReview(`games/${id}/review`, signal, () => {}).catch((error) => {
      // A game whose review is refused is left out, and the others still count.
      if (signal.aborted || !(error instanceof Refusal)) throw error;
    });
  }
}

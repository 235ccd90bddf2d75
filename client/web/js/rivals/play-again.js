/** The button on a replay that starts another game with the same person. */
import { nameOf } from '../board/cells.js';
import { me } from '../net/identity.js';
import { button } from '../ui/parts.js';
import { challenger } from './parts.js';
import { words } from './text.js';

/**
 * Null unless this browser's player played the game, against someone who is still here. A tournament's
 * entrants cannot challenge each other.
 * @param {Wire.FinishedGame} game
 */
export function playAgain({ mode, players, clock, days_per_move, rated, given, tournament, board }) {
  const rival = players.find(({ id }) => id !== me?.id)?.id;
  if (mode !== 'online' || tournament || !rival || !me || !players.some(({ id }) => id === me?.id))
    return null;
  const terms = {
    rival,
    clock,
    days_per_move,
    rated,
    start: given ? 'fair' : 'empty',
    first: 'random',
    board: nameOf(board),
  };
  return button(words.playAgain, challenger(terms), { icon: 'again' });
}

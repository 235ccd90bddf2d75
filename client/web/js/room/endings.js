/** Puts in words why a challenge, an offer or a room has ended. */
import { other } from '../board/cells.js';
import { known, seatName } from '../text/index.js';
import { words } from './ending-text.js';

/**
 * @param {{ subject: string, cause: string | null, yours: boolean }} ending
 * @param {string} name The rival's, ready to show.
 */
export function endingText({ subject, cause, yours }, name) {
  const particular = known(words.particular, `${subject} ${cause}`);
  if (particular) return particular(name);
  const sentence = known({ ...words.either, ...(yours ? words.yours : words.theirs) }, cause ?? '');
  return (sentence ?? words.either.unknown)(known(words.subjects, subject) ?? words.subjects.room, name);
}

/**
 * What ended a player's last offer, or their rival's.
 * @param {Wire.State} state
 * @param {Wire.EndedOffer} offer
 */
export function endedOfferText(state, { kind, seat, cause }) {
  const [you] = state.you;
  return endingText({ subject: kind, cause, yours: seat === you }, seatName(state, other(you)));
}

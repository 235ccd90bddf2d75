/** A proved answer, in words and on a board. */
import { other, seatAt } from '../board/cells.js';
import { hintSentence } from '../coach/aids.js';
import { reasonMarks, signMark } from '../coach/marks.js';
import { language, t } from '../text/index.js';
import { words } from './text.js';

/** @param {{ moves: string, starter: Wire.Seat }} position */
export const sideToPlay = ({ moves, starter }) => t.discs[seatAt(starter, moves.length)].toLowerCase();

/** @param {Wire.PositionSolution} solution */
export function solutionText({ columns, reason }) {
  const others = columns.filter((column) => column !== reason.column).map(String);
  const also = others.length ? words.alsoRight(new Intl.ListFormat(language).format(others)) : '';
  return `${hintSentence(reason)} ${also}`.trim();
}

/** @param {Wire.PositionSolution} solution @param {Wire.Seat} starter */
export function solutionMarks({ columns, reason }, starter) {
  const mover = seatAt(starter, reason.moves.length);
  const isRivals = ['block', 'avoids', 'hopeless'].includes(reason.kind);
  return [
    ...reasonMarks(reason, isRivals ? other(mover) : mover, reason.moves),
    ...columns.map((column) => signMark(reason.moves, column, true)),
  ];
}

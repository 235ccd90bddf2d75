/**
 * The lessons, in order. Seat 1 started each. A test checks every one against the solver.
 *
 * @typedef {object} Lesson
 * @property {keyof typeof import('./lesson-text.js').es.lessons} id
 * @property {string} moves
 * @property {string[]} steps For each disc of the learner's, the columns that are right.
 * @property {string} [replies] The rival's answer to each step but the last.
 * @property {number} [survives] For a defence: the right columns are those that last this many of the
 *   rival's discs. Otherwise they are the best ones.
 * @property {string} topic Its part of the help.
 */

/** @type {Lesson[]} */
// prettier-ignore
export const LESSONS = [
  { id: 'centre', topic: 'tips', moves: '', steps: ['4'] },
  { id: 'four', topic: 'tips', moves: '1223433447', steps: ['4'] },
  { id: 'block', topic: 'tips', moves: '4363344675', steps: ['5'], survives: 1 },
  { id: 'door', topic: 'poison', moves: '22611133233552252555131314444447', steps: ['7'], survives: 1 },
  { id: 'double', topic: 'tips', moves: '2233', steps: ['4', '1'], replies: '5' },
  { id: 'spoil', topic: 'tips', moves: '445', steps: ['36'], survives: 2 },
  { id: 'stack', topic: 'stacking', moves: '3645433245225453', steps: ['6', '6'], replies: '6' },
  { id: 'count', topic: 'counting', moves: '165531345352315511344446634122', steps: ['2', '2', '6'], replies: '26' },
  { id: 'odd', topic: 'parity', moves: '1635425565434453346645326362', steps: ['2', '2', '1'], replies: '21' },
  { id: 'even', topic: 'parity', moves: '32657673573563357466326445577', steps: ['4', '4', '2'], replies: '42' },
];

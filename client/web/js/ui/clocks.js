/** Clocks as the options of a choice. */
import { clockName, t } from '../text/index.js';

/** @param {Wire.Clock} clock */
export const clockKey = (clock) => `${clock.initial_s}+${clock.increment_s}`;

/**
 * @param {Wire.Clock[]} clocks
 * @returns {[string, string, string][]}
 */
export const clockOptions = (clocks) =>
  clocks.map((clock) => [
    clockKey(clock),
    clockName({ ...clock, increment_s: 0 }),
    t.perMove(clock.increment_s),
  ]);

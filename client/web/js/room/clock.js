/** The server's countdowns, carried on by this page between messages. */

/** @import { Room } from './model.js' */

export const LOW_TIME_MS = 10_000;
const HOUR_S = 3600;

/** @param {number} ms */
export function clockText(ms) {
  if (ms < LOW_TIME_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / HOUR_S);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours > 5) return `${hours} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * What the running clock has used since the server's last message. Counting stops without a connection, because the
 * server may have stopped the clock for an outage.
 * @param {Room} room
 */
export const elapsed = ({ state, timeAt, lostAt }) =>
  Math.max(0, (lostAt ?? performance.now()) - timeAt - (state?.game.time?.held_ms ?? 0));

/**
 * A seat's time at this instant, or null without a clock.
 * @param {Room} room
 * @param {Wire.Seat} seat
 */
export function timeLeft(room, seat) {
  const time = room.state?.game.time;
  if (!time) return null;
  return Math.max(0, time.remaining_ms[seat - 1] - (time.running === seat ? elapsed(room) : 0));
}

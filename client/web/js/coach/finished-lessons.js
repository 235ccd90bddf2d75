/** Which lessons the player has finished. The server keeps them; the device holds only those not yet sent. */
import { asPlayer, isReturning } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { LESSONS } from './lesson-list.js';

/** @type {string[]} */
let stored = [];

/** @returns {string[]} */
const unsent = () => LESSONS.map(({ id }) => id).filter((id) => [kept('lessons')].flat().includes(id));

/** @param {string} id */
export const isFinished = (id) => stored.includes(id) || unsent().includes(id);

/** Sends what the device holds, and learns the rest. If it fails, the next visit sends them. */
async function exchange() {
  const sending = unsent();
  const { finished } = await (sending.length
    ? asPlayer('POST', 'me/lessons', { body: { finished: sending } })
    : asPlayer('GET', 'me/lessons'));
  stored = [...stored, ...finished];
  const left = unsent().filter((id) => !stored.includes(id));
  keep('lessons', left.length ? left : null);
}

/** A lesson can be done without the server, so this never fails. */
export async function loadFinished() {
  if (isReturning() || unsent().length) await exchange().catch(() => {});
}

/** @param {string} id */
export function finish(id) {
  keep('lessons', [...unsent(), id]);
  loadFinished();
}

/** Runs at the start of a visit, to send lessons that were finished offline or before the server kept them. */
export const start = loadFinished;

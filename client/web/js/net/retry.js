/** Retries requests that fail for a temporary reason. */
import { Refusal } from './api.js';

const FIRST_MS = 500;
const LONGEST_MS = 3000;
const PASSING = ['network', 'unavailable', 'busy', 'rate_limited', 'server_full'];

/** @param {string} code */
export const mayPass = (code) => PASSING.includes(code);

/**
 * Waits longer after each failure. The wait ends early when the network returns or the tab is shown.
 * @param {number} failures
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function backOff(failures, signal) {
  const ms = Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const done = () => {
      waiting.abort();
      resolve();
    };
    setTimeout(done, document.hidden ? 10 * ms : ms);
    addEventListener('online', done, waiting);
    document.addEventListener('visibilitychange', done, waiting);
    signal.addEventListener('abort', done, waiting);
  });
}

/**
 * Runs `task` until it succeeds. It rejects on a lasting failure, or when `signal` aborts.
 * @template T
 * @param {() => Promise<T>} task Must be safe to repeat.
 * @param {AbortSignal} signal
 * @param {(error: Refusal) => void} [failed] Told of each passing failure, to show it meanwhile.
 * @returns {Promise<T>}
 */
export async function retrying(task, signal, failed) {
  for (let failures = 0; ; failures++) {
    const started = performance.now();
    try {
      return await task();
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal) || !mayPass(error.code)) throw error;
      failed?.(error);
      // After a request that timed out, the next one starts soon.
      await backOff(performance.now() - started > LONGEST_MS ? 0 : failures, signal);
      if (signal.aborted) throw error;
    }
  }
}

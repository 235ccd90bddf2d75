/**
 * Keeps the screen on until `signal` aborts, where the browser allows it.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  async function request() {
    if (document.hidden || signal.aborted) return;
    const lock = await navigator.wakeLock?.request('screen').catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener('abort', () => lock?.release());
  }
  // The browser releases the lock whenever the page is hidden.
  document.addEventListener('visibilitychange', request, { signal });
  request();
}

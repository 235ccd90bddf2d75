/** The app's root, which may be a sub-path. */
export const ROOT = new URL(document.baseURI);

const TIMEOUT_MS = 30_000;
const SHORTEST_PATIENCE_MS = 3500;
const LONGEST_PATIENCE_MS = 20_000;

/** A failed request. `network`, `cookies_blocked` and `device_removed` are among the page's own codes. */
export class Refusal extends Error {
  /** @param {Partial<Wire.Failure> & { code: string }} failure */
  constructor(failure) {
    super(failure.message ?? failure.code);
    this.code = failure.code;
    this.failure = failure;
  }
}

/** @param {unknown} error @param {string} code */
export const refusedWith = (error, code) => error instanceof Refusal && error.code === code;

/** Used in place of a player's id once everyone has signed out. */
export const NOBODY = 'nobody';

/** Whom this tab plays as. Every request names them, so another tab's sign-in cannot redirect a move. */
export let playerId = '';

/** @param {string} id */
export function actAs(id) {
  playerId = id;
}

/** @param {string} path Of a socket or a download, which cannot name its player in a header. */
export function urlAsPlayer(path) {
  const url = new URL(path, ROOT);
  if (playerId) url.searchParams.set('as', playerId);
  return url.href;
}

let roundTripMs = 0;
let measuring = false;

/** @param {number} ms How long the server has just taken to answer. */
export function noteRoundTrip(ms) {
  roundTripMs = ms;
}

/** How long to wait for any answer from the server. It is short, unless the network has proved slow. */
export const patience = () => Math.min(LONGEST_PATIENCE_MS, Math.max(SHORTEST_PATIENCE_MS, 3 * roundTripMs));

/**
 * Asks whether the server is there.
 * @returns {Promise<'up' | 'down' | 'silent'>}
 */
export function reach() {
  const [stop, started, measures] = [new AbortController(), performance.now(), !measuring];
  // The caller hears 'silent' after `patience()`. One request at a time keeps waiting beyond that, and a late
  // answer to it lengthens `patience()`: the network is slow, not dead.
  setTimeout(() => stop.abort(), measures ? LONGEST_PATIENCE_MS : patience());
  measuring = true;
  return new Promise((resolve) => {
    setTimeout(() => resolve('silent'), patience());
    // The time makes each address different, or the browser would queue this request behind one that hangs.
    fetch(new URL(`api/server?at=${started}`, ROOT), { signal: stop.signal })
      .then(async (response) => {
        await response.text();
        noteRoundTrip(performance.now() - started);
        resolve(response.status < 500 ? 'up' : 'down');
      })
      .catch(() => resolve(stop.signal.aborted ? 'silent' : 'down'))
      .finally(() => measures && (measuring = false));
  });
}

/**
 * Calls a route under `/api/`. `tsc` checks its method, path, body and answer against the protocol's table.
 * @type {Wire.Api}
 */
export const api = (method, path, ...[options]) => /** @type {never} */ (request(method, path, options));

/**
 * @param {string} method
 * @param {string} path
 * @param {Wire.CallOptions & { body?: any }} options
 */
async function request(method, path, { body, signal, timeoutMs = TIMEOUT_MS, as = playerId } = {}) {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  // A slow request is given up as soon as the server stops answering `reach()`.
  const watchdog = setInterval(async () => (await reach()) !== 'up' && stop.abort(), patience());
  signal?.addEventListener('abort', () => stop.abort());
  try {
    const response = await fetch(new URL(`api/${path}`, ROOT), {
      method,
      headers: { ...(body && { 'content-type': 'application/json' }), ...(as && { 'cuatro-player': as }) },
      body: body && JSON.stringify(body),
      signal: stop.signal,
    });
    clearInterval(watchdog);
    if (response.status === 204) return null;
    if (response.ok) return await response.json();
    // A proxy's error page is not JSON.
    throw new Refusal(await response.json().catch(() => ({ code: 'unavailable' })));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ code: 'network' });
  } finally {
    clearTimeout(timer);
    clearInterval(watchdog);
  }
}

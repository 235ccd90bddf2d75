/** The app's root, which may be a sub-path. */
export const ROOT = new URL(document.baseURI);

const TIMEOUT_MS = 30_000;

/** A failed request. `network` and `cookies_blocked` are the page's own codes. */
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

/**
 * @param {'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} method
 * @param {string} path Under `/api/`.
 * @param {{ body?: object, signal?: AbortSignal, timeoutMs?: number }} options
 * @returns {Promise<any>} The route's body; callers name its type.
 */
export async function api(method, path, { body, signal, timeoutMs = TIMEOUT_MS } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  signal?.addEventListener('abort', () => stop.abort());
  signal?.throwIfAborted();
  try {
    const response = await fetch(new URL(`api/${path}`, ROOT), {
      method,
      headers: body && { 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      signal: stop.signal,
    });
    if (response.status === 204) return null;
    if (response.ok) return await response.json();
    // A proxy's error page is not JSON.
    throw new Refusal(await response.json().catch(() => ({ code: 'unavailable' })));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ code: 'network' });
  } finally {
    clearTimeout(timer);
  }
}

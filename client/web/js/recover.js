// Reloads a page whose files did not all arrive. Its address names no build, so any version serves it.
(function () {
  const root = document.documentElement;
  const KEY = 'cuatro.failedLoads';
  let failures = 0;

  /** @param {number} count */
  function remember(count) {
    try {
      failures = Number(sessionStorage.getItem(KEY));
      sessionStorage.setItem(KEY, String(count && failures + count));
    } catch {
      failures = 3;
    }
  }

  // Asks the server first, because a reload without it would show the browser's error page.
  function reloadSoon() {
    const ms = Math.min(30_000, 500 * 2 ** failures) * (0.5 + Math.random());
    setTimeout(async () => {
      const response = await fetch('api/server', { signal: AbortSignal.timeout(8000) }).catch(() => null);
      if (response?.ok) location.reload();
      else reloadSoon();
    }, ms);
  }

  /** @param {HTMLLinkElement} link */
  function isLoaded({ sheet }) {
    try {
      return Boolean(sheet?.cssRules.length);
    } catch {
      return false;
    }
  }

  function check() {
    if (root.hasAttribute('data-too-old')) return;
    if (root.dataset.start === 'starting') return void setTimeout(check, 200);
    const styles = /** @type {HTMLLinkElement[]} */ ([...document.querySelectorAll('link[data-needed]')]);
    const whole = root.dataset.start === 'done' && styles.every(isLoaded);
    remember(whole ? 0 : 1);
    if (!whole) reloadSoon();
  }

  if (document.readyState === 'complete') check();
  else addEventListener('load', check);
})();

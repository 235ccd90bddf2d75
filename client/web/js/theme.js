// Runs before the first paint, so that a dark page never flashes light. It is written for old browsers too,
// since it tells them that they are too old.
(function () {
  const root = document.documentElement;
  const needs = ['selector(:has(a))', '(container-type: size)', '(height: 1svh)', '(translate: 0)'];
  if (!window.CSS || !CSS.supports(needs.join(' and ')) || !('inert' in root)) {
    root.setAttribute('data-too-old', '');
    return;
  }

  const dark = matchMedia('(prefers-color-scheme: dark)');
  function apply() {
    let chosen = root.dataset.chosenTheme;
    try {
      chosen = JSON.parse(localStorage['cuatro.theme']);
      // eslint-disable-next-line no-unused-vars
    } catch (nothingKept) {
      // Nothing is stored, so use the choice made on this page, or else the system's.
    }
    const isDark = chosen === 'dark' || (chosen !== 'light' && dark.matches);
    root.dataset.theme = isDark ? 'dark' : 'light';
    const meta = document.querySelector('meta[name=theme-color]');
    if (meta) meta.setAttribute('content', isDark ? '#0d1124' : '#f7f3ea');
  }
  dark.addEventListener('change', apply);
  addEventListener('prefchange', apply);
  apply();
})();

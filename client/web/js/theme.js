// A classic script, so that it runs before the first paint and a dark page never flashes light.
{
  const dark = matchMedia('(prefers-color-scheme: dark)');

  const apply = () => {
    const root = document.documentElement;
    const chosen = root.dataset.chosenTheme;
    const isDark = chosen === 'dark' || (chosen !== 'light' && dark.matches);
    root.dataset.theme = isDark ? 'dark' : 'light';
    document.querySelector('meta[name=theme-color]')?.setAttribute('content', isDark ? '#0d1124' : '#f7f3ea');
  };

  try {
    document.documentElement.dataset.chosenTheme = JSON.parse(localStorage['cuatro.theme']);
  } catch {
    // Nothing chosen, or storage is blocked: follow the system.
  }
  dark.addEventListener('change', apply);
  addEventListener('themechosen', apply);
  apply();
}

import { startRouter } from './router.js';
import { buildShell } from './shell.js';
import { loadLanguage } from './text/index.js';
import { guardTaps } from './ui/tap-guard.js';

loadLanguage().then(() => {
  buildShell();
  return startRouter().finally(guardTaps);
});

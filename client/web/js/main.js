import { startRouter } from './router.js';
import { buildShell } from './shell.js';
import { loadLanguage } from './text/index.js';

await loadLanguage();
buildShell();
// Not awaited: screens import modules that must not wait for this one.
startRouter();

import { pollNoticeAsVisitor } from './net/channel.js';
import { kept } from './prefs.js';
import { startRouter } from './router.js';
import { buildShell } from './shell.js';
import { loadLanguage } from './text/index.js';
import { guardTaps } from './ui/tap-guard.js';

// theme.js says whether the browser is too old, and recover.js reads how the start went.
const { dataset } = document.documentElement;

async function start() {
  dataset.start = 'starting';
  try {
    await loadLanguage();
  } catch {
    dataset.start = 'failed';
    return;
  }
  dataset.start = 'done';
  buildShell();
  await startRouter().finally(guardTaps);
  pollNoticeAsVisitor();
  // Without the service worker the page lacks only notifications and its offline screen.
  if (
    isSecureContext &&
    (location.protocol === 'https:' || kept('push') || matchMedia('(display-mode: standalone)').matches)
  )
    import('./rivals/push.js').then(({ start }) => start()).catch(() => {});
}

if (!('tooOld' in dataset)) start();

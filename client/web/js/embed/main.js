/** Starts `embed.html`, the page for another site's iframe. It has no player, and stores nothing. */
import { Refusal } from '../net/api.js';
import { assume } from '../prefs.js';
import { explain, known, loadLanguage, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { hint } from '../ui/parts.js';
import { showPuzzle } from './puzzle.js';
import { showReplay } from './replay.js';
import { words } from './text.js';

const { dataset } = document.documentElement;

async function start() {
  const query = new URLSearchParams(location.search);
  // An embed has no switch for its sound.
  assume('sound', false);
  assume('language', query.get('lang') ?? '');
  dataset.chosenTheme = query.get('theme') ?? 'auto';
  dispatchEvent(new Event('prefchange'));
  await loadLanguage();

  const root = /** @type {HTMLElement} */ (document.querySelector('main'));
  /** @type {import('./layout.js').Embedded | { failure: Wire.Failure }} */
  const embedded = JSON.parse(dataset.embed ?? '');
  if ('failure' in embedded) {
    const { failure } = embedded;
    const why = known(t.errors, failure.code) ? explain(new Refusal(failure)) : failure.message;
    fill(root, h('header', '', h('h1', '', words.missing), hint(why)));
  } else if (embedded.puzzle) showPuzzle(root, embedded, embedded.puzzle);
  else showReplay(root, embedded, query);
}

// A browser that is too old is left with the title.
if (!('tooOld' in dataset)) start();

import { render } from '../navigation.js';
import { reach, Refusal, ROOT } from '../net/api.js';
import { backOff, mayPass, retrying } from '../net/retry.js';
import { loadedStrings } from '../text/feature.js';
import { errorText, known, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { attempt, setTitle } from '../ui/notices.js';
import { blank, button, heading } from '../ui/parts.js';

/** The errors that trying again cannot fix. */
const LASTING =
  /^(no_such|challenge|closed)_|^(room_closed|not_found|class_only|analysis_off|not_owner|bad_owner_link)$/;

async function probe() {
  if ((await reach()) !== 'up') throw new Refusal({ code: 'network' });
}

/** @param {string} code */
export const needsSignIn = (code) => code === 'device_removed' || code === 'signed_out';

/** What someone whom the server does not know can do. The first two lead back to this address. */
export function signInActions() {
  const here = location.href.slice(ROOT.href.length).replace(/#.*/, '');
  const anew = async () => (await import('../keys/switch.js')).addGuest(here);
  return [
    button(t.haveKey, `key?then=${encodeURIComponent(here)}`, { kind: 'primary' }),
    button(t.startAnew, () => attempt(anew)),
    button(t.whoIsPlaying, 'players'),
  ];
}

/**
 * The screen for something that could not be opened. If the trouble may pass, it tries again by itself.
 * @param {Pick<import('../navigation.js').Page, 'root' | 'signal'>} page
 * @param {string} code
 */
export function showTrouble({ root, signal }, code) {
  const missing = code === 'missing_files';
  const { title, text } = [t, ...loadedStrings]
    .map(({ troubles }) => known(troubles ?? {}, missing ? 'network' : code))
    .find(Boolean) ?? { title: t.somethingWrong, text: errorText(code) };

  // A browser does not ask again for a module that has failed, so that takes a reload.
  // The server is asked first, because a reload without it lands on the browser's error page.
  const again = () => signal.aborted || (missing ? location.reload() : render(false));
  if (missing || mayPass(code)) {
    backOff(code === 'network' ? 1 : 3, signal)
      .then(() => retrying(probe, signal))
      .then(again, () => {});
  }

  const actions = LASTING.test(code)
    ? [button(t.nav.play, './', { kind: 'primary' }), button(t.inviteFriend, 'friend')]
    : [
        button(t.retry, () => attempt(() => probe().then(again)), { kind: 'primary' }),
        code === 'cookies_blocked' && button(t.watchGames, 'watch'),
      ];
  setTitle(title);
  fill(root, h('div', 'page', blank(heading(title), text, needsSignIn(code) ? signInActions() : actions)));
  root.querySelector('h1')?.focus();
}

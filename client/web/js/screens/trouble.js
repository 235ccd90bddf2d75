import { known, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { setTitle } from '../ui/notices.js';
import { blank, button, heading } from '../ui/parts.js';

/** Troubles that trying again cannot mend. */
const LASTING = ['no_such_room', 'room_closed', 'no_such_game', 'not_found', 'analysis_off'];

/**
 * The screen for something that could not be opened.
 * @param {Pick<import('../router.js').Page, 'root' | 'signal'>} page
 * @param {string} code
 */
export function showTrouble({ root, signal }, code) {
  const { title, text } = known(t.troubles, code) ?? {
    title: t.somethingWrong,
    text: known(t.errors, code) ?? t.errors.unknown,
  };
  const retry = () => location.reload();
  const actions = LASTING.includes(code)
    ? [button(t.nav.play, './', { kind: 'primary' }), button(t.inviteFriend, 'friend')]
    : [
        button(t.retry, retry, { kind: 'primary' }),
        code === 'cookies_blocked' && button(t.watchGames, 'watch'),
      ];
  if (code === 'network') addEventListener('online', retry, { signal });
  setTitle(title);
  fill(root, h('div', 'page', blank(heading(title), text, actions)));
  root.querySelector('h1')?.focus();
}

/** What any part of the page may show in the shell: a count on a place, and a notice above every screen. */
import { t } from '../text/index.js';
import { fill, h } from './dom.js';

/** @type {Map<import('../navigation.js').Place, number>} */
export const badges = new Map();

/**
 * @param {import('../navigation.js').Place} place
 * @param {number} count Zero for none.
 */
export function setBadge(place, count) {
  badges.set(place, count);
  dispatchEvent(new Event('badgechange'));
}

export const noticeBar = h('div', { class: 'notices', role: 'status' });

/** The board leaves room for the notices, which wrap differently when a phone is turned. */
const leaveRoom = () => document.body.style.setProperty('--notices', `${noticeBar.offsetHeight}px`);
new ResizeObserver(leaveRoom).observe(noticeBar);

/** @typedef {'urgent' | 'usual' | 'patient'} Rank A notice is urgent while someone is waiting. */

/** @type {Map<string, { draw: () => import('./dom.js').Child, rank: Rank }>} */
const notices = new Map();
let unfolded = false;
addEventListener('routechange', () => (unfolded = false));

/** Above a board on a short screen, the style sheet shows one notice, and a button for the others. @param {number} others */
function unfoldButton(others) {
  const onclick = () => {
    unfolded = !unfolded;
    drawNotices();
  };
  const sign = `${unfolded ? '−' : '+'}${others}`;
  const names = {
    'aria-label': `${sign}: ${t.otherNotices}`,
    'aria-expanded': unfolded,
    'data-key': 'unfold',
  };
  return h('button', { class: 'button square unfold', ...names, onclick }, sign);
}

export function drawNotices() {
  const shown = [...notices.values()]
    .map(({ draw, rank }) => ({ content: draw(), rank }))
    .filter(({ content }) => content);
  const foremost =
    shown.find(({ rank }) => rank === 'urgent') ??
    shown.filter(({ rank }) => rank === 'usual').at(-1) ??
    shown.at(-1);
  noticeBar.classList.toggle('folded', !unfolded);
  fill(
    noticeBar,
    shown.map((each) => h('div', each === foremost ? 'notice foremost' : 'notice', each.content)),
    shown.length > 1 && unfoldButton(shown.length - 1),
  );
  leaveRoom();
}

/**
 * @param {string} key Names the notice, to replace or remove it.
 * @param {(() => import('./dom.js').Child) | null} draw Called again at each change of screen or language.
 * @param {Rank} rank Where one notice fits, it is an urgent one, or else the newest that is not patient.
 */
export function setNotice(key, draw, rank = 'usual') {
  if (draw) notices.set(key, { draw, rank });
  else if (!notices.delete(key)) return;
  drawNotices();
}

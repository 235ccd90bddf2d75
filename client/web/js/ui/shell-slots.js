/** What any part of the page may show in the shell: a count on a place, and a notice above every screen. */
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
addEventListener('resize', leaveRoom);

/** @type {Map<string, () => import('./dom.js').Child>} */
const notices = new Map();

export function drawNotices() {
  const contents = [...notices.values()].map((draw) => draw()).filter(Boolean);
  fill(
    noticeBar,
    contents.map((content) => h('div', 'notice', content)),
  );
  leaveRoom();
}

/**
 * @param {string} key Names the notice, to replace or remove it.
 * @param {(() => import('./dom.js').Child) | null} draw Called again at each change of screen or language.
 */
export function setNotice(key, draw) {
  if (draw) notices.set(key, draw);
  else if (!notices.delete(key)) return;
  drawNotices();
}

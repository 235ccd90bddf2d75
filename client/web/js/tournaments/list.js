/** The person's own tournaments, and those that are open to anyone. */
import { api } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { known } from '../text/index.js';
import { codeBox } from '../ui/code-box.js';
import { fill, h } from '../ui/dom.js';
import { morePages } from '../ui/lists.js';
import { setTitle } from '../ui/notices.js';
import { button, chip, heading, hint } from '../ui/parts.js';
import { showForm } from './form.js';
import { rankText, settingsInBrief } from './phrases.js';
import { words } from './text.js';

/** @param {Wire.TournamentSummary} tournament */
function tile({ code, name, status, settings, entrants, host, you }) {
  const facts = [
    chip(known(words.statuses, status) ?? status, undefined, status === 'finished' ? '' : 'accent'),
    host && chip(words.hosting),
    you?.rank && status !== 'open'
      ? chip(rankText(you, entrants), 'leaderboards')
      : chip(words.entrants(entrants)),
  ];
  const about = [
    h('h3', '', h('bdi', '', name)),
    hint(settingsInBrief(settings).join(' · ')),
    h('div', 'chips', facts),
  ];
  return h('a', { class: 'tile', href: `t/${code}` }, h('div', 'about', about));
}

/**
 * @param {string} title
 * @param {(query: Wire.Query) => Promise<Wire.Tournaments>} load
 */
async function section(title, load) {
  const tiles = h('div', 'tiles');
  const add = async (/** @type {Wire.Query} */ query) => {
    const { tournaments, next } = await load(query);
    tiles.append(...tournaments.map(tile));
    return next;
  };
  const next = await add('');
  return tiles.hasChildNodes() && [h('h2', '', title), tiles, morePages(next, add)];
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  if (page.param === 'new') return showForm(page);
  const { root, signal } = page;
  const sections = await Promise.all([
    section(words.mine, (query) => asPlayer('GET', `me/tournaments${query}`, { signal })),
    section(words.open, (query) => api('GET', `tournaments${query}`, { signal })),
  ]);
  if (signal.aborted) return undefined;
  setTitle(words.tournaments);
  const make = button(words.create, 'tournaments/new', { kind: 'primary' });
  return fill(
    root,
    h('div', 'page', heading(words.tournaments), hint(words.intro), make, sections, codeBox()),
  );
}

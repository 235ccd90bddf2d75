/** `classes` lists a teacher's classes, `classes/join` takes an invitation, and `classes/ID/PART` is one class. */
import { go, render, rewrite } from '../navigation.js';
import { Refusal, refusedWith } from '../net/api.js';
import { asPlayer, identify, refreshMe } from '../net/identity.js';
import { isolated, known } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { setTitle } from '../ui/notices.js';
import { button, heading, hint, row, tabs } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';
import { words } from './teacher-text.js';
import './text.js';

/** @import { Page } from '../navigation.js' */

/**
 * A part of a class's screen gives its content. Each is loaded when it is opened.
 * @type {Record<string, () => Promise<(page: Page, group: Wire.Class) => import('../ui/dom.js').Child | Promise<import('../ui/dom.js').Child>>>}
 */
const PARTS = {
  pupils: async () => (await import('./roster.js')).rosterPart,
  cards: async () => (await import('./cards.js')).cardsPart,
  homework: async () => (await import('./homework.js')).homeworkPart,
  ask: async () => (await import('./ask.js')).askPart,
  league: async () => (await import('./league.js')).leaguePart,
  progress: async () => (await import('./progress.js')).progressPart,
};

/** @param {Page} page */
async function showList({ root, signal }) {
  const { classes } = await asPlayer('GET', 'me/classes', { signal });
  if (signal.aborted) return;
  const name = textInput({ required: true, maxlength: 60, dir: 'auto' });
  const create = async () =>
    go(`classes/${(await asPlayer('POST', 'classes', { body: { name: name.value } })).id}`);
  const tiles = classes.map(({ id, name, pupils }) =>
    h(
      'div',
      'tile feature',
      icon('people'),
      h(
        'div',
        '',
        h('h2', '', h('a', { href: `classes/${id}` }, isolated(name))),
        hint(words.pupilCount(pupils)),
      ),
      icon('next'),
    ),
  );
  setTitle(words.classes);
  const creating = h('div', 'card', form(create, field(words.className, name), submit(words.create)));
  fill(
    root,
    h('div', 'page', heading(words.classes), hint(words.classesHint), h('div', 'tiles', tiles), creating),
  );
}

/** @param {Page} page */
function showInvitation({ root }) {
  async function accept() {
    const { id } = await asPlayer('POST', 'me/classes', { body: { secret: location.hash.slice(1) } }).catch(
      (error) => {
        throw refusedWith(error, 'no_such_class') ? new Refusal({ code: 'used_invitation' }) : error;
      },
    );
    rewrite(`classes/${id}`);
    await render();
  }
  setTitle(words.classes);
  fill(
    root,
    h(
      'div',
      'page',
      heading(words.joinTitle),
      h('div', 'card', form(accept, hint(words.joinHint), submit(words.join))),
    ),
  );
}

/** @param {Page} page */
export async function show(page) {
  const { root, param: id, signal } = page;
  const part = page.rest[0] || 'pupils';
  if (!id) return showList(page);
  if (id === 'join') return showInvitation(page);
  const [group] = await Promise.all([
    asPlayer('GET', `classes/${id}`, { signal }),
    identify().then(refreshMe),
    loadStyle('coach'),
  ]);
  if (signal.aborted) return;
  if (part === 'screen') return (await import('./projector.js')).showProjector(page, group);
  const load = known(PARTS, part);
  if (!load) throw new Refusal({ code: 'not_found' });
  const content = await (await load())(page, group);
  if (signal.aborted) return;
  const links = Object.entries(words.tabs).map(([name, label]) => ({
    label,
    href: `classes/${id}/${name}`,
    current: name === part,
  }));
  const projector = button(words.projector, `classes/${id}/screen`, { icon: 'tv' });
  setTitle(group.name);
  fill(
    root,
    h(
      'div',
      'page wide class-page',
      h('div', 'spread', heading(isolated(group.name)), row(projector)),
      tabs(words.classes, links),
      content,
    ),
  );
}

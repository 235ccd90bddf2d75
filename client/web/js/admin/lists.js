/** The rows of the owner's page. */
import { isolated, known, language, number } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button, chip, hint } from '../ui/parts.js';
import { aliasText, confirmAndPerform, manage } from './acts.js';
import { words } from './text.js';

/** @import { Child } from '../ui/dom.js' */

/** @param {number} ms */
export const when = (ms) =>
  new Date(ms).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Child[]} rows @param {string} empty */
export const list = (rows, empty) => (rows.length ? h('ul', 'owner-list', rows) : hint(empty));

/** @param {Child} title @param {Child} detail @param {Child} [action] */
const line = (title, detail, action) => h('li', '', h('div', '', h('p', '', title), detail), action);

/** @param {string} verb @param {string} subject @param {string} key @param {() => unknown} action */
function rowButton(verb, subject, key, action) {
  const control = button(verb, action, { key });
  control.setAttribute('aria-label', `${verb} ${subject}`);
  return control;
}

/** @param {Wire.ModeratedPlayer} player @param {string} section @param {Child} [more] */
export function playerLine(player, section, more) {
  const marks = /** @type {const} */ (['banned', 'hidden', 'filtered']).filter((mark) => player[mark]);
  const chips = [
    more,
    player.reports > 0 && chip(words.reports(player.reports)),
    marks.map((mark) => chip(words.marks[mark])),
  ];
  const name = isolated(player.name);
  const action = rowButton(words.manage, name, `${section}-${player.id}`, () => manage(player));
  return line(name, [player.alias && hint(aliasText(player.alias)), h('div', 'chips', chips)], action);
}

/** @param {Wire.Suspect} suspect */
export const suspectLine = ({ player, found, hard }) =>
  playerLine(player, 'suspect', chip(words.found(found, hard)));

/** @param {'close_room' | 'close_tournament'} type @param {string} code @param {string} subject */
const closeButton = (type, code, subject) =>
  rowButton(words.close, subject, `close-${code}`, () =>
    confirmAndPerform({ type, code }, words.close, subject),
  );

/** @param {Wire.OverviewGame} game */
export function gameLine({ code, players, discs }) {
  const names = players.map(({ name }) => isolated(name)).join(' – ');
  const link = h('a', { href: `r/${code}`, 'data-key': `watch-${code}` }, names);
  return line(link, hint(words.discs(discs)), closeButton('close_room', code, names));
}

/** @param {Wire.OverviewTournament} tournament @param {boolean} finished */
export function tournamentLine({ code, name }, finished) {
  const link = h('a', { href: `t/${code}`, 'data-key': `watch-${code}` }, isolated(name));
  const remove = rowButton(words.acts.delete, isolated(name), `delete-${code}`, () =>
    confirmAndPerform({ type: 'delete_tournament', code }, words.acts.delete, isolated(name)),
  );
  const close = !finished && closeButton('close_tournament', code, isolated(name));
  return line(link, hint(code), [close, remove]);
}

/** @param {Wire.NodeStatus} node */
export const nodeLine = ({ address, version, started_ms: started, sockets, rooms }) =>
  line(address, [
    hint(words.nodeLoad(number(sockets), number(rooms))),
    hint(words.nodeSince(version, when(started))),
  ]);

/** @param {Wire.LoggedAct} entry */
export function logLine({ at_ms: at, act, subject, name, new_name: newName }) {
  const about = subject && `: ${isolated(name || subject)}`;
  return line([known(words.done, act) ?? act, about, newName && ` → ${isolated(newName)}`], hint(when(at)));
}

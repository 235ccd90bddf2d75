/** Reporting or blocking someone where they were met: in a room, a tournament or a public list. */
import { asPlayer, me } from '../net/identity.js';
import { isolated } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, redraw } from '../ui/dom.js';
import { attempt, toast } from '../ui/notices.js';
import { button, hint, row } from '../ui/parts.js';
import { words } from './report-text.js';

/** @typedef {{ id: string, name: string }} Named */
/** @typedef {{ id?: string | null, name: string } | null} Seen A seat or a line of a list, which may hold nobody. */

/** @param {Seen[]} players */
const others = (players) =>
  players.flatMap((player) =>
    player?.id && player.name && player.id !== me?.id ? [{ id: player.id, name: player.name }] : [],
  );

/** @param {Named[]} players */
function ask(players) {
  /** @param {Named} player */
  const send = async ({ id }) => {
    dialog.close();
    await asPlayer('POST', 'reports', { body: { player: id } });
    toast(words.sent);
  };
  /** @param {Named} player */
  const block = async ({ id, name }) => {
    dialog.close();
    await asPlayer('PUT', `me/blocks/${id}`);
    toast(words.blocked(isolated(name)));
  };
  const options = players.map((player) =>
    h(
      'div',
      'row wrap',
      button(words.reportName(isolated(player.name)), () => attempt(() => send(player))),
      button(words.blockName(isolated(player.name)), () => attempt(() => block(player))),
    ),
  );
  const dialog = openDialog(words.report, hint(words.hint), h('div', 'stack', options));
}

/**
 * Nothing, if there is nobody else to report.
 * @param {() => Seen[]} players Those on screen, asked again at each press.
 */
export const reportButton = (players) =>
  others(players()).length > 0 && row(button(words.report, () => ask(others(players())), { kind: 'quiet' }));

/** @param {Wire.Tournament} tournament */
export function reportTitleButton({ title_id: id, name }) {
  const send = async () => {
    if (!(await confirmed(words.titleQuestion(isolated(name))))) return;
    await asPlayer('POST', 'reports', { body: { player: id } });
    toast(words.sent);
  };
  return row(button(words.reportTitle, () => attempt(send), { kind: 'quiet' }));
}

/** @param {import('../slots.js').RoomSlots} slots */
export function mount({ cards }) {
  cards.classList.add('reporting');
  return (/** @type {Wire.State} */ { players }) =>
    redraw(cards, [others(players), words.report], () => reportButton(() => players));
}

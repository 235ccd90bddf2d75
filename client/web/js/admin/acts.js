/** What the owner does to a player, a room or a tournament. */
import { keySheet } from '../keys/sheet.js';
import { api } from '../net/api.js';
import { isolated, known } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { field, form, submit, textInput } from '../ui/forms.js';
import { attempt, toast } from '../ui/notices.js';
import { button, hint } from '../ui/parts.js';
import { loadStyle } from '../ui/style.js';
import { words } from './text.js';

/** Fires `done` after each act. */
export const acts = new EventTarget();

/** @param {Wire.OwnerAct} act */
export async function perform(act) {
  const { changed } = await api('POST', 'admin/acts', { body: act });
  toast(changed ? words.done[act.type] : words.unchanged);
  acts.dispatchEvent(new Event('done'));
}

/**
 * Asks first, where the act ends something.
 * @param {Wire.OwnerAct} act
 * @param {string} verb
 * @param {string} subject
 */
export async function confirmAndPerform(act, verb, subject) {
  const text = known(words.warnings, act.type);
  if (text && !(await confirmed({ title: `${verb}: ${subject}`, text, yes: verb }))) return;
  await attempt(() => perform(act));
}

/** @param {string} player @param {string} name */
async function giveKey(player, name) {
  const title = `${words.giveKey}: ${isolated(name)}`;
  if (!(await confirmed({ title, text: words.giveKeyWarning, yes: words.giveKey }))) return;
  await loadStyle('keys');
  const issued = await api('POST', 'admin/keys', { body: { player } });
  openDialog(
    words.done.key,
    keySheet(issued, name),
    button(words.print, () => print()),
  );
  acts.dispatchEvent(new Event('done'));
}

/** Whose name it is, and where they use it. @param {Wire.AliasUse} alias */
export function aliasText({ own_name: own, tournament, is_title: isTitle }) {
  if (!tournament) return words.madeUpFor(isolated(own));
  return (isTitle ? words.hostedBy : words.entrantOf)(isolated(own), tournament);
}

/** @param {Wire.ModeratedPlayer} player */
export function manage({ id, name, hidden, filtered, banned, reports, alias }) {
  const input = textInput({ dir: 'auto' });
  const rename = async () => {
    await perform({ type: 'rename', player: id, name: input.value.trim() || undefined });
    dialog.close();
  };
  /** @param {keyof typeof words.acts} type */
  const choice = (type) =>
    button(
      words.acts[type],
      () => {
        dialog.close();
        return confirmAndPerform({ type, player: id }, words.acts[type], isolated(alias?.own_name ?? name));
      },
      { kind: type === 'delete' ? 'danger' : undefined },
    );
  const titleOf = alias?.is_title && alias.tournament;
  /** @param {string} code */
  const deleteTournament = (code) => {
    dialog.close();
    return confirmAndPerform({ type: 'delete_tournament', code }, words.acts.delete, isolated(name));
  };
  const dialog = openDialog(
    isolated(name),
    alias && hint(`${aliasText(alias)}. ${words.actsOnPlayer}`),
    h(
      'div',
      'stack',
      !banned && !hidden && choice('hide'),
      !banned && (hidden || filtered) && choice('show'),
      reports > 0 && choice('dismiss'),
      titleOf ? button(words.deleteTournament, () => deleteTournament(titleOf)) : null,
      button(words.giveKey, () => {
        dialog.close();
        return attempt(() => giveKey(id, name));
      }),
    ),
    form(rename, field(words.newName, input), hint(words.newNameHint), submit(words.rename, '')),
    h('div', 'row', choice(banned ? 'unban' : 'ban'), choice('delete')),
  );
}

/** The people whom the player has played, and those whom they block. */
import { render } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { isolated, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { morePages } from '../ui/lists.js';
import { setTitle } from '../ui/notices.js';
import { blank, button, card, chip, heading, hint } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { challenger, labelled, line, list, oneAtATime } from './parts.js';
import { words } from './text.js';

/** How often the page asks who is online. */
const REFRESH_MS = 10_000;

/** @param {'PUT' | 'DELETE'} method @param {string} id */
async function changeBlock(method, id) {
  await asPlayer(method, `me/blocks/${id}`);
  await render(false);
}

/** @param {Wire.Rival} rival */
function openOptions({ id, name }) {
  const block = async () => {
    dialog.close();
    if (await confirmed(words.blockQuestion(isolated(name)))) await changeBlock('PUT', id);
  };
  const dialog = openDialog(
    isolated(name),
    button(words.otherTerms, `friend/${id}`, { icon: 'games' }),
    button(words.block, oneAtATime(block), { icon: 'shield' }),
  );
}

/** @param {Wire.Rival} rival */
function rivalLine(rival) {
  const [{ id }, name] = [rival, isolated(rival.name)];
  const challenge = button(words.challenge, challenger({ rival: id, first: 'random' }), {
    kind: 'primary',
    key: `challenge-${id}`,
  });
  return line(
    [name, ' ', rival.online && chip(words.isOnline, undefined, 'online')],
    words.score(rival),
    labelled(challenge, words.challengeName(name)),
    button(words.options(name), () => openOptions(rival), {
      icon: 'more',
      iconOnly: true,
      kind: 'quiet',
      key: `options-${id}`,
    }),
  );
}

/** @param {Wire.Rival[]} rivals */
const rivalLines = (rivals) => rivals.filter(({ blocked }) => !blocked).map(rivalLine);

/** @param {Wire.BlockedPlayer} player */
function blockedLine({ id, name }) {
  const unblock = button(
    words.unblock,
    oneAtATime(() => changeBlock('DELETE', id)),
  );
  const shown = name ? isolated(name) : words.unnamed;
  return line(shown, null, labelled(unblock, words.unblockName(shown)));
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @type {[Wire.Rivals, Wire.Blocks]} */
  const [first, blocks] = await Promise.all([
    asPlayer('GET', 'me/rivals', { signal }),
    asPlayer('GET', 'me/blocks', { signal }),
  ]);
  if (signal.aborted) return;
  const [latest, older] = [list(), list()];
  /** @param {Wire.Rivals} page */
  const drawLatest = ({ rivals }) => redraw(latest, rivals, () => rivalLines(rivals));
  drawLatest(first);
  const update = betweenPresses(drawLatest);
  const refresh = () => asPlayer('GET', 'me/rivals', { signal }).then(update, () => {});
  every(REFRESH_MS, () => document.hidden || older.firstChild || refresh(), signal);
  const more = morePages(first.next, async (after) => {
    const page = await asPlayer('GET', `me/rivals${after}`);
    older.append(...rivalLines(page.rivals));
    return page.next;
  });

  setTitle(words.rivals);
  fill(
    root,
    h(
      'div',
      'page',
      heading(words.rivals),
      latest.firstChild || first.next
        ? [hint(words.rivalsHint), h('div', 'card', h('div', '', latest, older), more)]
        : blank(
            h('h2', '', words.noRivals),
            words.noRivalsHint,
            button(t.quickMatch, 'quick', { kind: 'primary' }),
            button(t.playFriend, 'friend'),
          ),
      blocks.players.length > 0 && card(words.blocked, list(blocks.players.map(blockedLine))),
    ),
  );
}

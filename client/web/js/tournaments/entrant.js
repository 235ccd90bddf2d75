/** One entrant's games, and what the host can do for them. */
import { reportButton } from '../admin/report.js';
import { refusedWith } from '../net/api.js';
import { isolated, language, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { field, form, spokenCode, submit, textInput } from '../ui/forms.js';
import { attempt } from '../ui/notices.js';
import { button, hint, row } from '../ui/parts.js';
import { gameList } from './games.js';
import { score } from './phrases.js';
import { nameText } from './tables.js';
import { words } from './text.js';

/** @import { Feed } from './feed.js' */

/** @param {Feed} feed @param {Wire.Standing} line */
async function offerPlace(feed, { entrant, name, id }) {
  const { code, qr_svg: qr, expires_in_s: lasts } = await feed.act('POST', `entrants/${entrant}/transfer`);
  const image = h('img', {
    class: 'qr',
    src: `data:image/svg+xml,${encodeURIComponent(qr)}`,
    alt: t.qrCode,
    width: 200,
    height: 200,
  });
  const dialog = openDialog(
    words.transferTitle(isolated(name)),
    h('div', 'stack centred', image, spokenCode(code)),
    hint(words.transferHint(lasts / 60)),
  );
  const open = new AbortController();
  dialog.addEventListener('close', () => open.abort());
  feed.follow(() => {
    const holder = feed.tournament?.standings.find((line) => line.entrant === entrant);
    if (holder && holder.id !== id) dialog.close();
  }, open.signal);
}

/** @param {Feed} feed @param {Wire.Standing} line @param {() => void} close */
function hostActions(feed, line, close) {
  const path = /** @type {const} */ (`entrants/${line.entrant}`);
  const name = textInput({ value: line.name, dir: 'auto', required: true });
  const rename = () => feed.act('PATCH', path, { name: name.value }).then(close);
  const remove = async () => {
    close();
    if (await confirmed(words.removeQuestion(isolated(line.name)))) attempt(() => feed.act('DELETE', path));
  };
  const transfer = () => {
    close();
    attempt(() =>
      offerPlace(feed, line).catch((error) => {
        if (!refusedWith(error, 'class_only')) throw error;
        openDialog(words.transferTitle(isolated(line.name)), h('p', '', words.useCard));
      }),
    );
  };
  return [
    form(rename, row(field(words.columns.name, name), submit(words.rename, 'fixed'))),
    row(
      feed.tournament?.status !== 'finished' && button(words.transfer, transfer, { icon: 'device' }),
      button(words.remove, remove, { kind: 'danger' }),
    ),
  ];
}

/** @param {Feed} feed @param {Wire.Standing} line */
export function openEntrant(feed, line) {
  const hasBegun = feed.tournament?.status !== 'open';
  const facts = [words.points(score(line.points))];
  const tieBreaks = [line.buchholz, line.sonneborn_berger].flatMap(
    (it) => it?.toLocaleString(language) ?? [],
  );
  if (tieBreaks.length) facts.push(words.tieBreak(tieBreaks.join(' / ')));
  const summary = hint(facts.join(' · '));
  const dialog = openDialog(
    nameText(line),
    hasBegun && summary,
    feed.tournament?.host && line.name && hostActions(feed, line, () => dialog.close()),
    hasBegun ? gameList(feed, `entrant=${line.entrant}`) : hint(words.noGames),
    reportButton(() => [line]),
  );
  const open = new AbortController();
  dialog.addEventListener('close', () => open.abort());
  // A correction made from here would make these figures stale, so they are hidden if the points change.
  feed.follow(() => {
    summary.hidden =
      feed.tournament?.standings.find((it) => it.entrant === line.entrant)?.points !== line.points;
  }, open.signal);
}

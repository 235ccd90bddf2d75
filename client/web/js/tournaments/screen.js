/** `/t/CODE`: the entrant's game while they have one, and otherwise the tournament's own page. */
import { rewrite } from '../navigation.js';
import { Refusal } from '../net/api.js';
import { showTrouble } from '../screens/trouble.js';
import { codeBox } from '../ui/code-box.js';
import { fill, h, within } from '../ui/dom.js';
import { announce, setTitle, toast } from '../ui/notices.js';
import { heading } from '../ui/parts.js';
import { feedOf } from './attendance.js';
import { claimFromLink, placeCodeButton } from './entry.js';
import { showOverview } from './overview.js';
import { words } from './text.js';

/** How long a game's result stays on screen. */
const LINGER_MS = 3000;

/** @type {typeof import('../screens/room.js').showRoom | undefined} */
let showRoom;

/** The room's scripts are a third of this screen's size, so they are fetched only once the person has entered. */
const loadRoom = async () => void ({ showRoom } = await import('../screens/room.js'));

/** @param {Wire.Tournament} tournament @param {number} leg */
function gameTitle({ you, settings, round }, leg) {
  const later = leg > settings.games ? words.decider : words.secondGame;
  const which = leg > 1 ? later : round > 0 && words.round(round);
  return [you?.rank && `${words.columns.rank} ${you.rank}`, which].filter(Boolean).join(' · ');
}

/**
 * `/t`, the short address that the projector shows to whoever cannot scan.
 * @param {import('../navigation.js').Page} page
 */
function askForCode({ root }) {
  setTitle(words.tournaments);
  fill(root, h('div', 'page', heading(words.tournaments), codeBox()));
}

/** @param {import('../navigation.js').Page} page */
export async function show(page) {
  const { root, signal } = page;
  if (!page.param) return askForCode(page);
  const code = decodeURIComponent(page.param)
    .replace(/[\s\p{Pd}]/gu, '')
    .toUpperCase();
  if (!/^[A-Z0-9]{8}$/.test(code)) throw new Refusal({ code: 'no_such_tournament' });
  if (page.rest[0] === 'screen') return (await import('./projector.js')).showProjector(page, code);

  const placeCode = location.hash.slice(1);
  rewrite(`t/${code}`);
  const feed = feedOf(code, signal);

  /** @type {{ room: string | null, stop: AbortController } | null} */
  let showing = null;
  let lingering = 0;
  /** @type {number | undefined} */
  let place;

  function switchView() {
    lingering = 0;
    const { tournament } = feed;
    const room = tournament?.you?.room ?? null;
    if (tournament?.you && !showRoom)
      loadRoom().then(switchView, () => signal.aborted || showTrouble(page, 'missing_files'));
    if (signal.aborted || !tournament || showing?.room === room || (room && !showRoom)) return;
    const isChange = Boolean(showing);
    showing?.stop.abort();
    showing = { room, stop: within(signal) };
    const view = { root, signal: showing.stop.signal };
    if (room && showRoom) {
      const leg = tournament.you?.leg ?? 1;
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      const table = showRoom(view, room, { title: () => gameTitle(tournament, leg), gone: switchView });
      table.layout.cards.append(placeCodeButton(feed));
      announce(words.yourGame);
      if (leg > tournament.settings.games) toast(words.deciderRule);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    } else showOverview(view, feed);
    if (!isChange) return;
    scrollTo(0, 0);
    root.querySelector('h1')?.focus({ preventScroll: true });
  }

  feed.follow(() => {
    if (feed.trouble) {
      showing?.stop.abort();
      showing = null;
      showTrouble(page, feed.trouble);
      return;
    }
    const you = feed.tournament?.you;
    const moved = place !== you?.entrant;
    if (moved && showing && feed.tournament?.passed_on) announce(words.placeMoved);
    place = you?.entrant;
    if (!showing?.room || !you || moved) switchView();
    else if (showing.room !== you.room) lingering ||= setTimeout(switchView, LINGER_MS);
  }, signal);
  await feed.ready(signal);
  if (placeCode && !feed.trouble && !signal.aborted) claimFromLink(feed, placeCode);
}

/** What waits for the player and what has ended, on every screen: a count, a sound and a notice. */
import { route } from '../navigation.js';
import { subscribe } from '../net/channel.js';
import { asPlayer } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { endingText } from '../room/endings.js';
import { words as roomWords } from '../room/online-text.js';
import { headline, isolated, known, reasonText, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { announce, setTitleCount, toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setBadge, setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { words } from './text.js';

const SETTLED_MS = 5000;
export const CROSS = /** @type {const} */ ({ icon: 'close', iconOnly: true, kind: 'quiet' });

const showNotice = betweenPresses(setNotice);

/** @param {Wire.InboxItem} item */
export function sentence({ kind, name, offer }) {
  const offered = offer && known(t.offers, offer)?.received(isolated(name));
  if (kind === 'offer' && offered) return offered;
  const waits = (known(words.items, kind) ?? words.items.your_turn)(isolated(name));
  return offered ? `${waits}. ${offered}` : waits;
}

/** @param {Wire.InboxEnding} ending */
export function endingSentence(ending) {
  const [{ result, seat }, name] = [ending, isolated(ending.name)];
  if (!result) return endingText(ending, name);
  return roomWords.gameEnded(name, `${headline({ players: [] }, result, [seat])} · ${reasonText(result)}`);
}

/** The end of someone else's request is listed, but the player was not waiting for it. @param {Wire.InboxEnding} ending */
const wasAwaited = ({ yours, subject }) => yours || ['game', 'room', 'seat'].includes(subject);

/** @param {string} code */
export const markRead = (code) => asPlayer('DELETE', `me/inbox/${code}`);

/** @param {Wire.InboxItem} item */
export const keyOf = ({ kind, code, offer }) => [kind, code, offer].filter(Boolean).join('-');

/** Keeps the badge and the tab's title true, and calls the player when something new waits. */
export function start() {
  /** @type {Wire.InboxItem[]} */
  let items = [];
  /** @type {Wire.InboxEnding[]} */
  let endings = [];
  /** The challenges whose notice was put aside. */
  const dismissed = new Set();
  // The room on screen is not counted.
  const elsewhere = () => items.filter(({ code }) => code !== route().param.toUpperCase());

  /** @param {Wire.InboxEnding} ending */
  const isOnScreen = ({ code, game }) => code === route().param.toUpperCase() || game === route().param;

  /** Tells each ending once on this device, since it stays in the list until it is dismissed. */
  function tellEndings() {
    // A room says how everything else in it has ended, but not why its seat is free.
    const latest = endings.find((it) => wasAwaited(it) && (it.subject === 'seat' || !isOnScreen(it)));
    if (!latest || document.hidden || latest.ended_ms <= (kept('toldEnding') ?? 0)) return;
    keep('toldEnding', latest.ended_ms);
    (route().name === 'people' ? announce : toast)(endingSentence(latest));
  }

  function draw() {
    tellEndings();
    const count = elsewhere().length + endings.filter((it) => wasAwaited(it) && !isOnScreen(it)).length;
    setBadge('people', count);
    setTitleCount(count);
    const read = !document.hidden && endings.find(isOnScreen);
    // If this fails, the ending stays in the list.
    if (read) markRead(read.code).catch(() => {});
    // Only a challenge with a clock cannot wait until the person looks.
    const urgent = elsewhere().find(
      ({ kind, clock, code }) => kind === 'challenge' && clock && !dismissed.has(code),
    );
    const dismiss = () => {
      dismissed.add(urgent?.code);
      draw();
    };
    const notice =
      urgent &&
      (() => [
        h('p', '', sentence(urgent)),
        row(button(words.see, `r/${urgent.code}`, { kind: 'primary' }), button(words.later, dismiss, CROSS)),
      ]);
    // In a room or a tournament a notice would move the board, and People lists it already.
    showNotice('challenge', notice && !['r', 't', 'people'].includes(route().name) ? notice : null, 'urgent');
  }

  subscribe('inbox', (/** @type {Wire.Inbox} */ inbox) => {
    const before = items.map(keyOf);
    ({ items, endings } = inbox);
    const fresh = elsewhere().find((item) => !before.includes(keyOf(item)));
    if (fresh) {
      announce(sentence(fresh));
      // What was already waiting when the page opened makes no sound.
      if (performance.now() > SETTLED_MS) chime('notice');
    }
    draw();
  });
  addEventListener('routechange', draw);
  document.addEventListener('visibilitychange', draw);
  addEventListener('identitychange', () => {
    [items, endings] = [[], []];
    draw();
  });
}

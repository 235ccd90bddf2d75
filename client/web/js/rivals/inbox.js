/** What waits for the player, what they wait for, and what has ended: lists in People, and a count on every screen. */
import { route } from '../navigation.js';
import { subscribe } from '../net/channel.js';
import { asPlayer } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { endingText } from '../room/endings.js';
import { words as roomWords } from '../room/online-text.js';
import { headline, isolated, known, language, reasonText, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, redraw } from '../ui/dom.js';
import { announce, attempt, setTitleCount, toast } from '../ui/notices.js';
import { button, card, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setBadge, setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { labelled, line, list, oneAtATime, termsText } from './parts.js';
import { words } from './text.js';

const MINUTE_MS = 60_000;
const SETTLED_MS = 5000;
const CROSS = /** @type {const} */ ({ icon: 'close', iconOnly: true, kind: 'quiet' });

const showNotice = betweenPresses(setNotice);

/** @param {Wire.InboxItem} item */
function sentence({ kind, name, offer }) {
  const offered = offer && known(t.offers, offer)?.received(isolated(name));
  if (kind === 'offer' && offered) return offered;
  const waits = (known(words.items, kind) ?? words.items.your_turn)(isolated(name));
  return offered ? `${waits}. ${offered}` : waits;
}

/** @param {Wire.InboxEnding} ending */
function endingSentence(ending) {
  const [{ result, seat }, name] = [ending, isolated(ending.name)];
  if (!result) return endingText(ending, name);
  return roomWords.gameEnded(name, `${headline({ players: [] }, result, [seat])} · ${reasonText(result)}`);
}

/** The end of someone else's request is listed, but the player was not waiting for it. @param {Wire.InboxEnding} ending */
const wasAwaited = ({ yours, subject }) => yours || subject === 'game' || subject === 'room';

/** @param {string} code */
const markRead = (code) => asPlayer('DELETE', `me/inbox/${code}`);

/** @param {Wire.InboxItem} item */
const keyOf = ({ kind, code, offer }) => [kind, code, offer].filter(Boolean).join('-');

/** @param {number} deadline */
function timeLeft(deadline) {
  const minutes = Math.max(1, Math.round((deadline - Date.now()) / MINUTE_MS));
  const format = new Intl.RelativeTimeFormat(language);
  if (minutes < 90) return format.format(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours < 48 ? format.format(hours, 'hour') : format.format(Math.round(hours / 24), 'day');
}

/** @param {Wire.InboxItem} item */
function askHowToDecline({ code, name, rival, ...item }) {
  const decline = () => attempt(() => asPlayer('DELETE', `rooms/${code}`));
  const block = async () => {
    if (await confirmed(words.blockQuestion(isolated(name)))) await asPlayer('PUT', `me/blocks/${rival}`);
  };
  /** @param {() => unknown} action */
  const closing = (action) => () => {
    dialog.close();
    action();
  };
  const dialog = openDialog(
    sentence({ code, name, rival, ...item }),
    row(
      button(words.block, closing(oneAtATime(block))),
      button(t.decline, closing(decline), { kind: 'primary' }),
    ),
  );
}

/** @param {Wire.InboxItem} item */
function itemLine(item) {
  const [text, key, challenge] = [sentence(item), keyOf(item), item.kind === 'challenge'];
  const detail = [termsText(item), item.deadline_ms && words.endsIn(timeLeft(item.deadline_ms))];
  const action = challenge || item.kind === 'offer' ? words.see : words.play;
  return line(
    text,
    detail.filter(Boolean).join(' · '),
    labelled(button(action, `r/${item.code}`, { kind: 'primary', key }), `${action}: ${text}`),
    challenge &&
      button(`${t.decline}: ${text}`, () => askHowToDecline(item), { ...CROSS, key: `decline-${key}` }),
  );
}

/** @param {Wire.InboxItem} item */
function sentLine(item) {
  const { kind, code } = item;
  const text = (known(words.sent, kind) ?? words.sent.challenge)(isolated(item.name));
  const detail = [termsText(item), item.deadline_ms && words.endsIn(timeLeft(item.deadline_ms))];
  const withdraw = oneAtATime(() => asPlayer('DELETE', `rooms/${code}`));
  return line(
    text,
    detail.filter(Boolean).join(' · '),
    labelled(button(words.see, `r/${code}`, { key: `sent-${code}` }), `${words.see}: ${text}`),
    kind === 'challenge' && button(`${t.withdraw}: ${text}`, withdraw, { ...CROSS, key: `withdraw-${code}` }),
  );
}

/** @param {Wire.InboxEnding} ending */
function endingLine(ending) {
  const [{ code, subject }, text] = [ending, endingSentence(ending)];
  const [key, closed] = [`${subject}-${code}`, subject === 'challenge' || subject === 'room'];
  const dismiss = oneAtATime(() => markRead(code));
  return line(
    text,
    null,
    !closed && labelled(button(words.see, `r/${code}`, { key: `ended-${key}` }), `${words.see}: ${text}`),
    button(`${words.dismiss}: ${text}`, dismiss, { ...CROSS, key: `dismiss-${key}` }),
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export function mount({ root, signal }) {
  /** @param {Wire.Inbox} inbox */
  const draw = ({ items, sent, endings }) =>
    redraw(root, [items, sent, endings], () => [
      items.length > 0 && card(words.inbox, list(items.map(itemLine))),
      endings.length > 0 && card(words.endings, list(endings.map(endingLine))),
      sent.length > 0 && card(words.youWait, list(sent.map(sentLine))),
    ]);
  subscribe('inbox', betweenPresses(draw), signal);
}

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
    const [latest] = endings.filter((it) => wasAwaited(it) && !isOnScreen(it));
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
    // In a room a notice would move the board, and People lists it already.
    showNotice('challenge', notice && !['r', 'people'].includes(route().name) ? notice : null);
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

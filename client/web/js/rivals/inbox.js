/** The rooms that are waiting for the player: a list in People, and a count on every screen. */
import { route } from '../navigation.js';
import { subscribe } from '../net/channel.js';
import { asPlayer } from '../net/identity.js';
import { isolated, known, language, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, redraw } from '../ui/dom.js';
import { announce, attempt, setTitleCount } from '../ui/notices.js';
import { button, card, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { setBadge, setNotice } from '../ui/shell-slots.js';
import { chime } from '../ui/sound.js';
import { labelled, line, list, oneAtATime, termsText } from './parts.js';
import { words } from './text.js';

const MINUTE_MS = 60_000;
const SETTLED_MS = 5000;

const showNotice = betweenPresses(setNotice);

/** @param {Wire.InboxItem} item */
const sentence = ({ kind, name }) => (known(words.items, kind) ?? words.items.your_turn)(isolated(name));

/** @param {Wire.InboxItem} item */
const keyOf = ({ kind, code }) => `${kind}-${code}`;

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
  const action = challenge ? words.see : words.play;
  return line(
    text,
    detail.filter(Boolean).join(' · '),
    labelled(button(action, `r/${item.code}`, { kind: 'primary', key }), `${action}: ${text}`),
    challenge &&
      button(`${t.decline}: ${text}`, () => askHowToDecline(item), {
        icon: 'close',
        iconOnly: true,
        kind: 'quiet',
        key: `decline-${key}`,
      }),
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export function mount({ root, signal }) {
  /** @param {Wire.Inbox} inbox */
  const draw = ({ items }) =>
    redraw(root, items, () => items.length > 0 && card(words.inbox, list(items.map(itemLine))));
  subscribe('inbox', betweenPresses(draw), signal);
}

/** Keeps the badge and the tab's title true, and calls the player when something new waits. */
export function start() {
  /** @type {Wire.InboxItem[]} */
  let items = [];
  /** The challenges whose notice was put aside. */
  const dismissed = new Set();
  // The room on screen is not counted.
  const elsewhere = () => items.filter(({ code }) => code !== route().param.toUpperCase());

  function draw() {
    setBadge('people', elsewhere().length);
    setTitleCount(elsewhere().length);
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
        row(
          button(words.see, `r/${urgent.code}`, { kind: 'primary' }),
          button(words.later, dismiss, { icon: 'close', iconOnly: true, kind: 'quiet' }),
        ),
      ]);
    // In a room a notice would move the board, and People lists it already.
    showNotice('challenge', notice && !['r', 'people'].includes(route().name) ? notice : null);
  }

  subscribe('inbox', (/** @type {Wire.Inbox} */ inbox) => {
    const before = items.map(keyOf);
    items = inbox.items;
    const fresh = elsewhere().find((item) => !before.includes(keyOf(item)));
    if (fresh) {
      announce(sentence(fresh));
      // What was already waiting when the page opened makes no sound.
      if (performance.now() > SETTLED_MS) chime('notice');
    }
    draw();
  });
  addEventListener('routechange', draw);
  addEventListener('identitychange', () => {
    items = [];
    draw();
  });
}

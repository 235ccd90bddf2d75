/** At the top of People: the game that waits for the player, then the rest of their inbox. */
import { other } from '../board/cells.js';
import { figure } from '../board/frame.js';
import { api } from '../net/api.js';
import { subscribe } from '../net/channel.js';
import { asPlayer, me } from '../net/identity.js';
import { isolated, known, language, seatName, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { redraw } from '../ui/dom.js';
import { lead, OPENING } from '../ui/lead.js';
import { attempt } from '../ui/notices.js';
import { button, card, row } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { CROSS, endingSentence, keyOf, markRead, sentence } from './inbox.js';
import { labelled, line, list, oneAtATime, termsText } from './parts.js';
import { words } from './text.js';

const MINUTE_MS = 60_000;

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
const detailOf = (item) =>
  [termsText(item), item.deadline_ms && words.endsIn(timeLeft(item.deadline_ms))].filter(Boolean).join(' · ');

/** @param {Wire.InboxItem} item */
function answers(item) {
  const [text, key, challenge] = [sentence(item), keyOf(item), item.kind === 'challenge'];
  const action = challenge || item.kind === 'offer' ? words.see : words.play;
  return [
    labelled(button(action, `r/${item.code}`, { kind: 'primary', key }), `${action}: ${text}`),
    challenge &&
      button(`${t.decline}: ${text}`, () => askHowToDecline(item), { ...CROSS, key: `decline-${key}` }),
  ];
}

/** @param {Wire.InboxItem} item */
const itemLine = (item) => line(sentence(item), detailOf(item), answers(item));

/** @param {Wire.InboxItem} item */
function sentLine(item) {
  const { kind, code } = item;
  const text = (known(words.sent, kind) ?? words.sent.challenge)(isolated(item.name));
  const withdraw = oneAtATime(() => asPlayer('DELETE', `rooms/${code}`));
  return line(
    text,
    detailOf(item),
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

/** @param {Wire.InboxItem} item @param {Wire.MyRoom[]} rooms */
function itemLead(item, rooms) {
  const game = rooms.find(({ code }) => code === item.code) ?? { moves: '', starter: 1, board: item.board };
  const content = {
    picture: figure(game),
    label: words.inbox,
    title: sentence(item),
    detail: detailOf(item),
  };
  return lead(content, answers(item));
}

/** While nothing waits for the player: their game under way, their class, or an invitation to play. @param {Wire.MyRoom[]} rooms @param {Wire.ClassSummary} [group] */
function quietLead(rooms, group) {
  const room = rooms.find(({ mode, players }) => mode === 'online' && !players.includes(null));
  if (room) {
    const title = words.gameWith(seatName(room, other(room.you[0])));
    const detail = `${room.your_turn ? t.yourTurn : t.theirTurn} · ${termsText(room)}`;
    const open = labelled(button(words.see, `r/${room.code}`), `${words.see}: ${title}`);
    return lead({ picture: figure(room), label: t.underWay, title, detail }, open);
  }
  const picture = figure(OPENING);
  if (!group) return lead({ picture, title: t.playFriend, detail: t.playFriendHint });
  const open = me?.class
    ? button(words.whoIsHere, 'class', { kind: 'primary' })
    : button(words.openClass, `classes/${group.id}`, { kind: 'primary' });
  return lead(
    { picture, label: words.yourClass, title: isolated(group.name), detail: words.pupils(group.pupils) },
    open,
  );
}

/** @param {{ root: HTMLElement, signal: AbortSignal }} slot */
export async function mount({ root, signal }) {
  /** @type {Omit<Wire.Inbox, 'type'> | undefined} */
  let inbox;
  /** @type {Wire.MyRoom[]} */
  let rooms = [];
  let group = me?.class ?? undefined;
  let asked = 0;

  const draw = betweenPresses(() => {
    const { items: [first, ...rest] = [], sent = [], endings = [] } = inbox ?? {};
    const top = first ? rooms.find(({ code }) => code === first.code)?.moves : rooms;
    redraw(root, [first, rest, sent, endings, top, group], () => [
      first ? itemLead(first, rooms) : quietLead(rooms, group),
      rest.length > 0 && card(words.alsoWaiting, list(rest.map(itemLine))),
      endings.length > 0 && card(words.endings, list(endings.map(endingLine))),
      sent.length > 0 && card(words.youWait, list(sent.map(sentLine))),
    ]);
  });

  /** The inbox has no moves, so the boards are asked for at each change of it. If that fails, the old ones do. */
  async function refresh() {
    const turn = ++asked;
    const answer = await api('GET', 'me/rooms', { signal }).catch(() => null);
    if (answer && turn === asked) ({ rooms } = answer);
    draw();
  }

  draw();
  if (me?.teaches) [group] = (await api('GET', 'me/classes', { signal }).catch(() => null))?.classes ?? [];
  // A visitor has no inbox yet, and a banned player is sent none.
  await new Promise((drawn) => {
    const heard = (/** @type {Wire.Inbox} */ latest) => {
      inbox = latest;
      refresh().then(drawn);
    };
    subscribe('inbox', heard, signal);
    if (!me || me.banned) drawn(null);
  });
}

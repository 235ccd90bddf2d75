/** The bots that are online, each challenged with one tap. */
import { reportButton } from '../admin/report.js';
import { boardChoice, measures } from '../board/choice.js';
import { go } from '../navigation.js';
import { api } from '../net/api.js';
import { openRoom } from '../net/identity.js';
import { backOff, retrying } from '../net/retry.js';
import { mayStartTimed } from '../room/timed-games.js';
import { isolated, t } from '../text/index.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { fill, h, redraw } from '../ui/dom.js';
import { choice, copyField, toggle } from '../ui/forms.js';
import { attempt, setTitle } from '../ui/notices.js';
import { blank, button, card, heading, hint } from '../ui/parts.js';
import { betweenPresses } from '../ui/press.js';
import { words } from './text.js';

/**
 * The options of a challenge, which write to `room`.
 * @param {Wire.NewRoom} room
 * @param {Wire.Clock[]} clocks
 * @param {() => void} boardChanged
 */
function settings(room, clocks, boardChanged) {
  let fair = false;
  // Only the classic board has fair starts.
  function update() {
    fairToggle.hidden = room.board !== '7x6';
    room.start = fair && !fairToggle.hidden ? 'fair' : 'empty';
  }
  const fairToggle = toggle(words.fair, words.fairHint, false, (on) => {
    fair = on;
    update();
  });
  return card(
    words.settings,
    choice('clock', t.clock, [['none', t.noClock, t.noClockHint], ...clockOptions(clocks)], 'none', (key) => {
      room.clock = clocks.find((clock) => clockKey(clock) === key);
    }),
    boardChoice('7x6', (board) => {
      room.board = board;
      update();
      boardChanged();
    }),
    fairToggle,
    toggle(words.botStarts, words.botStartsHint, false, (on) => (room.first = on ? 'rival' : 'me')),
  );
}

/**
 * @param {Wire.Bot[]} bots
 * @param {string} board The one chosen for a challenge.
 * @param {(bot: Wire.Bot) => unknown} challenge
 */
function list(bots, board, challenge) {
  if (!bots.length) return blank(h('h2', '', words.none), words.noneHint, button(words.playMachine, 'play'));
  /** @param {Wire.Bot} bot */
  const line = (bot) => {
    const boards = ['7x6', ...bot.boards].sort();
    const off = !boards.includes(board);
    const control = button(words.challenge, () => challenge(bot), { kind: 'primary', key: bot.id, off });
    control.setAttribute('aria-label', words.challengeNamed(isolated(bot.name)));
    const plays = (off ? words.playsOnly : words.plays)(boards.map(measures).join(', '));
    return h('li', '', h('div', '', h('p', 'name', isolated(bot.name)), h('small', '', plays)), control);
  };
  return card(
    words.online,
    h('ul', 'bots', bots.map(line)),
    reportButton(() => bots),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @type {() => Promise<Wire.Bots>} */
  const load = () => api('GET', 'bots', { signal });
  /** @type {[Wire.ServerInfo, Wire.Bots]} */
  const [server, first] = await Promise.all([api('GET', 'server', { signal }), load()]);

  /** @type {Wire.NewRoom} */
  const room = { mode: 'online', board: '7x6' };
  let challenging = false;
  /** @param {Wire.Bot} bot */
  async function challenge(bot) {
    if (challenging) return;
    challenging = true;
    if (await mayStartTimed(room))
      await attempt(async () => go(`r/${(await openRoom({ ...room, rival: bot.id })).code}`));
    challenging = false;
  }

  const online = h('div');
  let { bots } = first;
  const options = settings(room, server.clocks, () => draw());
  function draw() {
    redraw(online, [bots, room.board], () => list(bots, room.board ?? '7x6', challenge));
    options.hidden = !bots.length;
  }
  draw();
  const trouble = h('p', { class: 'hint', role: 'status' });
  const command = `cuatro bot --server ${server.url} --name NAME -- python3 centre.py`;
  setTitle(words.title);
  fill(
    root,
    h(
      'div',
      'page wide',
      heading(words.title),
      hint(words.about),
      h('div', 'split even', h('div', 'stack', online, trouble), options),
      card(words.own, hint(words.ownHint), copyField(words.command, command, words.copy)),
    ),
  );

  async function follow() {
    const update = betweenPresses(draw);
    for (;;) {
      // The longest back-off: a few seconds, and far longer in a hidden tab.
      await backOff(Infinity, signal);
      ({ bots } = await retrying(load, signal, () => (trouble.textContent = words.stale)));
      trouble.textContent = '';
      update();
    }
  }
  follow().catch(() => signal.aborted || (trouble.textContent = words.stale));
}

/** Making an invitation, or entering one by its code. At `friend/ID`, challenging that rival. */
import { boardChoice } from '../board/choice.js';
import { go } from '../navigation.js';
import { api } from '../net/api.js';
import { asPlayer, identify, openRoom } from '../net/identity.js';
import { words } from '../rivals/text.js';
import { mayStartTimed } from '../room/timed-games.js';
import { isolated, t } from '../text/index.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { codeBox } from '../ui/code-box.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form, nameInput, saveName, submit, toggle } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { heading, hint } from '../ui/parts.js';

const DEFAULTS = {
  clock: 'none',
  minutes: 10,
  seconds: 0,
  increment: 5,
  days: 3,
  start: 'me',
  board: '7x6',
  rated: false,
  listed: false,
};

/** @typedef {typeof DEFAULTS} Chosen */

/**
 * @param {Chosen} chosen
 * @param {Wire.Clock[]} clocks
 * @returns {Wire.NewRoom}
 */
function request(chosen, clocks) {
  const own = { initial_s: chosen.minutes * 60 + chosen.seconds, increment_s: chosen.increment };
  const rated = chosen.rated && chosen.clock !== 'none';
  const fair = rated || chosen.start === 'fair';
  return {
    mode: 'online',
    clock: chosen.clock === 'custom' ? own : clocks.find((preset) => clockKey(preset) === chosen.clock),
    days_per_move: chosen.clock === 'days' ? chosen.days : undefined,
    board: chosen.board,
    start: fair && chosen.board === '7x6' ? 'fair' : 'empty',
    first: fair ? 'random' : chosen.start,
    early_disc: chosen.clock === 'none',
    rated,
    listed: chosen.listed,
  };
}

/**
 * @param {Chosen} chosen Changed as the person chooses.
 * @param {Wire.Clock[]} clocks
 */
function termsFields(chosen, clocks) {
  /** @param {Partial<Chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    // Only the classic board has fair starts.
    if (chosen.board !== '7x6' && chosen.start === 'fair') chosen.start = 'random';
    const { clock, start, rated, board } = chosen;
    for (const input of starts.querySelectorAll('input')) {
      input.checked = input.value === start;
      input.disabled = input.value === 'fair' && board !== '7x6';
    }
    custom.hidden = custom.disabled = clock !== 'custom';
    days.hidden = days.disabled = clock !== 'days';
    rating.hidden = clock === 'none';
    starts.hidden = rated && clock !== 'none';
    fair.hidden = start !== 'fair' || starts.hidden;
  }
  /** @param {'minutes' | 'seconds' | 'increment' | 'days'} name @param {number} min @param {number} max */
  function count(name, min, max) {
    const input = h('input', { type: 'number', value: chosen[name], min, max, inputmode: 'numeric' });
    input.required = min > 0;
    input.addEventListener('input', () => choose({ [name]: Number(input.value) }));
    return input;
  }

  /** @type {[string, string, string][]} */
  const times = [
    ['none', t.noClock, t.noClockHint],
    ...clockOptions(clocks),
    ['days', words.days, words.daysHint],
    ['custom', t.customClock, t.customClockHint],
  ];
  const custom = h(
    'fieldset',
    { class: 'row', 'aria-label': t.customClock },
    field(t.minutes, count('minutes', 0, 180)),
    field(t.seconds, count('seconds', 0, 59)),
    field(t.increment, count('increment', 0, 180)),
  );
  const days = h('fieldset', 'row', field(words.daysField, count('days', 1, 14)));
  const rating = toggle(words.rated, words.ratedHint, chosen.rated, (rated) => choose({ rated }));
  const starts = choice('start', words.whoStarts, Object.entries(words.starts), chosen.start, (start) =>
    choose({ start }),
  );
  const fair = hint(words.fairHint);
  choose({});
  return [
    choice('clock', t.clock, times, chosen.clock, (clock) => choose({ clock })),
    custom,
    days,
    boardChoice(chosen.board, (board) => choose({ board })),
    rating,
    starts,
    fair,
    toggle(t.listed, t.listedHint, chosen.listed, (listed) => choose({ listed })),
  ];
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, memory, signal }) {
  /** @type {[Wire.ServerInfo, Wire.Rival | '', unknown]} */
  const [{ clocks }, rival] = await Promise.all([
    api('GET', 'server'),
    param && asPlayer('GET', `me/rivals/${param}`),
    identify(),
  ]);
  if (signal.aborted) return;
  /** @type {Chosen} */
  const chosen = (memory.chosen ??= { ...DEFAULTS });
  const name = rival ? null : nameInput();

  async function create() {
    if (name) await saveName(name);
    const room = request(chosen, clocks);
    if (!(await mayStartTimed(room))) return;
    const { code } = await openRoom({ ...room, rival: rival ? rival.id : undefined });
    await go(`r/${code}`);
  }

  const title = rival ? words.challengeName(isolated(rival.name)) : t.playFriend;
  const terms = form(
    create,
    name && field(t.yourName, name),
    termsFields(chosen, clocks),
    submit(rival ? words.challenge : t.createInvitation),
  );
  setTitle(title);
  fill(
    root,
    h(
      'div',
      rival ? 'page' : 'page wide',
      heading(title),
      hint(rival ? words.challengeHint : t.playFriendHint),
      h('div', rival ? '' : 'split', h('div', 'card', terms), !rival && codeBox()),
    ),
  );
}

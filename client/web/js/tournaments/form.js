/** Making a tournament. */
import { sizeOf } from '../board/cells.js';
import { boardChoice } from '../board/choice.js';
import { go } from '../navigation.js';
import { api } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { known, t } from '../text/index.js';
import { clockKey, clockOptions } from '../ui/clocks.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, form, submit, textInput, toggle } from '../ui/forms.js';
import { setTitle } from '../ui/notices.js';
import { heading, hint } from '../ui/parts.js';
import { words } from './text.js';

const USUAL_CLOCK = '180+2';
/** The rounds of a knockout for a class. */
const CLASS_ROUNDS = 5;
const LATEST_START_MS = 30 * 24 * 3_600_000;

/** @param {number} value @param {number} min @param {number} max */
const numberInput = (value, min, max) =>
  h('input', { type: 'number', value, min, max, required: true, inputmode: 'numeric' });

/** @param {Wire.NewTournament} asked */
function duration({ format, clock, minutes, rounds, games, break_s: pause, board }) {
  if (format === 'arena') return words.lastsArena(minutes ?? 0);
  if (!clock) return words.noClockRule;
  const { columns, rows } = sizeOf(board ?? undefined);
  // The moves of a side that earn an increment, in a game that fills the board.
  const mostMoves = (columns * rows) / 2 - 1;
  const round = (games ?? 1) * 2 * (clock.initial_s + mostMoves * clock.increment_s) + (pause ?? 0);
  const total = Math.ceil(((rounds ?? CLASS_ROUNDS) * round) / 60);
  return format === 'swiss' ? words.lastsSwiss(total) : words.lastsKnockout(total);
}

/** @param {Wire.Clock[]} clocks */
function tournamentForm(clocks) {
  const usual = clocks.find((clock) => clockKey(clock) === USUAL_CLOCK) ?? clocks[0];
  const chosen = {
    format: 'arena',
    clock: /** @type {Wire.Clock | null} */ (usual),
    names: 'filtered',
    games: 1,
    start: 'empty',
    board: '7x6',
    listed: false,
    bots: false,
  };
  const name = textInput({ placeholder: words.usualTitle, maxlength: 60, dir: 'auto' });
  const [minutes, rounds, pause] = [numberInput(15, 1, 180), numberInput(5, 1, 20), numberInput(15, 0, 600)];
  const startsAt = h('input', { type: 'datetime-local' });
  const fairStart = toggle(
    words.fairStart,
    words.fairStartHint,
    false,
    (on) => (chosen.start = on ? 'fair' : 'empty'),
  );
  const rules = hint();
  const lasts = h('p', { class: 'lasts', role: 'status' });

  /** @param {HTMLInputElement} input */
  const valueOf = (input) => (input.disabled ? undefined : Number(input.value));
  /** @returns {Wire.NewTournament} */
  const asked = () => ({
    ...chosen,
    start: chosen.board === '7x6' ? chosen.start : 'empty',
    name: name.value.trim() || words.usualTitle,
    minutes: valueOf(minutes),
    rounds: valueOf(rounds),
    break_s: valueOf(pause),
    starts_ms: startsAt.value ? new Date(startsAt.value).getTime() : undefined,
  });

  function update() {
    minutes.disabled = chosen.format !== 'arena';
    rounds.disabled = chosen.format !== 'swiss';
    pause.disabled = chosen.format === 'arena';
    for (const input of [minutes, rounds, pause])
      input.closest('label')?.toggleAttribute('hidden', input.disabled);
    fairStart.hidden = chosen.board !== '7x6';
    rules.textContent = known(words.formatRules, chosen.format) ?? '';
    const text = duration(asked());
    if (lasts.textContent !== text) lasts.textContent = text;
    const wait = startsAt.value ? new Date(startsAt.value).getTime() - Date.now() : 1;
    startsAt.setCustomValidity(wait > 0 && wait < LATEST_START_MS ? '' : words.startsAtRange);
  }

  async function create() {
    update();
    if (!startsAt.reportValidity()) return;
    /** @type {Wire.TournamentLink} */
    const { code } = await asPlayer('POST', 'tournaments', { body: asked() });
    await go(`t/${code}`);
  }

  /** @type {[string, string, string | undefined][]} */
  const formats = Object.entries(words.formats).map(([key, label]) => [
    key,
    label,
    known(words.formatHints, key),
  ]);
  const more = h(
    'details',
    '',
    h('summary', '', words.moreOptions),
    h(
      'div',
      'stack',
      choice(
        'names',
        words.names,
        Object.entries(words.namePolicies),
        chosen.names,
        (it) => (chosen.names = it),
      ),
      boardChoice(chosen.board, (board) => (chosen.board = board)),
      toggle(words.twoGames, words.twoGamesHint, false, (on) => (chosen.games = on ? 2 : 1)),
      fairStart,
      toggle(words.listed, words.listedHint, false, (on) => (chosen.listed = on)),
      toggle(words.bots, words.botsHint, false, (on) => (chosen.bots = on)),
      field(words.breakSeconds, pause),
      field(words.startsAt, startsAt),
    ),
  );
  // A field that is folded away could not say what is wrong with it.
  more.addEventListener('invalid', () => (more.open = true), true);
  const element = form(
    create,
    field(words.title, name),
    choice('format', words.format, formats, chosen.format, (it) => (chosen.format = it)),
    rules,
    field(words.minutes, minutes),
    field(words.rounds, rounds),
    choice(
      'clock',
      t.clock,
      [...clockOptions(clocks), ['none', t.noClock, t.noClockHint]],
      clockKey(usual),
      (key) => {
        chosen.clock = clocks.find((clock) => clockKey(clock) === key) ?? null;
      },
    ),
    more,
    lasts,
    submit(words.create),
  );
  for (const event of ['input', 'change']) element.addEventListener(event, update);
  update();
  return element;
}

/** @param {import('../navigation.js').Page} page */
export async function showForm({ root, signal }) {
  /** @type {Wire.ServerInfo} */
  const server = await api('GET', 'server', { signal });
  if (signal.aborted) return;
  setTitle(words.create);
  fill(
    root,
    h('div', 'page tournament', heading(words.create), h('div', 'card', tournamentForm(server.clocks))),
  );
}

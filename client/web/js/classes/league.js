/** Starting a class's tournament, and the league that they add up to. */
import { go } from '../navigation.js';
import { asPlayer } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { oneAtATime } from '../rivals/parts.js';
import { h } from '../ui/dom.js';
import { toggle } from '../ui/forms.js';
import { button, card, hint } from '../ui/parts.js';
import { dayName, leagueTable } from './parts.js';
import { words } from './teacher-text.js';
import { words as pupilWords } from './text.js';

const CLOCK = { initial_s: 180, increment_s: 2 };
const SWISS_ROUNDS = 4;

/** @param {import('../navigation.js').Page} page @param {Wire.Class} group */
export async function leaguePart({ signal }, { id }) {
  const league = await asPlayer('GET', `classes/${id}/league`, { signal });
  let hasClock = Boolean(kept('class-clock'));
  /** @param {[format: string, label: string]} option */
  function startButton([format, label]) {
    const start = async () => {
      const rounds = format === 'swiss' ? SWISS_ROUNDS : null;
      const body = { name: dayName(Date.now()), format, rounds, clock: hasClock ? CLOCK : null, class: id };
      await go(`t/${(await asPlayer('POST', 'tournaments', { body })).code}`);
    };
    return button(label, oneAtATime(start), { kind: format === 'swiss' ? 'primary' : undefined });
  }
  return [
    card(
      words.startTournament,
      hint(words.tournamentHint),
      toggle(words.withClock, words.clockHint, hasClock, (on) => keep('class-clock', (hasClock = on))),
      h('div', 'row wrap', Object.entries(words.formats).map(startButton)),
    ),
    league.tournaments.length > 0 && card(pupilWords.league, leagueTable(league)),
  ];
}

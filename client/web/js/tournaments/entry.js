/** Entering a tournament, by a name or by the host's code for a place. */
import { me } from '../net/identity.js';
import { explain, isolated, known, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { codeInput, field, form, submit, textInput } from '../ui/forms.js';
import { button, hint } from '../ui/parts.js';
import { words } from './text.js';

/** @import { Feed } from './feed.js' */

/** The names that the server gives new players: "Puma 42". */
const GIVEN_NAME = /^[A-Z][a-z]+ \d\d$/;

/** @param {Feed} feed @param {'join' | 'claim'} path @param {Wire.EntrantName | Wire.PlaceClaim} body */
async function takePlace(feed, path, body) {
  await feed.act('POST', path, body);
  feed.reconnect();
}

/**
 * The phone may be a classmate's, so it asks before the place that it holds is set aside.
 * @param {Feed} feed
 * @param {string} code
 */
async function claim(feed, code) {
  const you = feed.tournament?.you;
  const isInPlay = Boolean(you && !['out', 'left', 'removed'].includes(you.state));
  if (you && isInPlay && !(await confirmed(words.lendQuestion(isolated(you.name))))) return;
  await takePlace(feed, 'claim', { code, set_aside: isInPlay });
}

/** @param {Feed} feed @param {string} code */
export const claimFromLink = (feed, code) =>
  claim(feed, code).catch((error) => askForPlaceCode(feed, explain(error)));

/**
 * @param {Feed} feed
 * @param {string} [problem] Why the code in a link was refused.
 */
function askForPlaceCode(feed, problem) {
  const code = codeInput();
  const send = async () => {
    refusal.remove();
    await claim(feed, code.value.replace(/.*#/, ''));
    dialog.close();
  };
  const refusal = h('p', { class: 'problem', id: 'refused-place' }, problem);
  const dialog = openDialog(
    words.havePlaceCode,
    problem && refusal,
    form(send, hint(words.placeCodeHint), field(words.placeCode, code), submit(words.takePlace)),
  );
  if (problem) code.setAttribute('aria-describedby', refusal.id);
  code.focus();
}

/** @param {Feed} feed */
export const placeCodeButton = (feed) =>
  button(words.havePlaceCode, () => askForPlaceCode(feed), { kind: 'quiet', key: 'place-code' });

/**
 * The form is made only once, so that what is typed in it survives the tournament's updates.
 * @param {Feed} feed
 * @param {() => void} [entered]
 */
export function entryForm(feed, entered) {
  const isGenerated = feed.tournament?.settings.names === 'generated';
  const own = me && !GIVEN_NAME.test(me.name) ? me.name : '';
  const name = textInput({
    value: own,
    dir: 'auto',
    autocomplete: 'given-name',
    required: true,
    enterkeyhint: 'go',
  });
  const late = h('p', 'warning');
  const enter = async () => {
    await takePlace(feed, 'join', isGenerated || me?.class ? {} : { name: name.value });
    entered?.();
  };
  return {
    element: form(
      enter,
      late,
      isGenerated ? hint(words.nameIsGiven) : !me?.class && field(t.yourName, name),
      submit(words.enter),
    ),
    /** @param {Wire.Tournament} tournament */
    draw({ status, settings, round }) {
      const hasBegun = status !== 'open' && (round > 0 || settings.format === 'arena');
      late.textContent = hasBegun ? (known(words.late, settings.format) ?? '') : '';
    },
  };
}

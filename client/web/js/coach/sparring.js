/** The board against the sparring rival, with its settings. */
import { boardChoice } from '../board/choice.js';
import { render } from '../navigation.js';
import { identify, me, openRoom } from '../net/identity.js';
import { keep, kept } from '../prefs.js';
import { Table } from '../room/table.js';
import { playTabs } from '../room/tabs.js';
import { explain } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { choice } from '../ui/forms.js';
import { setTitle, toast } from '../ui/notices.js';
import { card, heading, hint } from '../ui/parts.js';
import { words } from './sparring-text.js';

const STRENGTHS = Array.from({ length: 10 }, (_, index) => String(index + 1));

const chosenBoard = () => kept('sparringBoard') ?? '7x6';
/** Each board has its own room, with its own game and strength. */
const keptAs = () => (chosenBoard() === '7x6' ? 'sparring' : `sparring-${chosenBoard()}`);

/** The device keeps the room's code, which saves a request. */
async function roomCode() {
  const [{ id }, last] = [await identify(), kept(keptAs())];
  return last?.player === id
    ? String(last.code)
    : (await openRoom({ mode: 'sparring', board: chosenBoard() })).code;
}

/** The choices. They show what the room has, which any of the player's devices may change. */
function settingsForm() {
  const board = chosenBoard();
  const chosen = { strength: '', first: '' };
  /** @type {Wire.Sparring | null} */
  let known = null;
  let unsaved = 0;
  // Choices are saved one after another, so that the last one wins.
  let saving = Promise.resolve();

  function showKnown() {
    if (!known || unsaved) return;
    Object.assign(chosen, { strength: known.adapts ? '' : String(known.strength), first: known.first });
    for (const [name, group] of /** @type {const} */ ([
      ['strength', strength],
      ['first', first],
    ])) {
      group.disabled = false;
      for (const input of group.querySelectorAll('input')) input.checked = input.value === chosen[name];
    }
  }

  /** @param {keyof typeof chosen} name */
  const change = (name) => (/** @type {string} */ value) => {
    chosen[name] = value;
    unsaved++;
    saving = saving.then(async () => {
      try {
        const strength = Number(chosen.strength) || null;
        await openRoom({ mode: 'sparring', board, strength, adapts: !strength, first: chosen.first });
        unsaved--;
      } catch (error) {
        unsaved--;
        toast(explain(error));
        showKnown();
      }
    });
  };

  /** @type {[string, string][]} */
  const strengths = [
    ['', words.adapts],
    ...STRENGTHS.map((each) => /** @type {[string, string]} */ ([each, each])),
  ];
  const strength = choice('strength', words.strength, strengths, 'unknown', change('strength'));
  const first = choice('first', words.first, Object.entries(words.firsts), 'unknown', change('first'));
  strength.disabled = first.disabled = true;
  return {
    element: card(
      words.title,
      hint(words.about),
      strength,
      hint(words.adaptsText),
      first,
      hint(words.whenChanges),
      boardChoice(board, (name) => {
        keep('sparringBoard', name);
        render(false);
      }),
    ),
    /** @param {Wire.Sparring | null} settings */
    draw(settings) {
      if (JSON.stringify(settings) === JSON.stringify(known)) return;
      known = settings;
      showKnown();
    },
  };
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  const settings = settingsForm();
  const name = keptAs();
  let keptCode = '';
  const table = new Table({
    signal,
    gone() {
      keep(name, null);
      render(false);
    },
    describe({ code, sparring }) {
      if (code !== keptCode) keep(name, { player: me?.id, code: (keptCode = code) });
      settings.draw(sparring ?? null);
      return words.title;
    },
  });
  // The class is added at once, so that the board keeps its size when the aids arrive.
  table.layout.element.classList.add('aided');
  table.layout.top.append(h('div', 'unseen', heading(words.title)), playTabs('sparring'));
  table.layout.cards.append(settings.element);
  setTitle(words.title);
  fill(root, table.layout.element);
  table.connect(await roomCode());
}

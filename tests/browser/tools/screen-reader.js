/**
 * Plays two games, a review and a puzzle by keyboard with Orca running, and prints what it says to each key.
 * Usage: screen-reader.js [en-GB | es-ES] [machine] [person] [puzzle] [places]
 */
import { bestColumn, columnsWhere, MISSED_BLOCK, wordsOf } from '../support/coach.js';
import { Orca } from '../support/orca.js';
import { Server } from '../support/server.js';
import { Stage } from '../support/stage.js';

const [locale = 'en-GB', ...chosen] = process.argv.slice(2);
const [stage, orca] = [new Stage(), new Orca()];

const listen = async (cause) => console.log(`${cause.padEnd(12)} ${await orca.speech()}`);

async function press(...keys) {
  for (const key of keys) {
    orca.press(String(key));
    await listen(`[${key}]`);
  }
}

/** Presses Tab, or Shift+Tab, until a control has the focus, and prints only what is said there. */
async function tabTo(control, key = 'Tab') {
  for (let presses = 1; presses < 40; presses++) {
    orca.press(key);
    const said = await orca.speech(400);
    if (await control.evaluate((element) => element === document.activeElement))
      return console.log(`${`[${presses}×${key}]`.padEnd(12)} ${said} ${await orca.speech()}`);
  }
  throw new Error(`${control} cannot be reached with ${key}.`);
}

const board = ({ page }) => page.locator('.column[tabindex="0"]');

const tabToBoard = async (ana) => (await ana.page.locator('.column:focus').count()) || tabTo(board(ana));

/** Goes to the board by the first control of a page that has just loaded. */
async function skipToBoard(ana) {
  await tabTo(ana.control(ana.t.skipToBoard));
  await press('Return');
}

/** Drops discs by their digits for as long as the board takes them. */
async function playOn(ana, choose) {
  while (await ana.page.locator('.board[data-playable=true]').count()) {
    const moves = await ana.moves();
    const column = choose(moves);
    orca.press(String(column));
    await ana.page.locator(`.board[data-moves^="${moves}${column}"]`).waitFor();
    await ana.page.locator('[data-playable=true], [data-result], [data-stage=solved]').first().waitFor();
    await listen(`[${column}]`);
  }
}

const SCENES = {
  async machine(ana) {
    await ana.play('perfect');
    await listen('opened');
    await skipToBoard(ana);
    await press('Right', 'Return', 'Left', 'n', 'Escape', 't', 'i', 'i');
    await playOn(ana, (moves) => columnsWhere(moves, () => true)[0]);
    await press('Return');
  },

  /** Ana loses a timed game to Luis, after an offer from each, and reviews it. */
  async person(ana) {
    const { t } = ana;
    const luis = await stage.bot('Luis');
    await ana.open('help');
    await ana.api('players', 'POST', { name: 'Ana' });
    const { code } = await ana.api('rooms', 'POST', { mode: 'online', clock: { initial_s: 600 } });
    await orca.speech();
    await ana.open(`r/${code}`);
    await listen('opened');
    const room = await luis.sit(code);
    await listen('Luis sits');
    const says = async (type, kind) => {
      room.send({ type, kind });
      await listen(`Luis: ${type}`);
    };
    await tabToBoard(ana);
    for (const [ply, column] of [...MISSED_BLOCK].entries()) {
      if (ply % 2) await room.move(Number(column)).then(() => listen('Luis moves'));
      else await press(column);
      await ana.seesBoard(MISSED_BLOCK.slice(0, ply + 1));
      if (ply === 2) await press(1, 'i');
      if (ply === 3) {
        await says('offer', 'draw');
        await tabTo(ana.control(t.decline), 'shift+Tab');
        await press('Return');
      }
      if (ply === 5) {
        await tabTo(ana.control(t.offers.takeback.ask));
        await press('Return');
        await says('decline', 'takeback');
        await tabTo(board(ana), 'shift+Tab');
      }
    }
    await says('rematch');

    const { review } = wordsOf(ana);
    await tabTo(ana.control(t.review));
    await press('Return');
    await ana.status(review.yourLesson);
    await listen('reviewed');
    await tabToBoard(ana);
    const moves = await ana.moves();
    await press(columnsWhere(moves, (score, best) => score < best)[0], bestColumn(moves), 'Left', 'Right');
    await tabTo(ana.control(review.showLine));
    await press('Return');
    await tabTo(ana.control(t.steps.next));
    await press('Return', 'Return');
  },

  async puzzle(ana) {
    const { puzzle } = wordsOf(ana);
    await ana.open('puzzles?theme=missed_double_threat');
    await ana.hasTurn();
    await listen('opened');
    await skipToBoard(ana);
    await press('t', columnsWhere(await ana.moves(), (score, best) => score < best)[0], 'Return');
    await playOn(ana, bestColumn);
    await tabTo(ana.control(puzzle.next));
    await press('Return');
  },

  /** From a board to Learn by the navigation, and on by a link that the next screen replaces. */
  async places(ana) {
    await ana.play('easy');
    await orca.speech();
    for (const address of ['learn', 'help']) {
      await tabTo(ana.page.locator(`a[href=${address}]`).first());
      orca.press('Return');
      await ana.page.locator(`a[href=${address}]:focus`).waitFor({ state: 'detached' });
      await ana.page.locator('main h1:focus').waitFor();
      await listen('[Return]');
    }
  },
};

try {
  stage.server = await Server.start('--first-move-s', '120');
  await orca.start(stage.folder(), locale.slice(0, 2));
  const ana = await stage.person({ browser: orca.browser, locale, realPace: true, viewport: null });
  orca.focusWindow();
  await orca.speech();
  for (const name of chosen.length ? chosen : Object.keys(SCENES)) {
    console.log(`\n${name}`);
    await SCENES[name](ana);
  }
} finally {
  await orca.stop();
  await stage.clear().finally(() => stage.close());
}

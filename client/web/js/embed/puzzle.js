/** An embedded puzzle. The server judges each move and plays the defence, and records nothing. */
import { Board } from '../board/board.js';
import { height, seatAt } from '../board/cells.js';
import { listenToKeys, steer } from '../board/keys.js';
import { words } from '../coach/puzzle-text.js';
import { Refusal, refusedWith, ROOT } from '../net/api.js';
import { explain, t } from '../text/index.js';
import { fill } from '../ui/dom.js';
import { button, disc } from '../ui/parts.js';
import { embedLayout } from './layout.js';
import { words as embed } from './text.js';

/** @typedef {'asking' | 'waiting' | 'solved' | 'failed'} Stage */

const TIMEOUT_MS = 10_000;

/**
 * @param {string} id
 * @param {string} line
 * @returns {Promise<Pick<Wire.AttemptResult, 'status' | 'reply' | 'lines'>>}
 */
async function verdict(id, line) {
  try {
    const url = new URL(`embed/puzzles/${id}/verdict?line=${line}`, ROOT);
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return await response.json();
    throw new Refusal(await response.json());
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ code: 'network' });
  }
}

/**
 * @param {HTMLElement} root
 * @param {import('./layout.js').Embedded} embedded
 * @param {NonNullable<import('./layout.js').Embedded['puzzle']>} puzzle
 */
export function showPuzzle(root, embedded, { id, goal, discs }) {
  const { moves, starter } = embedded;
  const seat = seatAt(starter, moves.length);
  const side = t.discs[seat].toLowerCase();
  const task = {
    win: [words.winIn(discs), words.winText(side, discs)],
    save: [words.save, words.saveText(side)],
  }[String(goal)] ?? [words.better, t.discsTurn[seat]];
  const board = new Board({ drop });
  const { title, sentence, offer } = embedLayout(root, board, embedded);
  /** All that has been played since the puzzle's position. */
  let line = '';
  /** @type {Stage} */
  let stage = 'asking';

  /** @param {Stage} next @param {string} text @param {Wire.GameResult['lines']} [lines] */
  function draw(next, text, lines) {
    stage = root.dataset.stage = next;
    board.show(moves + line, starter, lines);
    board.offer(stage === 'asking' ? seat : null);
    fill(title, disc(seat), { solved: words.solved, failed: words.failed }[String(stage)] ?? task[0]);
    fill(sentence, text);
    const kind = stage === 'failed' ? 'primary' : undefined;
    const off = !line || stage === 'waiting';
    offer(button(words.retry, restart, { kind, icon: 'again', off, key: 'retry' }));
  }

  function restart() {
    line = '';
    draw('asking', task[1]);
  }

  /** @param {number} column */
  async function drop(column) {
    if (stage !== 'asking') return;
    if (height(moves + line, column) === embedded.board.rows) return draw(stage, t.errors.column_full);
    line += column;
    draw('waiting', words.checking);
    try {
      const { status, reply, lines } = await verdict(id, line);
      await board.settled;
      if (reply) {
        line += reply;
        draw('asking', words.goOn(reply, discs - line.length / 2));
      } else if (status === 'solved') draw('solved', '', lines);
      else draw('failed', goal === 'win' ? words.noWin(column, discs) : words.noBetter(column));
    } catch (error) {
      line = line.slice(0, -1);
      draw('asking', refusedWith(error, 'class_only') ? embed.homework : explain(error));
    }
  }

  restart();
  listenToKeys((command, repeated) => {
    if (command !== 'new' && !(stage === 'failed' && command === 'drop'))
      return steer(board, command, repeated);
    // A key still held from the last move must not wipe the result.
    if (!repeated && stage !== 'waiting') restart();
    return true;
  }, new AbortController().signal);
}

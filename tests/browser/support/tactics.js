/** Enough skill to beat Easy, on a plain grid that owes nothing to the engine. */

const CENTRE_FIRST = [4, 3, 5, 2, 6, 1, 7];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** `grid[column][row]` is a seat; both count from 1, and seat 1 starts. */
export function gridOf(moves) {
  const grid = Array.from({ length: 8 }, () => [0]);
  [...moves].forEach((digit, ply) => grid[digit].push(1 + (ply % 2)));
  return grid;
}

export function completesLine(grid, column, row, seat) {
  const run = (across, up, step = 1) =>
    grid[column + across * step]?.[row + up * step] === seat ? run(across, up, step + 1) : step - 1;
  return DIRECTIONS.some(([across, up]) => run(across, up) + run(-across, -up) >= 3);
}

function search(grid, seat, depth) {
  const open = CENTRE_FIRST.filter((column) => grid[column].length <= 6);
  const winning = open.find((column) => completesLine(grid, column, grid[column].length, seat));
  if (winning) return { column: winning, score: depth + 1 };
  let best = { column: open[0], score: open.length && depth ? -Infinity : 0 };
  for (const column of depth ? open : []) {
    grid[column].push(seat);
    const score = -search(grid, 3 - seat, depth - 1).score;
    grid[column].pop();
    if (score > best.score) best = { column, score };
  }
  return best;
}

export const goodColumn = (moves) => search(gridOf(moves), 1 + (moves.length % 2), 5).column;

/** Plays the machine in the browser until a game is won, and gives that game's moves. */
export async function beatMachine(person, drop = (column) => person.drop(column)) {
  const { page, t } = person;
  for (;;) {
    await page.locator('.board[data-playable=true], .banner').first().waitFor();
    if (!(await page.locator('.banner').count())) await drop(goodColumn(await person.moves()));
    else if ((await page.locator('.status').innerText()) === t.youWon) return person.moves();
    else {
      await person.press(t.again);
      await person.seesBoard('');
    }
  }
}

/** The same for a bot, which then joins the leaderboards. */
export async function earnScore(bot) {
  const room = await bot.open({ mode: 'ai', level: 'easy' });
  for (;;) {
    await room.until(({ game }) => game.turn === 1 || game.result);
    const { moves, result, number } = room.state.game;
    if (result?.winner === 1) break;
    if (result) {
      room.send({ type: 'rematch' });
      await room.until(({ game }) => game.number > number);
    } else await room.move(goodColumn(moves));
  }
  await bot.api('PATCH', 'me', { leaderboard: true });
  return room.state.game.result.score;
}

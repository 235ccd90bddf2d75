// The replays of a league's report.

export {};

/** @typedef {[first: number, second: number, moves: string, winner: number | null, forfeit: string | null]} Game */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const choice = /** @type {HTMLSelectElement} */ (part('game'));
const slider = /** @type {HTMLInputElement} */ (part('ply'));
/** @type {{ columns: number, rows: number, names: string[], games: Game[] }} */
const { columns, rows, names, games } = JSON.parse(part('league').textContent ?? '');

const result = (/** @type {Game} */ [, , , winner]) => (winner === null ? 'a draw' : `${names[winner]} won`);

/** Shows the chosen game with `ply` discs on the board, or at its end. @param {number} [ply] */
function draw(ply) {
  const game = games[Number(choice.value)];
  const [first, second, moves, , forfeit] = game;
  const shown = moves.slice(0, ply);
  slider.max = String(moves.length);
  slider.value = String(shown.length);
  const cells = Array.from({ length: columns * rows }, () => document.createElement('i'));
  const heights = Array(columns).fill(0);
  [...shown].forEach((digit, index) => {
    const column = Number(digit) - 1;
    const cell = cells[(rows - ++heights[column]) * columns + column];
    cell.className = index % 2 ? 'striped' : 'plain';
    cell.classList.toggle('last', index === shown.length - 1);
  });
  part('board').style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
  part('board').ariaLabel = `Columns played: ${[...shown].join(' ') || 'none'}`;
  part('board').replaceChildren(...cells);
  const mover = shown.length % 2 ? `${names[second]} (striped)` : `${names[first]} (plain)`;
  part('caption').textContent =
    shown === moves
      ? `The end: ${result(game)}${forfeit ? ` by forfeit. Its rival failed: ${forfeit}` : ''}.`
      : `Move ${shown.length + 1}: ${mover} plays column ${moves[shown.length]} next.`;
}

document.addEventListener('click', ({ target }) => {
  const { pair, game, ply } = /** @type {HTMLElement} */ (target).dataset;
  if (!pair && !game) return;
  const players = pair ? pair.split(' ').map(Number) : games[Number(game)].slice(0, 2);
  const options = games.flatMap((it, index) =>
    players.includes(it[0]) && players.includes(it[1])
      ? new Option(`${names[it[0]]} starts; ${result(it)}`, String(index), false, String(index) === game)
      : [],
  );
  choice.replaceChildren(...options);
  draw(ply ? Number(ply) : undefined);
  document.querySelector('dialog')?.showModal();
});
choice.addEventListener('change', () => draw());
slider.addEventListener('input', () => draw(slider.valueAsNumber));

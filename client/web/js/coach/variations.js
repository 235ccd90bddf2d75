/** The moves tried on the analysis board, as a tree of move strings. */

export class Variations {
  /** @type {Map<string, string[]>} After each position, the columns played from it: the main line's first. */
  #next = new Map();
  /** The position on the board. */
  moves = '';
  /** The line that redo follows. It begins with `moves`. */
  line = '';

  /** Goes to a position, adding the moves that lead there. @param {string} moves */
  visit(moves) {
    [...moves].forEach((column, ply) => {
      const known = this.after(moves.slice(0, ply));
      if (!known.includes(column)) this.#next.set(moves.slice(0, ply), [...known, column]);
    });
    this.moves = moves;
    if (this.line.startsWith(moves)) return;
    this.line = moves;
    for (let next; (next = this.after(this.line)[0]);) this.line += next;
  }

  /** @param {string} moves */
  after(moves) {
    return this.#next.get(moves) ?? [];
  }

  /**
   * Every variation to its end, the main line first.
   * @param {string} moves
   * @returns {string[]}
   */
  lines(moves = '') {
    const longer = this.after(moves).flatMap((column) => this.lines(moves + column));
    return longer.length || !moves ? longer : [moves];
  }

  /** Forgets the last move of `moves`, and all that followed it. @param {string} moves */
  prune(moves) {
    const before = moves.slice(0, -1);
    for (const key of [...this.#next.keys()]) if (key.startsWith(moves)) this.#next.delete(key);
    this.#next.set(
      before,
      this.after(before).filter((column) => before + column !== moves),
    );
    this.moves = this.line = before;
    for (let next; (next = this.after(this.line)[0]);) this.line += next;
  }

  /** Starts afresh from one line. @param {string} moves */
  reset(moves) {
    this.#next.clear();
    this.line = '';
    this.visit(moves);
  }
}

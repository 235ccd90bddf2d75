//! A second opinion on scores: plain alpha-beta with a table, sharing no code with the engine.
//!
//! It has no book and knows nothing of odd and even rows, so it is slow with few discs on the board.

const CELLS: i32 = 42;
const TABLE_BITS: u32 = 20;
/// A column is seven bits, of which the highest stays empty.
const FLOOR: u64 = ((1 << 49) - 1) / 127;
const BOARD: u64 = FLOOR * 63;

#[derive(Clone, Copy, Default)]
struct Discs {
    mover: u64,
    waiter: u64,
}

impl Discs {
    fn landings(self) -> u64 {
        ((self.mover | self.waiter) + FLOOR) & BOARD
    }

    fn after(self, cell: u64) -> Self {
        Self { mover: self.waiter, waiter: self.mover | cell }
    }

    /// The empty cells where the mover would make four.
    fn fourths(self) -> u64 {
        let mut cells = 0;
        for step in [1, 6, 7, 8] {
            let (up, down) = (|n: u32| self.mover << (n * step), |n: u32| self.mover >> (n * step));
            cells |= (up(1) & up(2) & (up(3) | down(1))) | (down(1) & down(2) & (down(3) | up(1)));
        }
        cells & BOARD & !(self.mover | self.waiter)
    }
}

fn column_cells(column: i32) -> u64 {
    63 << (7 * (column - 1))
}

/// A position's key, and the least and the most that it can score.
type Bounds = (u64, i32, i32);

pub struct Search(Vec<Bounds>);

impl Default for Search {
    fn default() -> Self {
        Self(vec![(0, 0, 0); 1 << TABLE_BITS])
    }
}

impl Search {
    /// Whether the side to move after `line`, which is unfinished, scores at least `goal`.
    pub fn reaches(&mut self, line: &[i32], goal: i32) -> bool {
        let drop = |at: Discs, &column| at.after(at.landings() & column_cells(column));
        self.search(line.iter().fold(Discs::default(), drop), goal)
    }

    fn search(&mut self, at: Discs, goal: i32) -> bool {
        let played = (at.mover | at.waiter).count_ones() as i32;
        if played == CELLS {
            return goal <= 0;
        }
        if at.fourths() & at.landings() != 0 {
            return goal <= (CELLS + 1 - played) / 2;
        }
        let key = at.mover + (at.mover | at.waiter) + FLOOR;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let (least, most) = match self.0[slot] {
            (found, least, most) if found == key => (least, most),
            _ => ((played - CELLS) / 2, (CELLS - 1 - played) / 2),
        };
        if goal <= least || goal > most {
            return goal <= least;
        }
        // The moves that make the most threats come first, and then the most central.
        let mut moves = [4, 3, 5, 2, 6, 1, 7].map(|column| {
            let cell = at.landings() & column_cells(column);
            (cell, Discs { mover: at.mover | cell, ..at }.fourths().count_ones())
        });
        moves.sort_by_key(|&(_, threats)| std::cmp::Reverse(threats));
        let reached =
            moves.iter().any(|&(cell, _)| cell != 0 && !self.search(at.after(cell), 1 - goal));
        self.0[slot] = if reached { (key, goal, most) } else { (key, least, goal - 1) };
        reached
    }
}

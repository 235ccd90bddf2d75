//! The order of moves on the boards that have no guide. Like the guide, it decides how long a
//! search takes and never what it finds.

use super::node::{Batch, Node};
use crate::bitboard::{ACROSS, FALLING, RISING, UP, fours};

const SIDEWAYS: [u32; 3] = [ACROSS, RISING, FALLING];

/// What each thing about a move is worth. They were fitted to the node counts of seeded middle games.
struct Weights {
    new_threat: i32,
    /// Added for one on a row that falls to the mover.
    good_row: i32,
    /// Playing right under a threat of one's own lets the rival block it.
    wasted_threat: i32,
    reply: i32,
    /// A cell on the rival's lines that the delaying strategy does not stop.
    leak: i32,
    /// A line of the mover's through the cell that is still open, begun or not.
    own_line: i32,
    /// A line of the rival's through the cell that has two discs or more.
    half_done_line: i32,
}

const ATTACK: Weights = Weights {
    new_threat: 24,
    good_row: 4,
    wasted_threat: -52,
    reply: -8,
    leak: -1,
    own_line: 2,
    half_done_line: 2,
};
const DEFENCE: Weights = Weights {
    new_threat: 8,
    good_row: 4,
    wasted_threat: -20,
    reply: -6,
    leak: -2,
    own_line: 1,
    half_done_line: 4,
};

/// The first cells of the lines that one side can still complete, in each direction.
#[derive(Clone, Copy)]
struct Lines {
    open: [u64; 3],
    /// Those with at least one disc.
    begun: [u64; 3],
    /// Those with at least two.
    half_done: [u64; 3],
}

impl Lines {
    #[inline(always)]
    fn new(discs: u64, reachable: u64) -> Self {
        let mut lines = Self { open: [0; 3], begun: [0; 3], half_done: [0; 3] };
        for way in 0..3 {
            let step = SIDEWAYS[way];
            let (either, both) = (discs | (discs >> step), discs & (discs >> step));
            let two = both | (both >> (2 * step)) | (either & (either >> (2 * step)));
            lines.open[way] = fours(reachable, step);
            lines.begun[way] = lines.open[way] & (either | (either >> (2 * step)));
            lines.half_done[way] = lines.open[way] & two;
        }
        lines
    }
}

/// How many of the lines that begin at `starts` pass through `cell`.
#[inline(always)]
fn through(starts: [u64; 3], cell: u64) -> i32 {
    let mut lines = 0;
    for way in 0..3 {
        let pair = cell | (cell >> SIDEWAYS[way]);
        lines += count(starts[way] & (pair | (pair >> (2 * SIDEWAYS[way]))));
    }
    lines
}

#[inline(always)]
fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// What is the same for every move of a node.
pub struct RuleOfThumb {
    weights: &'static Weights,
    threats: u64,
    /// The rows that fall to the mover when the columns fill up in pairs.
    good_rows: u64,
    own: Lines,
    rival: Lines,
}

impl RuleOfThumb {
    #[inline(always)]
    pub fn new(node: &Node, target: i32) -> Self {
        let (position, board) = (node.position, node.position.board);
        Self {
            weights: if target > 0 { &ATTACK } else { &DEFENCE },
            threats: node.mover_threats,
            good_rows: position.mover_rows(),
            own: Lines::new(position.mover, board.cells() ^ position.rival()),
            rival: Lines::new(position.rival(), board.cells() ^ position.mover),
        }
    }

    /// Higher for a move that should be tried sooner.
    #[inline(always)]
    pub fn promise<const N: usize>(&self, batch: &Batch<N>, lane: usize) -> i32 {
        let cell = batch.cell[lane];
        let new_threats = batch.threats[lane] & !self.threats;
        let weights = self.weights;
        let other_lines = through(self.own.begun, cell)
            + through(self.rival.open, cell)
            + through(self.rival.begun, cell);
        weights.new_threat * count(new_threats)
            + weights.good_row * count(new_threats & self.good_rows & !(cell << UP))
            + weights.wasted_threat * count((cell << UP) & self.threats)
            + weights.reply * count(batch.replies[lane])
            + weights.leak * count(batch.past_delay[lane])
            + weights.own_line * through(self.own.open, cell)
            + weights.half_done_line * through(self.rival.half_done, cell)
            + 2 * other_lines
            - count(batch.past_claim_even[lane]).min(16)
    }
}

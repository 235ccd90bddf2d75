//! What the guide sees of a position and of a move, as numbers of rows in its weights.

use crate::Board;
use crate::bitboard::{DIRECTIONS, UP, fours};
use crate::solver::node::{Batch, Node};

const BOARD: u64 = Board::CLASSIC.cells();

/// The sets of cells or lines in a [`Context`], each with one row for every bit.
pub const PLANES: usize = 4;
/// One network for each side, in attack and in defence.
pub const NETWORKS: usize = 4;

// The size of a group of rows for cells: one for each bit, and a last one for "no cell".
const CELL_ROWS: u32 = 65;
const TARGET: u32 = PLANES as u32 * 64;
const TIME_LEFT: u32 = TARGET + 12;
const OWN_THREAT: u32 = TIME_LEFT + 22;
const RIVAL_THREAT: u32 = OWN_THREAT + CELL_ROWS;
const MOVE: u32 = RIVAL_THREAT + CELL_ROWS;
const NEW_THREAT: u32 = MOVE + CELL_ROWS;
const REPLIES: u32 = NEW_THREAT + CELL_ROWS;
const LEAKS: u32 = REPLIES + 16;
const OWN_LINES: u32 = LEAKS + 8 * 16;
const RIVAL_LINES: u32 = OWN_LINES + 128;
pub const ROWS: usize = RIVAL_LINES as usize + 128;

/// For each cell, the [sideways](Board::sideways) lines through it.
const THROUGH: [u64; 64] = {
    let mut through = [0; 64];
    let mut index = 0;
    while index < 64 * 16 {
        let (cell, step, offset) = (index / 16, DIRECTIONS[index / 4 % 4], index as u32 % 4);
        let start = ((1 << cell) >> (step * offset)) & fours(BOARD, step);
        if step != UP {
            through[cell] |= if step == DIRECTIONS[0] { start } else { start << 32 };
        }
        index += 1;
    }
    through
};

/// The sideways lines that one side can still complete.
#[derive(Clone, Copy)]
struct Lines {
    open: u64,
    /// Those with at least one disc.
    begun: u64,
    /// Those with at least two.
    half_done: u64,
}

impl Lines {
    #[inline(always)]
    fn new(discs: u64, blockers: u64) -> Self {
        let open = Board::CLASSIC.sideways(|step| fours(BOARD ^ blockers, step));
        let nth =
            |n: u32| Board::CLASSIC.sideways(|step| (discs >> (n * step)) & fours(BOARD, step));
        let (a, b, c, d) = (nth(0), nth(1), nth(2), nth(3));
        let half_done = open & ((a & b) | (c & d) | ((a | b) & (c | d)));
        Self { open, begun: open & (a | b | c | d), half_done }
    }

    /// How many lines of each kind pass through a cell, as a number under 128.
    #[inline(always)]
    fn through(self, cell: u32) -> u32 {
        let count = |lines: u64| (lines & THROUGH[cell as usize % 64]).count_ones();
        count(self.open ^ self.begun).min(3) * 32
            + count(self.begun ^ self.half_done).min(7) * 4
            + count(self.half_done).min(3)
    }
}

/// What is the same for every move of a node.
pub struct Context {
    pub network: usize,
    pub planes: [u64; PLANES],
    pub rows: [u32; 8],
    threats: u64,
    own: Lines,
    rival: Lines,
}

impl Context {
    #[inline(always)]
    pub fn new(node: &Node, target: i32) -> Self {
        let (mover, rival_discs) = (node.position.mover, node.position.rival());
        let (own, rival) = (Lines::new(mover, rival_discs), Lines::new(rival_discs, mover));
        let margin = if target > 0 { target - 1 } else { -target };
        let [a, b, c] = cell_rows(OWN_THREAT, node.mover_threats);
        let [d, e, f] = cell_rows(RIVAL_THREAT, node.rival_threats);
        let time_left = (node.empty_cells() / 2 - margin).clamp(0, 21) as u32;
        Self {
            network: usize::from(node.position.ply() % 2) * 2 + usize::from(target > 0),
            planes: [mover, rival_discs, own.begun, rival.begun],
            rows: [TARGET + margin.min(11) as u32, TIME_LEFT + time_left, a, b, c, d, e, f],
            threats: node.mover_threats,
            own,
            rival,
        }
    }
}

/// The rows that describe one move.
pub struct MoveFeatures(pub [u32; 7]);

impl MoveFeatures {
    #[inline(always)]
    pub fn new<const N: usize>(context: &Context, batch: &Batch<N>, lane: usize) -> Self {
        let cell = batch.cell[lane].trailing_zeros();
        let [a, b] = cell_rows(NEW_THREAT, batch.threats[lane] & !context.threats);
        let under_own_threat = (batch.cell[lane] << UP) & context.threats != 0;
        let leaks = |lines: u64, most: u32| lines.count_ones().min(most);
        Self([
            MOVE + cell,
            a,
            b,
            REPLIES + batch.replies[lane].count_ones() * 2 + u32::from(under_own_threat),
            LEAKS + leaks(batch.past_claim_even[lane], 7) * 16 + leaks(batch.past_delay[lane], 15),
            OWN_LINES + context.own.through(cell),
            RIVAL_LINES + context.rival.through(cell),
        ])
    }
}

/// The rows of the first `N` cells in the group at `start`.
#[inline(always)]
fn cell_rows<const N: usize>(start: u32, mut cells: u64) -> [u32; N] {
    let mut indices = [0; N];
    for index in &mut indices {
        *index = start + cells.trailing_zeros();
        cells &= cells.wrapping_sub(1);
    }
    indices
}

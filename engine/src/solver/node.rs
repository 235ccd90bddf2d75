//! A position under search, and what follows from each of its moves.

use super::pairing::{AfterMove, ClaimEven, Delay};
use crate::{Position, bitboard};

/// How many times the delaying strategy is tried. A second try saves a sixth of all nodes, a third
/// saves a twelfth, and a fourth saves almost nothing.
const DELAY_TRIES: i32 = 3;

/// A position whose mover cannot win at once.
#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    pub mover_threats: u64,
    pub rival_threats: u64,
    /// The moves that do not lose at once.
    pub moves: u64,
}

impl Node {
    pub fn new(position: Position) -> Self {
        let (mover_threats, rival_threats) = (position.mover_threats(), position.rival_threats());
        Self { position, mover_threats, rival_threats, moves: position.safe_moves() }
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> i32 {
        i32::from(self.position.empty_cells())
    }

    /// Whether the score reaches `target`, if counting the empty cells is enough to tell.
    /// There must be a move that does not lose at once.
    #[inline(always)]
    pub fn settled(empty_cells: i32, target: i32) -> Option<bool> {
        if target > (empty_cells - 1) / 2 {
            Some(false)
        } else if target <= -((empty_cells - 2) / 2) {
            Some(true)
        } else {
            None
        }
    }
}

/// The results of `N` moves, field by field, so that one vector instruction serves them all.
#[derive(Clone, Copy)]
pub struct Batch<const N: usize> {
    pub cell: [u64; N],
    /// The mover's threats after the move.
    pub threats: [u64; N],
    /// The rival's replies that do not lose at once.
    pub replies: [u64; N],
    /// The rival's lines that claim-even does not stop.
    pub past_claim_even: [u64; N],
    /// The rival's lines that delaying does not stop.
    pub past_delay: [u64; N],
}

impl<const N: usize> Batch<N> {
    pub const EMPTY: Self = Self {
        cell: [0; N],
        threats: [0; N],
        replies: [0; N],
        past_claim_even: [0; N],
        past_delay: [0; N],
    };

    /// Takes up to `N` moves out of `moves` and plays them. True if one is seen to reach
    /// `target` with no search.
    #[inline(always)]
    pub fn play(&mut self, node: &Node, moves: &mut u64, target: i32) -> bool {
        // Spare lanes repeat the first move, so that they need no special care.
        let spare = bitboard::first(*moves);
        for cell in &mut self.cell {
            *cell = if *moves == 0 { spare } else { bitboard::first(*moves) };
            *moves &= !*cell;
        }
        let Position { mover, filled, board } = node.position;
        let mut cornered = false;
        for lane in 0..N {
            let cell = self.cell[lane];
            self.threats[lane] = board.threats(mover | cell, filled | cell);
            self.replies[lane] = board.safe_moves(filled | cell, self.threats[lane]);
            cornered |= self.replies[lane] == 0;
        }
        if cornered {
            return true;
        }

        self.claim_even_holds(node, target) || (target <= 0 && self.delay_holds(node, target))
    }

    #[inline(always)]
    fn claim_even_holds(&mut self, node: &Node, target: i32) -> bool {
        let rival_ends = node.empty_cells() & 1 == 0;
        let mut sealed = false;
        for lane in 0..N {
            self.past_claim_even[lane] =
                ClaimEven::new(self.after_move(node, lane), rival_ends).leaks;
            sealed |= self.past_claim_even[lane] == 0;
        }
        if !sealed || target <= 0 {
            return sealed;
        }
        for lane in 0..N {
            if self.past_claim_even[lane] == 0
                && ClaimEven::new(self.after_move(node, lane), rival_ends).score() >= target
            {
                return true;
            }
        }
        false
    }

    /// Whether the delaying strategy reaches `target`. It first guards the rival's threats, and
    /// then one more cell at each try, while there are moves to spare.
    #[inline(always)]
    fn delay_holds(&mut self, node: &Node, target: i32) -> bool {
        let mut guarded = [0; N];
        for lane in 0..N {
            guarded[lane] = Delay::threats_to_guard(self.after_move(node, lane));
        }
        let mut tries = (1 - target).min(DELAY_TRIES);
        loop {
            let (mut kept, mut sealed) = ([0; N], false);
            for lane in 0..N {
                let delay = Delay::new(self.after_move(node, lane), guarded[lane]);
                (self.past_delay[lane], kept[lane]) = (delay.leaks, delay.kept);
                sealed |= delay.leaks == 0;
            }
            if sealed {
                let mut in_time = false;
                for lane in 0..N {
                    in_time |= (self.past_delay[lane] == 0) & (Delay::score(kept[lane]) >= target);
                }
                if in_time {
                    return true;
                }
            }
            tries -= 1;
            if tries == 0 {
                return false;
            }
            for lane in 0..N {
                guarded[lane] |=
                    Delay::cell_to_guard(self.after_move(node, lane), self.past_delay[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn child(&self, node: &Node, lane: usize) -> Node {
        Node {
            position: node.position.after(self.cell[lane]),
            mover_threats: node.rival_threats & !self.cell[lane],
            rival_threats: self.threats[lane],
            moves: self.replies[lane],
        }
    }

    #[inline(always)]
    fn after_move(&self, node: &Node, lane: usize) -> AfterMove {
        let cell = self.cell[lane];
        AfterMove {
            board: node.position.board,
            own: node.position.mover | cell,
            rival: node.position.rival(),
            own_threats: self.threats[lane],
            rival_threats: node.rival_threats & !cell,
        }
    }
}

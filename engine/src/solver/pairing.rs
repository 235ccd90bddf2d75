//! Bounds on a score that need no search.
//!
//! Each comes from a fixed strategy for the side that has just moved: answer every disc in its
//! own column. If no line of the rival's gets past that strategy, its result is guaranteed.
//! The code has no branches, so that it can judge several moves at once.

use crate::Board;
use crate::bitboard::{UP, all_if, column, first, fours};

/// A position as seen by the side that has just moved. The rival cannot win at once.
#[derive(Clone, Copy)]
pub struct AfterMove {
    pub board: Board,
    pub own: u64,
    pub rival: u64,
    pub own_threats: u64,
    pub rival_threats: u64,
}

/// Always answer on top of the rival's disc, and so claim every cell on an even row.
///
/// A column whose next cell is on an even row has no answer on top. The second player always faces
/// an even number of such columns, and answers a disc in one with a disc in another. The first
/// player faces an odd number, and needs a threat on an odd row to even it out: in that column it
/// claims the odd rows instead.
///
/// This describes 7 × 6. On any board, "even" means the top row and every second row under it, and
/// "the second player" is whoever would drop the last disc.
pub struct ClaimEven {
    /// The rival's lines that the strategy does not stop.
    pub leaks: u64,
    /// The discs that the strategy ends with.
    own: u64,
    /// The cells over a claimed threat, which stay empty.
    unreached: u64,
    board: Board,
}

impl ClaimEven {
    /// `rival_ends` says that the rival would drop the last disc.
    #[inline(always)]
    pub fn new(after: AfterMove, rival_ends: bool) -> Self {
        let (board, filled) = (after.board, after.own | after.rival);
        let next = board.playable(filled);
        let odd_threat = first(after.own_threats & board.other_rows() & !next) & all_if(rival_ends);
        let top = (odd_threat + board.cells()) & board.lid();
        let own_rows = board.last_rows() ^ (top - (top >> board.rows()));
        let claimed = own_rows & !(filled | next);
        let unreached = board.above(after.own_threats & claimed);
        let rival = board.cells() & !(after.own | claimed | unreached);
        let lines = board.sideways(|step| fours(rival, step)) | fours(rival, UP);
        let leaks = lines | all_if(rival_ends & (odd_threat == 0));
        Self { leaks, own: after.own | claimed, unreached, board }
    }

    /// The least score that the strategy guarantees, if it stops all of the rival's lines.
    #[inline(always)]
    pub fn score(&self) -> i32 {
        let wins = self.board.sideways(|step| fours(self.own, step)) != 0;
        i32::from(wins) + self.unreached.count_ones() as i32 / 2
    }
}

/// Answer on top of the rival's disc, but never play under a *guarded* cell while any other is
/// free. The cells from there up are *kept*: if the rival enters them, answer on top, and so take
/// the guarded cell. Any empty cells can be guarded, other than the playable ones.
///
/// Each new disc of the rival's then rests on one of ours, so it cannot finish a line that lies
/// right over an open line of ours. If that leaves it none, it must wait until only kept cells
/// remain.
pub struct Delay {
    /// The rival's lines that the strategy does not stop.
    pub leaks: u64,
    pub kept: u64,
}

impl Delay {
    #[inline(always)]
    pub fn new(after: AfterMove, guarded: u64) -> Self {
        let (board, filled) = (after.board, after.own | after.rival);
        let kept = board.upwards(guarded >> UP);
        let entrances = kept & !(kept << UP);
        let on_odd_row = board.upwards(entrances & board.other_rows());
        let claimed = kept & (board.other_rows() ^ on_odd_row);
        let denied = claimed | board.above(claimed & after.own_threats);
        // A disc right under an entrance is the only one that gets no answer on top.
        let rival =
            board.cells() & !(after.own | denied | ((after.own_threats << UP) & !entrances));
        let own = board.cells() & !(after.rival | ((entrances >> UP) & !filled));
        let vertical = entrances & (after.rival << 2) & (after.rival << 3) & !(filled << UP);
        let leaks =
            board.sideways(|step| fours(rival, step) & !(fours(own, step) << UP)) | vertical;
        Self { leaks, kept }
    }

    /// The least score that the strategy guarantees, if it stops all of the rival's lines.
    #[inline(always)]
    pub fn score(kept: u64) -> i32 {
        -(kept.count_ones() as i32 / 2)
    }

    /// The rival's threats, except those right over one of ours, which the rival can never reach.
    #[inline(always)]
    pub fn threats_to_guard(after: AfterMove) -> u64 {
        after.rival_threats & !(after.own_threats << UP)
    }

    /// A cell of the lines that leak: a high one, which keeps few cells, and then a central one.
    #[inline(always)]
    pub fn cell_to_guard(after: AfterMove, leaks: u64) -> u64 {
        let (board, filled) = (after.board, after.own | after.rival);
        let prefer = |cells: u64, wanted: u64| cells & (wanted | all_if(cells & wanted == 0));
        // A pattern for the six highest rows.
        let rows = |pattern: u64| board.bottom() * ((pattern << board.rows()) >> 6);
        let free = board.cells() & !(filled | board.playable(filled));
        let upper_half = prefer(board.cells_of_sideways(leaks) & free, rows(0b11_1000));
        let highest = prefer(prefer(upper_half, rows(0b11_0100)), rows(0b10_0000));
        let middle = usize::from(board.columns() / 2);
        let central = column(middle - 1) | column(middle) | column(middle + 1);
        first(prefer(prefer(highest, central), column(middle)))
    }
}

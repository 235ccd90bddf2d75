//! Bounds on a score that need no search.
//!
//! Each comes from a fixed strategy for the side that has just moved: answer every disc in its
//! own column. If no line of the rival's gets past that strategy, its result is guaranteed.
//! The code has no branches, so that it can judge several moves at once.

use crate::bitboard::{
    BOARD, BOTTOM, EVEN_ROWS, ODD_ROWS, ROWS, UP, above, all_if, cells_of_sideways, column, first,
    fours, playable, sideways, upwards,
};

/// A position as seen by the side that has just moved. The rival cannot win at once.
#[derive(Clone, Copy)]
pub struct Stand {
    pub own: u64,
    pub rival: u64,
    pub own_threats: u64,
    pub rival_threats: u64,
}

/// Always answer on top of the rival's disc, and so claim every cell on an even row.
///
/// A column whose next cell is on an even row has no answer on top. The second player sees an
/// even number of those, and answers one with another. The first player sees an odd number, and
/// needs a threat on an odd row to even it out: in that column it claims the odd rows instead.
pub struct ClaimEven {
    /// The rival's lines that the strategy does not stop.
    pub leaks: u64,
    /// The discs that the strategy ends with.
    own: u64,
    /// The cells over a claimed threat, which stay empty.
    unreached: u64,
}

impl ClaimEven {
    #[inline(always)]
    pub fn new(stand: Stand, started: bool) -> Self {
        let filled = stand.own | stand.rival;
        let next = playable(filled);
        let odd_threat = first(stand.own_threats & ODD_ROWS & !next) & all_if(started);
        let top = (odd_threat + BOARD) & (BOTTOM << ROWS);
        let own_rows = EVEN_ROWS ^ (top - (top >> ROWS));
        let claimed = own_rows & !(filled | next);
        let unreached = above(stand.own_threats & claimed);
        let rival = BOARD & !(stand.own | claimed | unreached);
        let lines = sideways(|step| fours(rival, step)) | fours(rival, UP);
        let leaks = lines | all_if(started & (odd_threat == 0));
        Self { leaks, own: stand.own | claimed, unreached }
    }

    /// The least score that the strategy gets, if nothing leaks.
    #[inline(always)]
    pub fn score(&self) -> i32 {
        let wins = sideways(|step| fours(self.own, step)) != 0;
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
    pub fn new(stand: Stand, guarded: u64) -> Self {
        let filled = stand.own | stand.rival;
        let kept = upwards(guarded >> UP);
        let entrances = kept & !(kept << UP);
        let on_odd_row = upwards(entrances & ODD_ROWS);
        let claimed = kept & (ODD_ROWS ^ on_odd_row);
        let denied = claimed | above(claimed & stand.own_threats);
        // A disc right under an entrance is the only one that gets no answer on top.
        let rival = BOARD & !(stand.own | denied | ((stand.own_threats << UP) & !entrances));
        let own = BOARD & !(stand.rival | ((entrances >> UP) & !filled));
        let vertical = entrances & (stand.rival << 2) & (stand.rival << 3) & !(filled << UP);
        let leaks = sideways(|step| fours(rival, step) & !(fours(own, step) << UP)) | vertical;
        Self { leaks, kept }
    }

    /// The least score that the strategy gets, if nothing leaks.
    #[inline(always)]
    pub fn score(kept: u64) -> i32 {
        -(kept.count_ones() as i32 / 2)
    }

    /// The rival's threats, but for those right over one of ours, which it never gets.
    #[inline(always)]
    pub fn threats_to_guard(stand: Stand) -> u64 {
        stand.rival_threats & !(stand.own_threats << UP)
    }

    /// A cell of the lines that leak: a high one, which keeps few cells, and then a central one.
    #[inline(always)]
    pub fn cell_to_guard(stand: Stand, leaks: u64) -> u64 {
        let filled = stand.own | stand.rival;
        let prefer = |cells: u64, wanted: u64| cells & (wanted | all_if(cells & wanted == 0));
        let cells = cells_of_sideways(leaks) & BOARD & !(filled | playable(filled));
        let upper_half = prefer(cells, BOTTOM * 0b11_1000);
        let highest = prefer(prefer(upper_half, BOTTOM * 0b11_0100), BOTTOM * 0b10_0000);
        first(prefer(prefer(highest, column(2) | column(3) | column(4)), column(3)))
    }
}

//! Bounds on a score that need no search.
//!
//! Each comes from a fixed strategy for the side that has just moved: answer every disc in its
//! own column. If no line of the rival's gets past that strategy, its result is guaranteed.
//! The code has no branches, so that it can judge several moves at once.

use crate::bitboard::{
    BOARD, BOTTOM, EVEN_ROWS, ODD_ROWS, ROWS, UP, above, all_if, first, fours, playable, sideways,
    upwards,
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

/// Answer on top of the rival's disc, but never play under one of its threats while any other
/// cell is free. The cells from there up are *kept*: if the rival enters them, answer on top.
///
/// Each new disc of the rival's then rests on one of ours, so it cannot finish a line that lies
/// right over an open line of ours. If that leaves it none, it must wait until only kept cells
/// remain.
pub struct Delay {
    /// The rival's lines that the strategy does not stop.
    pub leaks: u64,
    kept: u64,
}

impl Delay {
    #[inline(always)]
    pub fn new(stand: Stand) -> Self {
        let filled = stand.own | stand.rival;
        let kept = upwards(stand.rival_threats >> UP);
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
    pub fn score(&self) -> i32 {
        -(self.kept.count_ones() as i32 / 2)
    }
}

//! An estimate of who stands better, from open lines and threats.

use crate::Position;
use crate::bitboard::{self, DIRECTIONS, UP};

/// A line with one disc and none of the rival's. Counting these is what favours the centre.
const OPEN_LINE: i16 = 1;
/// Added when the line has a second disc.
const OPEN_PAIR: i16 = 3;
/// The value of any threat. Even on the wrong row, it restrains the rival.
const THREAT: i16 = 12;
/// Added for a threat on a row that falls to its owner when the board fills up.
const GOOD_ROW: i16 = 36;
/// Added for two threats one above the other: blocking the first opens the second.
const STACKED: i16 = 90;

/// How much better the side to move stands than its rival.
pub fn evaluate(position: Position) -> i16 {
    let (cells, bottom) = (position.board.cells(), position.board.bottom());
    // A threat on the bottom row can be blocked at once, so it never lasts until the board fills.
    let (mover_rows, rival_rows) =
        (position.mover_rows() & !bottom, !position.mover_rows() & !bottom);
    let (mover, rival) = (position.mover, position.rival());
    let (mover_threats, rival_threats) = (position.mover_threats(), position.rival_threats());
    // A threat right above one of the other side's is never reached.
    open_lines(mover, cells ^ rival) - open_lines(rival, cells ^ mover)
        + threat_worth(mover_threats & !(rival_threats << UP), mover_rows)
        - threat_worth(rival_threats & !(mover_threats << UP), rival_rows)
}

fn open_lines(discs: u64, reachable: u64) -> i16 {
    let mut worth = 0;
    for step in DIRECTIONS {
        let open = bitboard::fours(reachable, step);
        let (either, both) = (discs | (discs >> step), discs & (discs >> step));
        let one = either | (either >> (2 * step));
        let two = both | (both >> (2 * step)) | (either & (either >> (2 * step)));
        worth += OPEN_LINE * count(open & one) + OPEN_PAIR * count(open & two);
    }
    worth
}

fn threat_worth(threats: u64, good_rows: u64) -> i16 {
    if threats == 0 {
        return 0;
    }
    THREAT * count(threats)
        + GOOD_ROW * count(threats & good_rows)
        + STACKED * count(threats & (threats >> UP))
}

fn count(cells: u64) -> i16 {
    cells.count_ones() as i16
}

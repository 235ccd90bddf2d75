//! Sets of cells as the bits of a `u64`.
//!
//! Each column is one byte, with row 1 in its lowest bit. No board has more than seven rows, so a
//! spare bit on top keeps lines from wrapping into the next column. Every board therefore has the
//! same shifts, which are here, and differs only in its masks, which are in `board.rs`.
//!
//! ```text
//! row 7   6 14 22 30 38 46 54 62
//!         :  :  :  :  :  :  :  :
//! row 2   1  9 17 25 33 41 49 57
//! row 1   0  8 16 24 32 40 48 56
//! ```

// The distance in bits from a cell to the next one along a line.
pub const UP: u32 = 1;
pub const FALLING: u32 = 7;
pub const ACROSS: u32 = 8;
pub const RISING: u32 = 9;
pub const DIRECTIONS: [u32; 4] = [ACROSS, UP, RISING, FALLING];

/// The seven cells that the column with this index, counted from 0, has on the tallest boards.
#[inline(always)]
pub const fn column(index: usize) -> u64 {
    0b111_1111 << (index * ACROSS as usize)
}

/// The first cell of each line of four in one direction that lies wholly within `cells`.
#[inline(always)]
pub const fn fours(cells: u64, step: u32) -> u64 {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// Every cell of the lines of four in one direction that begin at `starts`.
#[inline(always)]
pub const fn cells_on(starts: u64, step: u32) -> u64 {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

#[inline(always)]
pub const fn has_four(cells: u64) -> bool {
    fours(cells, UP) | fours(cells, ACROSS) | fours(cells, RISING) | fours(cells, FALLING) != 0
}

/// The places that would complete a line of `discs`, whether or not they are free and on the board.
#[inline(always)]
pub const fn completions(discs: u64) -> u64 {
    let on_top = (discs << 1) & (discs << 2) & (discs << 3);
    on_top | gaps(discs, ACROSS) | gaps(discs, RISING) | gaps(discs, FALLING)
}

/// The cells that make four with three of `discs` in one direction.
#[inline(always)]
const fn gaps(discs: u64, step: u32) -> u64 {
    let (before, after) = (discs << step, discs >> step);
    let two_before = before & (discs << (2 * step));
    let two_after = after & (discs >> (2 * step));
    (two_before & (after | (discs << (3 * step)))) | (two_after & (before | (discs >> (3 * step))))
}

/// Every bit if `condition` holds, else none.
#[inline(always)]
pub const fn all_if(condition: bool) -> u64 {
    (condition as u64).wrapping_neg()
}

/// The lowest cell of the leftmost column that `cells` touches.
#[inline(always)]
pub const fn first(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

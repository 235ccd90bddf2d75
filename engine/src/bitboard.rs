//! Sets of cells as the bits of a `u64`.
//!
//! Each column is one byte, with row 1 in its lowest bit. The two spare bits on top keep lines
//! from wrapping into the next column, and mirroring the board is reversing its bytes.
//!
//! ```text
//! row 6   5 13 21 29 37 45 53
//!         :  :  :  :  :  :  :
//! row 2   1  9 17 25 33 41 49
//! row 1   0  8 16 24 32 40 48
//! ```

pub const COLUMNS: u8 = 7;
pub const ROWS: u8 = 6;
pub const CELLS: u8 = COLUMNS * ROWS;

/// Row 1. Multiplying it by a byte repeats that byte in every column.
pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, which fall to the first player when columns fill up in pairs.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
/// Rows 2, 4 and 6, which fall to the second player.
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

// The distance in bits from a cell to the next one along a line.
pub const UP: u32 = 1;
pub const FALLING: u32 = 7;
pub const ACROSS: u32 = 8;
pub const RISING: u32 = 9;
pub const DIRECTIONS: [u32; 4] = [ACROSS, UP, RISING, FALLING];

/// Column indices from the centre outwards: the nearer the centre, the more lines a disc is on.
pub const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

/// The cells of the column with this index, counted from 0.
#[inline(always)]
pub const fn column(index: usize) -> u64 {
    0b11_1111 << (index * ACROSS as usize)
}

#[inline(always)]
pub const fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> ACROSS
}

/// The lowest free cell of each column that has one.
#[inline(always)]
pub const fn playable(filled: u64) -> u64 {
    (filled + BOTTOM) & BOARD
}

/// The first cell of each line of four in one direction that lies wholly within `cells`.
#[inline(always)]
pub const fn fours(cells: u64, step: u32) -> u64 {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

#[inline(always)]
pub const fn has_four(cells: u64) -> bool {
    fours(cells, UP) | fours(cells, ACROSS) | fours(cells, RISING) | fours(cells, FALLING) != 0
}

/// The free cells, playable or not, that would complete a line of `discs`.
#[inline(always)]
pub const fn threats(discs: u64, filled: u64) -> u64 {
    let on_top = (discs << 1) & (discs << 2) & (discs << 3);
    let beside = gaps(discs, ACROSS) | gaps(discs, RISING) | gaps(discs, FALLING);
    (on_top | beside) & (BOARD ^ filled)
}

/// The cells that make four with three of `discs` in one direction.
#[inline(always)]
const fn gaps(discs: u64, step: u32) -> u64 {
    let (before, after) = (discs << step, discs >> step);
    let two_before = before & (discs << (2 * step));
    let two_after = after & (discs >> (2 * step));
    (two_before & (after | (discs << (3 * step)))) | (two_after & (before | (discs >> (3 * step))))
}

/// The playable cells after which the rival, who has `rival_threats`, cannot win at once.
#[inline(always)]
pub const fn safe_moves(filled: u64, rival_threats: u64) -> u64 {
    let playable = playable(filled);
    let blocks = playable & rival_threats;
    // Masks instead of branches, so that several positions can share one vector instruction.
    let several = blocks & blocks.wrapping_sub(1);
    let candidates = blocks | (playable & all_if(blocks == 0));
    candidates & all_if(several == 0) & !(rival_threats >> UP)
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

/// `cells` and everything over them.
#[inline(always)]
pub const fn upwards(cells: u64) -> u64 {
    // In each byte, subtracting from a bit on top keeps the lowest cell and flips those over it.
    (((BOTTOM << ROWS) - cells) | cells) & BOARD
}

/// Everything over `cells`.
#[inline(always)]
pub const fn above(cells: u64) -> u64 {
    (((BOTTOM << ROWS) - cells) ^ cells) & BOARD
}

/// The 48 lines that are not vertical as one set, given the first cells of those in each
/// direction. Lines start in the four left columns, rising ones low and falling ones high.
#[inline(always)]
pub fn sideways(starts: impl Fn(u32) -> u64) -> u64 {
    starts(ACROSS) | ((starts(RISING) | starts(FALLING)) << 32)
}

/// The cells on a set of [sideways] lines.
#[inline(always)]
pub fn cells_of_sideways(lines: u64) -> u64 {
    let spread = |starts: u64, step: u32| {
        let pairs = starts | (starts << step);
        pairs | (pairs << (2 * step))
    };
    let (diagonals, low_rows) = (lines >> 32, BOTTOM * 0b111);
    spread(lines & 0xFFFF_FFFF, ACROSS)
        | spread(diagonals & low_rows, RISING)
        | spread(diagonals & !low_rows, FALLING)
}

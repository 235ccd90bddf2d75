//! The size of a board, and the sets of cells that depend on it.

use std::fmt;
use std::str::FromStr;

use crate::bitboard::{self, ACROSS, FALLING, RISING, UP, all_if};
use crate::{Column, Position};

/// One of the twenty boards from 4 × 4 to 8 × 7. The default is the classic 7 × 6.
///
/// ```
/// use cuatro_engine::internal::Board;
///
/// let big: Board = "8x7".parse()?;
/// assert_eq!(big.position("888")?.height(big.column(8).unwrap()), 3);
/// assert!("9x7".parse::<Board>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: u8,
    rows: u8,
}

/// The text names no board that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board is COLUMNSxROWS, from 4x4 to 8x7")]
pub struct UnknownBoard;

impl Board {
    /// 6 × 5.
    pub const SMALL: Self = Self { columns: 6, rows: 5 };
    /// 7 × 6, the only board that has opening books, a guide and puzzles.
    pub const CLASSIC: Self = Self { columns: 7, rows: 6 };
    /// 8 × 7.
    pub const BIG: Self = Self { columns: 8, rows: 7 };
    /// How many boards there are.
    pub(crate) const COUNT: usize = 20;

    /// The board of this size, if it is from 4 × 4 to 8 × 7.
    pub const fn new(columns: u8, rows: u8) -> Option<Self> {
        match (columns, rows) {
            (4..=8, 4..=7) => Some(Self { columns, rows }),
            _ => None,
        }
    }

    /// Every board, the narrowest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (4..=8).flat_map(|columns| (4..=7).map(move |rows| Self { columns, rows }))
    }

    /// How many columns it has.
    #[inline(always)]
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// How many rows it has.
    #[inline(always)]
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// How many discs it holds.
    #[inline(always)]
    pub const fn cell_count(self) -> u8 {
        self.columns * self.rows
    }

    /// The position with no discs.
    pub const fn empty(self) -> Position {
        Position { mover: 0, filled: 0, board: self }
    }

    /// The column with this number, counted from 1, if the board has it.
    pub const fn column(self, number: u8) -> Option<Column> {
        if 1 <= number && number <= self.columns { Some(Column(number)) } else { None }
    }

    /// The columns from left to right.
    pub fn each_column(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        (1..=self.columns).map(Column)
    }

    /// The columns from the centre outwards: the nearer the centre, the more lines a disc is on.
    pub fn centre_first(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        let numbers: &[u8] = match self.columns {
            4 => &[2, 3, 1, 4],
            5 => &[3, 2, 4, 1, 5],
            6 => &[3, 4, 2, 5, 1, 6],
            7 => &[4, 3, 5, 2, 6, 1, 7],
            _ => &[4, 5, 3, 6, 2, 7, 1, 8],
        };
        numbers.iter().copied().map(Column)
    }

    /// Its place in [`all`](Self::all).
    pub(crate) const fn index(self) -> usize {
        (self.columns as usize - 4) * 4 + self.rows as usize - 4
    }

    #[inline(always)]
    pub(crate) const fn is_classic(self) -> bool {
        self.columns == Self::CLASSIC.columns && self.rows == Self::CLASSIC.rows
    }

    /// The bits of a `u64` that lie to the right of the last column.
    #[inline(always)]
    const fn spare_bits(self) -> u32 {
        u64::BITS - self.columns as u32 * ACROSS
    }

    /// The cells of row 1. Multiplying this by a byte repeats that byte in every column.
    #[inline(always)]
    pub(crate) const fn bottom(self) -> u64 {
        0x0101_0101_0101_0101 >> self.spare_bits()
    }

    /// The bit right over each column.
    #[inline(always)]
    pub(crate) const fn lid(self) -> u64 {
        self.bottom() << self.rows
    }

    /// Every cell.
    #[inline(always)]
    pub(crate) const fn cells(self) -> u64 {
        self.lid() - self.bottom()
    }

    /// The top row and every second row under it. When columns fill up in pairs, these fall to the
    /// side that drops the last disc. On 7 × 6 they are the even rows.
    #[inline(always)]
    pub(crate) const fn last_rows(self) -> u64 {
        self.bottom() * (0b1010_1010 >> (8 - self.rows))
    }

    /// The rows between those, which fall to the other side. On 7 × 6 they are the odd rows.
    #[inline(always)]
    pub(crate) const fn other_rows(self) -> u64 {
        self.cells() ^ self.last_rows()
    }

    #[inline(always)]
    pub(crate) const fn mirror(self, cells: u64) -> u64 {
        cells.swap_bytes() >> self.spare_bits()
    }

    /// The lowest free cell of each column that has one.
    #[inline(always)]
    pub(crate) const fn playable(self, filled: u64) -> u64 {
        (filled + self.bottom()) & self.cells()
    }

    /// The free cells, playable or not, that would complete a line of `discs`.
    #[inline(always)]
    pub(crate) const fn threats(self, discs: u64, filled: u64) -> u64 {
        bitboard::completions(discs) & (self.cells() ^ filled)
    }

    /// The playable cells after which the rival, who has `rival_threats`, cannot win at once.
    #[inline(always)]
    pub(crate) const fn safe_moves(self, filled: u64, rival_threats: u64) -> u64 {
        let playable = self.playable(filled);
        let blocks = playable & rival_threats;
        // Masks instead of branches, so that several positions can share one vector instruction.
        let several = blocks & blocks.wrapping_sub(1);
        let candidates = blocks | (playable & all_if(blocks == 0));
        candidates & all_if(several == 0) & !(rival_threats >> UP)
    }

    /// `cells` and everything over them.
    #[inline(always)]
    pub(crate) const fn upwards(self, cells: u64) -> u64 {
        // In each byte, subtracting from a bit on top keeps the lowest cell and flips those over it.
        ((self.lid() - cells) | cells) & self.cells()
    }

    /// Everything over `cells`.
    #[inline(always)]
    pub(crate) const fn above(self, cells: u64) -> u64 {
        ((self.lid() - cells) ^ cells) & self.cells()
    }

    /// Packs the horizontal and diagonal lines into one set, given the first cells of the lines in
    /// each direction.
    ///
    /// On 7 × 6 each of the 48 lines gets a bit of its own: they start in the four left columns,
    /// rising ones low and falling ones high. Larger boards have too many lines for that, so on any
    /// other board the set holds the lines' cells.
    #[inline(always)]
    pub(crate) fn sideways(self, starts: impl Fn(u32) -> u64) -> u64 {
        let (across, rising, falling) = (starts(ACROSS), starts(RISING), starts(FALLING));
        if self.is_classic() {
            across | ((rising | falling) << 32)
        } else {
            bitboard::cells_on(across, ACROSS)
                | bitboard::cells_on(rising, RISING)
                | bitboard::cells_on(falling, FALLING)
        }
    }

    /// The cells on a set of [sideways](Self::sideways) lines.
    #[inline(always)]
    pub(crate) fn cells_of_sideways(self, lines: u64) -> u64 {
        if !self.is_classic() {
            return lines;
        }
        let (diagonals, low_rows) = (lines >> 32, self.bottom() * 0b111);
        bitboard::cells_on(lines & 0xFFFF_FFFF, ACROSS)
            | bitboard::cells_on(diagonals & low_rows, RISING)
            | bitboard::cells_on(diagonals & !low_rows, FALLING)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Board {
    type Err = UnknownBoard;

    fn from_str(text: &str) -> Result<Self, UnknownBoard> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).ok_or(UnknownBoard)?;
        let number = |text: &str| text.trim().parse().map_err(|_| UnknownBoard);
        Self::new(number(columns)?, number(rows)?).ok_or(UnknownBoard)
    }
}

//! The three boards. A program meets Small or Big only if it asks for them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{COLUMNS, Column, ROWS};

open_set! {
    /// A board as a request names it.
    pub enum BoardName {
        /// 6 columns and 5 rows.
        Small = "6x5",
        /// 7 columns and 6 rows, which is played unless another is asked for.
        Classic = "7x6",
        /// 8 columns and 7 rows.
        Big = "8x7",
    }
}

/// The size of a board. The default is the classic 7 × 6.
///
/// ```
/// use cuatro_protocol::{Board, BoardName};
///
/// assert_eq!(BoardName::from_word("8x7").board(), Some(Board::BIG));
/// assert!(Board::BIG.column(8).is_some() && Board::SMALL.column(7).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Size")]
pub struct Board {
    columns: u8,
    rows: u8,
}

#[derive(Deserialize)]
struct Size {
    columns: u8,
    rows: u8,
}

impl Board {
    /// 6 × 5.
    pub const SMALL: Self = Self { columns: 6, rows: 5 };
    /// 7 × 6.
    pub const CLASSIC: Self = Self { columns: COLUMNS, rows: ROWS };
    /// 8 × 7.
    pub const BIG: Self = Self { columns: 8, rows: 7 };
    /// Every board that a room can have, the smallest first.
    pub const ALL: &[Self] = &[Self::SMALL, Self::CLASSIC, Self::BIG];

    /// The board of this size, if a room can have it.
    pub fn new(columns: u8, rows: u8) -> Option<Self> {
        Some(Self { columns, rows }).filter(|board| Self::ALL.contains(board))
    }

    /// How many columns it has.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// How many rows it has.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// Whether it is 7 × 6.
    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// Its name in a request.
    pub const fn name(self) -> BoardName {
        match self {
            Self::SMALL => BoardName::Small,
            Self::BIG => BoardName::Big,
            _ => BoardName::Classic,
        }
    }

    /// The column with this number, if the board has it.
    pub fn column(self, number: u8) -> Option<Column> {
        (1..=self.columns).contains(&number).then_some(Column(number))
    }

    /// The column that a character of a move string names, if the board has it.
    pub fn column_of(self, digit: char) -> Option<Column> {
        self.column(digit.to_digit(10)? as u8)
    }

    /// Its columns, from the left.
    pub fn each_column(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        (1..=self.columns).map(Column)
    }

    /// Whether it has this column.
    pub fn has(self, column: Column) -> bool {
        column.get() <= self.columns
    }
}

impl BoardName {
    /// The board with this name, or `None` for `Unknown`.
    pub fn board(self) -> Option<Board> {
        Board::ALL.iter().copied().find(|board| board.name() == self)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl TryFrom<Size> for Board {
    type Error = &'static str;

    fn try_from(size: Size) -> Result<Self, Self::Error> {
        Self::new(size.columns, size.rows).ok_or("a board is 6x5, 7x6 or 8x7")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

described_as!(Board, "{ columns: number, rows: number }", {
    "type": "object",
    "properties": {
        "columns": { "type": "integer", "minimum": 1 },
        "rows": { "type": "integer", "minimum": 1 },
    },
    "required": ["columns", "rows"],
});

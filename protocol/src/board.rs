//! Columns and seats: numbers on the wire, types that cannot hold a wrong one here.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The classic board's width.
pub const COLUMNS: u8 = 7;
/// The classic board's height. Rows count from 1, at the bottom.
pub const ROWS: u8 = 6;

/// A column, from 1 at the left. The default is the centre.
///
/// Its own constructors and constants are for 7 × 6. An eighth column comes only from
/// [`Board::column`](crate::Board::column), or in a message about a board that has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
pub struct Column(pub(crate) u8);

impl Column {
    /// Column 4.
    pub const CENTRE: Self = Self(4);
    /// Every column, from the left.
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The column with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=COLUMNS => Some(Self(number)),
            _ => None,
        }
    }

    /// The column that a character of a move string names.
    pub fn from_digit(digit: char) -> Option<Self> {
        Self::new(digit.to_digit(10)? as u8)
    }

    /// Its number, from 1.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Its character in a move string.
    pub const fn digit(self) -> char {
        (b'0' + self.0) as char
    }
}

impl Default for Column {
    fn default() -> Self {
        Self::CENTRE
    }
}

impl TryFrom<u8> for Column {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number).ok_or("a column is a number from 1 to 7")
    }
}

impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let column = crate::Board::BIG.column(u8::deserialize(deserializer)?);
        column.ok_or_else(|| serde::de::Error::custom("the board has no such column"))
    }
}

impl From<Column> for u8 {
    fn from(column: Column) -> Self {
        column.0
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

described_as!(Column, "number", { "type": "integer", "minimum": 1, "maximum": 8 });

/// One of a room's two seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Seat {
    /// Seat 1, with the plain discs.
    #[default]
    One,
    /// Seat 2, with the striped discs.
    Two,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The rival's seat.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Its number, 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// Its place, 0 or 1, in the pairs that messages hold.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Who plays at `ply` in a game that this seat started.
    #[must_use]
    pub const fn at_ply(self, ply: u8) -> Self {
        if ply.is_multiple_of(2) { self } else { self.other() }
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err("a seat is 1 or 2"),
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

described_as!(Seat, "1 | 2", { "type": "integer", "minimum": 1, "maximum": 2 });

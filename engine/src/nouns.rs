//! The game's small types: columns, sides, outcomes and cells.

use std::fmt;

use crate::bitboard::{self, ACROSS};

/// One of the seven columns, numbered from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub(crate) u8);

impl Column {
    /// Every column, from left to right.
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The column with this number, if it is from 1 to 7.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=7 => Some(Self(number)),
            _ => None,
        }
    }

    /// The column's number, from 1 to 7.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub(crate) const fn cells(self) -> u64 {
        bitboard::column(self.index())
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player, by order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The one who dropped the game's first disc.
    First,
    /// The other one.
    Second,
}

impl Side {
    pub(crate) const fn rival(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side made a line of four.
    Win(Side),
    /// The board filled up with no line.
    Draw,
}

/// A place for one disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 1 at the left to 7.
    pub column: u8,
    /// From 1 at the bottom to 6.
    pub row: u8,
}

impl Cell {
    pub(crate) const fn from_bit_index(index: u32) -> Self {
        Self { column: (index / ACROSS) as u8 + 1, row: (index % ACROSS) as u8 + 1 }
    }

    /// The set that holds just this cell, or nothing if it is off every board.
    pub(crate) const fn bit(self) -> u64 {
        match (self.column, self.row) {
            (1..=8, 1..=7) => 1 << ((self.column - 1) * ACROSS as u8 + self.row - 1),
            _ => 0,
        }
    }
}

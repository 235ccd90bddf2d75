//! The three ways in which a side can be left with no defence.

use super::line::{blocks, dropped};
use crate::bitboard::{self, DIRECTIONS, UP};
use crate::{Cell, Column, Outcome, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapKind {
    /// Two threats can be played at once, and one disc blocks only one.
    DoubleThreat,
    /// Blocking a threat opens another right above it.
    StackedThreats,
    /// Nothing needs blocking, but every open column lies under a threat.
    Zugzwang,
}

/// How a forced win ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    pub kind: TrapKind,
    /// The empty cells where the winner would make four, when the loser has a last move.
    pub threats: Vec<Cell>,
    /// Those cells, and then the discs that they would join.
    pub cells: Vec<Cell>,
}

impl Trap {
    /// The trap that ends `line`. It is `None` unless the last two moves are a hopeless defence and
    /// a win.
    pub fn ending(start: Position, line: &[Column]) -> Option<Self> {
        let (before, &[defence, win]) = line.split_last_chunk()?;
        let position = before.iter().try_fold(start, |at, &column| at.play(column)).ok()?;
        let end = position.play(defence).and_then(|next| next.play(win)).ok()?;
        if !matches!(end.outcome(), Some(Outcome::Win(_))) || position.safe_moves() != 0 {
            return None;
        }
        let open = blocks(position);
        let (kind, threats) = match open.count_ones() {
            0 => (TrapKind::Zugzwang, end.filled ^ dropped(position, defence).filled),
            1 => (TrapKind::StackedThreats, open | (open << UP)),
            _ => (TrapKind::DoubleThreat, open),
        };
        Some(Self { kind, threats: cells_of(threats), cells: fours_at(position.rival(), threats) })
    }
}

/// The cells of `threats`, and then those of `discs` that make four with one of them.
pub(super) fn fours_at(discs: u64, threats: u64) -> Vec<Cell> {
    let mut joined = 0;
    for threat in cells_of(threats) {
        for step in DIRECTIONS {
            joined |= bitboard::cells_on(bitboard::fours(discs | threat.bit(), step), step);
        }
    }
    [cells_of(threats), cells_of(joined & discs)].concat()
}

/// From left to right, and from the bottom up.
pub(super) fn cells_of(set: u64) -> Vec<Cell> {
    (0..u64::BITS).filter(|index| set >> index & 1 == 1).map(Cell::from_bit_index).collect()
}

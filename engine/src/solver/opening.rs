//! What the two books say about a position: by look-up, or by minimax over look-ups.

use super::book::Book;
use super::deep_book::{self, DeepBook};
use super::table::Table;
use crate::Position;
use crate::bitboard::{self, CELLS, CENTRE_FIRST};

/// Beyond any score.
const UNKNOWN: i8 = 30;
/// A score copied into a table is kept as if it had taken this many nodes, a typical search.
const TYPICAL_NODES: u64 = 1 << 14;

#[derive(Clone, Copy)]
pub struct Books<'a> {
    pub shallow: Book<'a>,
    pub deep: DeepBook<'a>,
}

impl Books<'_> {
    pub const NONE: Self = Self { shallow: Book::EMPTY, deep: DeepBook::EMPTY };

    pub fn built_in() -> Self {
        Self { shallow: Book::built_in(), deep: DeepBook::built_in() }
    }

    /// The score of an unfinished position, if the books prove it.
    pub fn score(self, position: Position) -> Option<i8> {
        if !self.lead_to_deep(position) {
            return self.shallow.score(position).or_else(|| self.deep.score(position));
        }
        // The gaps in the book do not matter if the worst and the best case agree.
        let worst = self.minimax(position, -UNKNOWN, UNKNOWN, -UNKNOWN);
        let proved =
            worst != -UNKNOWN && self.minimax(position, worst, worst + 1, UNKNOWN) <= worst;
        proved.then_some(worst)
    }

    /// Copies the scores that `position` leads to into `table`, so that a search need only fill
    /// the book's gaps.
    pub fn copy_into(self, table: &Table, position: Position) {
        if let Some(score) = self.deep.score(position) {
            table.slot(position).record(score.into(), true, TYPICAL_NODES);
            table.slot(position).record(i32::from(score) + 1, false, TYPICAL_NODES);
        } else if self.lead_to_deep(position) && position.winning_moves() == 0 {
            children(position).for_each(|child| self.copy_into(table, child));
        }
    }

    /// Whether `position` lies between the two books.
    fn lead_to_deep(self, position: Position) -> bool {
        !self.deep.is_empty() && (super::book::PLIES + 1..deep_book::PLY).contains(&position.ply())
    }

    /// Alpha-beta down to the deep book, in which a gap is worth `gap` to the side now to move.
    fn minimax(self, position: Position, mut alpha: i8, beta: i8, gap: i8) -> i8 {
        if position.winning_moves() != 0 {
            return (CELLS + 1 - position.ply()).cast_signed() / 2;
        }
        if position.ply() == deep_book::PLY {
            return self.deep.score(position).unwrap_or(gap);
        }
        for child in children(position) {
            alpha = alpha.max(-self.minimax(child, -beta, -alpha, -gap));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

fn children(position: Position) -> impl Iterator<Item = Position> {
    let cells = CENTRE_FIRST.map(|index| position.playable() & bitboard::column(index));
    cells.into_iter().filter(|&cell| cell != 0).map(move |cell| position.after(cell))
}

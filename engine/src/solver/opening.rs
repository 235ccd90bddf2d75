//! What the two books say about a position: by look-up, or by minimax over look-ups.

use super::book::{self, Book};
use super::deep_book::{self, DeepBook};
use crate::Position;
use crate::bitboard::UP;

/// Beyond any score.
const BEYOND: i8 = 30;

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

    /// The score of an unfinished position, if the books have it.
    pub fn score(self, position: Position) -> Option<i8> {
        match position.ply() {
            _ if !position.board.is_classic() => None,
            ..=book::PLIES => self.shallow.score(position),
            ply if ply <= deep_book::PLY && !self.deep.is_empty() => {
                self.minimax(position, -BEYOND, BEYOND)
            }
            _ => None,
        }
    }

    /// The least that a position just beyond the deep book can score. Whoever moved last can have
    /// gained nothing by it, from any position that leads here.
    pub fn least(self, position: Position) -> Option<i8> {
        if position.ply() != deep_book::PLY + 1 || !position.board.is_classic() {
            return None;
        }
        let tops = position.rival() & !(position.filled >> UP);
        let earlier = position.board.each_column().filter_map(|column| {
            let top = tops & column.cells();
            let (mover, filled) = (position.rival() ^ top, position.filled ^ top);
            self.deep.score(Position { mover, filled, ..position })
        });
        earlier.map(|score| -score).max()
    }

    /// Alpha-beta down to the deep book.
    fn minimax(self, position: Position, mut alpha: i8, beta: i8) -> Option<i8> {
        if position.winning_moves() != 0 {
            return Some((position.empty_cells() + 1).cast_signed() / 2);
        }
        if position.ply() == deep_book::PLY {
            return self.deep.score(position);
        }
        for child in children(position) {
            alpha = alpha.max(-self.minimax(child, -beta, -alpha)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

fn children(position: Position) -> impl Iterator<Item = Position> {
    let cells = position.board.centre_first().map(move |it| position.playable() & it.cells());
    cells.filter(|&cell| cell != 0).map(move |cell| position.after(cell))
}

//! The opening book: exact scores of early positions, as sorted records of four bytes.
//!
//! A record is a position's [key] in three bytes, most significant first, and its score as a
//! signed byte.

use crate::{Column, Position, bitboard};

/// The book holds positions with up to this many discs.
pub const PLIES: u8 = 8;

#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [[u8; 4]]);

impl<'a> Book<'a> {
    pub const EMPTY: Self = Self(&[]);

    pub fn built_in() -> Self {
        Self(include_bytes!("../../data/book.bin").as_chunks().0)
    }

    /// `None` unless `bytes` are whole records in rising order, with scores that a game can have.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (records, rest) = bytes.as_chunks();
        let sound = rest.is_empty()
            && records.is_sorted_by(|a, b| read(a).0 < read(b).0)
            && records.iter().all(|record| (-18..=18).contains(&read(record).1));
        sound.then_some(Self(records))
    }

    pub fn score(self, position: Position) -> Option<i8> {
        let key = key(position)?;
        let index = self.0.binary_search_by_key(&key, |record| read(record).0).ok()?;
        Some(read(&self.0[index]).1)
    }

    /// Each key with its score.
    pub fn entries(self) -> impl Iterator<Item = (u32, i8)> {
        self.0.iter().map(read)
    }
}

fn read(&[a, b, c, score]: &[u8; 4]) -> (u32, i8) {
    (u32::from_be_bytes([0, a, b, c]), score.cast_signed())
}

pub fn record(key: u32, score: i8) -> [u8; 4] {
    ((key << 8) | u32::from(score.cast_unsigned())).to_be_bytes()
}

/// The smaller of the codes of a position and its mirror image, or `None` if it is past the book's
/// depth or on another board.
pub fn key(position: Position) -> Option<u32> {
    let covered = position.board.is_classic() && position.ply() <= PLIES;
    covered.then(|| code(position).min(code(position.mirrored())))
}

/// Column by column from the left: `11` for each disc of the mover's and `10` for each of the
/// rival's from the bottom up, then `0`.
fn code(position: Position) -> u32 {
    Column::ALL.into_iter().fold(0, |mut code, column| {
        let mut discs = position.filled & column.cells();
        while discs != 0 {
            let cell = bitboard::first(discs);
            code = (code << 2) | 0b10 | u32::from(position.mover & cell != 0);
            discs ^= cell;
        }
        code << 1
    })
}

//! The book of 12 discs while it is being made.

use std::collections::HashSet;
use std::io;

use cuatro_engine::Position;
use cuatro_engine::internal::book::{self, PLIES};
use cuatro_engine::internal::deep_book::{self, DeepBook, PLY};

use crate::{Draft, Work, next};

pub struct Deep(Vec<u8>);

impl Deep {
    pub fn load(saved: Option<Vec<u8>>) -> io::Result<Self> {
        let bytes = saved.unwrap_or_else(deep_book::blank);
        DeepBook::parse(&bytes).ok_or_else(|| io::Error::other("not a book of 12 discs"))?;
        Ok(Self(bytes))
    }
}

impl Draft for Deep {
    /// The positions that follow from one opening are handed out together, since their searches
    /// overlap a lot.
    fn missing(&self) -> Work {
        // A copy in which a position is marked as soon as it is handed out.
        let mut taken = self.0.clone();
        Box::new(openings().into_iter().flat_map(move |opening| {
            let mut found = Vec::new();
            take_missing(opening, &mut taken, &mut found);
            found
        }))
    }

    fn insert(&mut self, position: Position, score: i8) {
        let slot = DeepBook::unchecked(&self.0).slot(position).expect("it has 12 discs");
        slot.write(&mut self.0, score);
    }

    fn known(&self) -> usize {
        DeepBook::unchecked(&self.0).known()
    }

    fn bytes(&mut self) -> Vec<u8> {
        self.0.clone()
    }
}

fn take_missing(position: Position, taken: &mut [u8], found: &mut Vec<Position>) {
    if position.outcome().is_some() {
        return;
    }
    if position.ply() < PLY {
        return next(position).for_each(|next| take_missing(next, taken, found));
    }
    let book = DeepBook::unchecked(taken);
    if let Some(slot) = book.slot(position).filter(|&slot| book.read(slot).is_none()) {
        slot.write(taken, 0);
        found.push(position);
    }
}

/// The positions of 8 discs, one for each mirror pair, in the order of the game tree.
fn openings() -> Vec<Position> {
    (0..PLIES).fold(vec![Position::default()], |level, _| {
        let mut seen = HashSet::new();
        let deeper = level.into_iter().flat_map(next);
        deeper.filter(|&it| it.outcome().is_none() && seen.insert(book::key(it))).collect()
    })
}

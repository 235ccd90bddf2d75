//! The book of 12 discs while it is being made.

use std::collections::{HashMap, HashSet};
use std::io;

use cuatro_engine::internal::book::{self, Book, PLIES};
use cuatro_engine::internal::deep_book::{self, DeepBook, PLY};
use cuatro_engine::{Column, Position};

use crate::{Draft, Work, next};

/// How much players like each column.
const APPEAL: [f64; 7] = [1.0, 1.4, 2.2, 4.0, 2.2, 1.4, 1.0];
/// How much likelier a move is if it keeps the best outcome.
const SOUND_MOVE: f64 = 2.0;

pub struct Deep(Vec<u8>);

impl Deep {
    pub fn load(saved: Option<Vec<u8>>) -> io::Result<Self> {
        let bytes = saved.unwrap_or_else(deep_book::blank);
        DeepBook::parse(&bytes).ok_or_else(|| io::Error::other("not a book of 12 discs"))?;
        Ok(Self(bytes))
    }
}

impl Draft for Deep {
    /// All that follows from one opening comes together. Those positions share much of their
    /// searches, and a review of that opening needs them all.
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

/// The positions of 8 discs, likeliest first, so that an unfinished book has the useful part.
/// Those within a factor of four stay in the order of the game tree, next to their siblings.
fn openings() -> Vec<Position> {
    let mut level = vec![(Position::default(), 1.0)];
    for _ in 0..PLIES {
        let (mut deeper, mut chances) = (Vec::new(), HashMap::new());
        let mut seen = HashSet::new();
        for (position, chance) in level {
            for (next, share) in likely_moves(position) {
                *chances.entry(book::key(next)).or_insert(0.0) += chance * share;
                if next.outcome().is_none() && seen.insert(book::key(next)) {
                    deeper.push(next);
                }
            }
        }
        level = deeper.into_iter().map(|next| (next, chances[&book::key(next)])).collect();
    }
    level.sort_by_key(|&(_, chance): &(_, f64)| -chance.log(4.0) as u32);
    level.into_iter().map(|(position, _)| position).collect()
}

/// Where each move leads, and a rough chance that a person plays it.
fn likely_moves(position: Position) -> Vec<(Position, f64)> {
    let outcome = |position| Book::built_in().score(position).map(i8::signum);
    let weight = |next: Position| {
        let played = Column::ALL.iter().position(|&it| next.height(it) > position.height(it));
        let sound = outcome(next).is_none_or(|theirs| Some(-theirs) == outcome(position));
        played.map_or(0.0, |index| APPEAL[index]) * if sound { SOUND_MOVE } else { 1.0 }
    };
    let total: f64 = next(position).map(weight).sum();
    next(position).map(|next| (next, weight(next) / total)).collect()
}

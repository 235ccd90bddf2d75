//! The book of up to 8 discs while it is being made.

use std::collections::{BTreeMap, HashSet};
use std::io;

use cuatro_engine::Position;
use cuatro_engine::internal::book::{self, Book, PLIES};

use crate::{Draft, Work, next};

pub struct Shallow {
    known: BTreeMap<u32, i8>,
    /// Every unfinished position of the book, once each, placed after all the positions that it
    /// leads to. Neighbours share most of their discs, and so much of their searches.
    positions: Vec<Position>,
}

impl Shallow {
    pub fn load(saved: Option<Vec<u8>>) -> io::Result<Self> {
        let bytes = saved.unwrap_or_default();
        let book = Book::parse(&bytes).ok_or_else(|| io::Error::other("not a book of 8 discs"))?;
        let mut positions = Vec::new();
        list(Position::default(), &mut HashSet::new(), &mut positions);
        Ok(Self { known: book.entries().collect(), positions })
    }

    fn get(&self, position: Position) -> Option<i8> {
        self.known.get(&book::key(position)?).copied()
    }

    fn best_of_next(&self, position: Position) -> Option<i8> {
        if next(position).any(|next| next.outcome().is_some()) {
            return Some(21 - position.ply().cast_signed() / 2);
        }
        next(position).try_fold(i8::MIN, |best, next| Some(best.max(-self.get(next)?)))
    }
}

impl Draft for Shallow {
    /// Only the deepest positions are searched. The others' scores follow from theirs.
    fn missing(&self) -> Work {
        let mut missing = self.positions.clone();
        missing.retain(|&position| position.ply() == PLIES && self.get(position).is_none());
        Box::new(missing.into_iter())
    }

    fn insert(&mut self, position: Position, score: i8) {
        self.known.extend(book::key(position).map(|key| (key, score)));
    }

    fn known(&self) -> usize {
        self.known.len()
    }

    /// First adds the scores that follow from those known.
    fn bytes(&mut self) -> Vec<u8> {
        for position in self.positions.clone() {
            if let Some(score) = self.best_of_next(position) {
                self.insert(position, score);
            }
        }
        self.known.iter().flat_map(|(&key, &score)| book::record(key, score)).collect()
    }
}

fn list(position: Position, seen: &mut HashSet<u32>, positions: &mut Vec<Position>) {
    if position.outcome().is_none() && book::key(position).is_some_and(|key| seen.insert(key)) {
        next(position).for_each(|next| list(next, seen, positions));
        positions.push(position);
    }
}

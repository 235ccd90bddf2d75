//! The book while it is being made.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use cuatro_engine::internal::book::{self, Book, PLIES};
use cuatro_engine::{Column, Position};

/// Games mostly open near the centre, so an unfinished book should have those positions.
const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

pub struct Scores {
    known: BTreeMap<u32, i8>,
    /// Every unfinished position of the book once, each after all that it leads to. Neighbours
    /// share most of their discs, and so much of their searches.
    positions: Vec<Position>,
}

impl Scores {
    pub fn load(file: &Path) -> io::Result<Self> {
        let bytes = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let not_a_book = || io::Error::other(format!("{} is not a book", file.display()));
        let known = Book::parse(&bytes).ok_or_else(not_a_book)?.entries().collect();
        let mut positions = Vec::new();
        list(Position::default(), &mut HashSet::new(), &mut positions);
        Ok(Self { known, positions })
    }

    /// The deepest positions that have no score yet. The others follow from these.
    pub fn missing(&self) -> Vec<Position> {
        let deepest = self.positions.iter().copied().filter(|position| position.ply() == PLIES);
        deepest.filter(|&position| self.get(position).is_none()).collect()
    }

    pub fn insert(&mut self, position: Position, score: i8) {
        self.known.extend(book::key(position).map(|key| (key, score)));
    }

    /// Adds the scores that follow from those known, and replaces `file` in one step.
    pub fn save(&mut self, file: &Path) -> io::Result<()> {
        for position in self.positions.clone() {
            if let Some(score) = self.best_of_next(position) {
                self.insert(position, score);
            }
        }
        let records = self.known.iter().flat_map(|(&key, &score)| book::record(key, score));
        let draft = file.with_extension("draft");
        let mut output = File::create(&draft)?;
        output.write_all(&records.collect::<Vec<u8>>())?;
        output.sync_all()?;
        fs::rename(draft, file)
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

fn next(position: Position) -> impl Iterator<Item = Position> {
    CENTRE_FIRST.into_iter().filter_map(move |index| position.play(Column::ALL[index]).ok())
}

fn list(position: Position, seen: &mut HashSet<u32>, positions: &mut Vec<Position>) {
    if position.outcome().is_none() && book::key(position).is_some_and(|key| seen.insert(key)) {
        next(position).for_each(|next| list(next, seen, positions));
        positions.push(position);
    }
}

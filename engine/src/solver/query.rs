//! One call to the solver: asks the books first, and searches for what they lack.

use super::opening::Books;
use super::parallel;
use super::search::{self, Search, Stopped};
use crate::{Column, Outcome, Position};

/// A search for the outcome first tries the scores from this one outwards. That costs little, and
/// finds the short proof of a quick win, which a search for any win often misses.
const QUICK_WIN: i32 = 7;

pub struct Query<'a> {
    pub search: Search<'a>,
    pub books: Books<'static>,
    pub threads: usize,
    /// The nodes of searches on several threads, which `search` does not count.
    pub parallel_nodes: u64,
}

/// The score of a finished game, or of a position that the books have.
pub fn known(books: Books, position: Position) -> Option<i8> {
    match position.outcome() {
        Some(Outcome::Win(_)) => Some(-1 - position.empty_cells().cast_signed() / 2),
        Some(Outcome::Draw) => Some(0),
        None => books.score(position),
    }
}

impl Query<'_> {
    pub fn score(&mut self, position: Position) -> Result<i8, Stopped> {
        let (mut lower, mut upper) = self.bounds(position);
        // What the deep book proves is often the score itself, which one search then shows.
        let least = self.books.least(position).map(i32::from);
        while lower < upper {
            let target =
                if least == Some(lower) { lower + 1 } else { search::next_target(lower, upper) };
            if self.search(position, target)? { lower = target } else { upper = target - 1 }
        }
        Ok(lower as i8)
    }

    pub fn outcome(&mut self, position: Position) -> Result<Outcome, Stopped> {
        let (mut lower, mut upper) = self.bounds(position);
        while lower.signum() != upper.signum() {
            let mut target = search::next_target(lower, upper);
            if target.abs() < QUICK_WIN {
                target = upper.min(1);
            }
            if self.search(position, target)? { lower = target } else { upper = target - 1 }
        }
        Ok(match lower.signum() {
            1 => Outcome::Win(position.side_to_move()),
            0 => Outcome::Draw,
            _ => Outcome::Win(position.side_to_move().rival()),
        })
    }

    pub fn reaches(&mut self, position: Position, target: i32) -> Result<bool, Stopped> {
        let (lower, upper) = self.bounds(position);
        if target <= lower || target > upper {
            return Ok(target <= lower);
        }
        self.search(position, target)
    }

    /// The first of `columns`, which are all the open ones, that keeps the position's `score`. Some
    /// column does, so the last that is not ruled out needs no proof.
    pub fn first_best(
        &mut self,
        position: Position,
        score: i8,
        columns: &[Column],
    ) -> Result<Column, Stopped> {
        let after = |column: Column| position.after(position.playable() & column.cells());
        // A column falls short if the rival then reaches this.
        let target = 1 - i32::from(score);
        let mut left = columns.to_vec();
        left.retain(|&column| self.bounds(after(column)).0 < target);
        let (&last, others) = left.split_last().expect("some column keeps the score");
        for &column in others {
            if !self.reaches(after(column), target)? {
                return Ok(column);
            }
        }
        Ok(last)
    }

    /// Whether the side to move loses in any of `positions`.
    pub fn any_is_lost(&mut self, positions: &[Position]) -> Result<bool, Stopped> {
        if positions.iter().any(|&position| self.bounds(position).1 < 0) {
            return Ok(true);
        }
        for &position in positions {
            if !self.reaches(position, 0)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The lowest and highest score that `position` can have, as far as is known with no search.
    fn bounds(&self, position: Position) -> (i32, i32) {
        if let Some(score) = known(self.books, position) {
            return (score.into(), score.into());
        }
        let (lower, upper) = self.search.bounds(position);
        (self.books.least(position).map_or(lower, |least| lower.max(least.into())), upper)
    }

    fn search(&mut self, position: Position, target: i32) -> Result<bool, Stopped> {
        if self.threads == 1 {
            return self.search.reaches(position, target);
        }
        let (reached, nodes) = parallel::reaches(&self.search, self.threads, position, target);
        self.parallel_nodes += nodes;
        reached
    }
}

//! Exact scores.

// The search is compiled a second time for AVX2, and the compiler does not inline iterator
// adapters such as `zip` across that border. Plain indices make it several times as fast.
#![allow(clippy::needless_range_loop)]
// Some of this is public only through the hidden `internal` module.
#![allow(missing_docs)]

pub mod book;
pub mod guide;
mod machine;
pub mod node;
mod pairing;
pub mod search;
pub mod table;

use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::bitboard::{CELLS, CENTRE_FIRST};
use crate::{Column, Outcome, Position, Thought};
use book::Book;
use guide::Guide;
use search::{Search, Stopped};
use table::Table;

/// Why a position has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The caller raised the stop flag.
    #[error("the search was stopped")]
    Stopped,
}

/// Finds exact scores, and remembers its work from one position to the next.
///
/// A score is for the side to move, under best play: 0 is a draw, a win is 22 minus the discs
/// that the winner has played by then, and a loss is the negative of the winner's score.
///
/// Each search takes a stop flag, and gives up within a millisecond of work once it is raised.
/// What it had learnt by then stays in the table.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cuatro_engine::{Position, Solver};
///
/// // Three in a row with both ends open: the first player wins with its fourth disc.
/// let position = Position::from_moves("4455")?;
/// assert_eq!(Solver::new(1).score(position, &AtomicBool::new(false))?, 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(crate) table: Table,
    book: Book<'static>,
    pub(crate) nodes: u64,
    pub(crate) pause: fn(),
}

impl Solver {
    /// A solver whose table takes `table_mib` MiB, and at least 1, as searches come to need it.
    pub fn new(table_mib: usize) -> Self {
        let table = Table::new(table_mib.max(1).saturating_mul(1 << 20));
        Self { table, book: Book::built_in(), nodes: 0, pause: || {} }
    }

    /// The same solver, searching even the positions that the opening book holds.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { book: Book::EMPTY, ..self }
    }

    /// The score of `position` for the side to move.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn score(&mut self, position: Position, stop: &AtomicBool) -> Result<i8, SolveError> {
        self.run(position, stop, |job| job.score(position))
    }

    /// The score that the side to move gets by playing each column; `None` for a full one.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn columns(
        &mut self,
        position: Position,
        stop: &AtomicBool,
    ) -> Result<[Option<i8>; 7], SolveError> {
        self.run(position, stop, |job| {
            let mut scores = [None; 7];
            for index in CENTRE_FIRST {
                if let Ok(next) = position.play(Column::ALL[index]) {
                    scores[index] = Some(-job.score(next)?);
                }
            }
            Ok(scores)
        })
    }

    /// The Perfect level: the fastest win or the slowest loss, at random among equals.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn best_move(
        &mut self,
        position: Position,
        rng: &mut impl Rng,
        stop: &AtomicBool,
    ) -> Result<Thought, SolveError> {
        // The first best move in a random order is a fair pick, and spares scoring the others.
        let mut columns: Vec<Column> = position.open_columns().collect();
        columns.shuffle(rng);
        let before = self.nodes;
        let column = self.run(position, stop, |job| job.first_best(position, &columns))?;
        Ok(Thought { column, depth: CELLS - position.ply(), nodes: self.nodes - before })
    }

    fn run<T>(
        &mut self,
        position: Position,
        stop: &AtomicBool,
        work: impl FnOnce(&mut Job) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        if position.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        let search = Search::new(&self.table, Guide::built_in(), stop).pausing(self.pause);
        let mut job = Job { search, book: self.book };
        let result = work(&mut job);
        self.nodes += job.search.nodes();
        result.map_err(|Stopped| SolveError::Stopped)
    }
}

/// A search that asks the book first.
struct Job<'a> {
    search: Search<'a>,
    book: Book<'static>,
}

impl Job<'_> {
    /// The score of a finished game or of a position in the book.
    fn known(&self, position: Position) -> Option<i8> {
        match position.outcome() {
            Some(Outcome::Win(_)) => Some(-1 - (CELLS - position.ply()).cast_signed() / 2),
            Some(Outcome::Draw) => Some(0),
            None => self.book.score(position),
        }
    }

    fn score(&mut self, position: Position) -> Result<i8, Stopped> {
        match self.known(position) {
            Some(score) => Ok(score),
            None => Ok(self.search.score(position)? as i8),
        }
    }

    /// The first of `columns`, which are all the open ones, that keeps the position's score.
    fn first_best(&mut self, position: Position, columns: &[Column]) -> Result<Column, Stopped> {
        let best = self.score(position)?;
        let last = columns.len() - 1;
        for &column in &columns[..last] {
            let next = position.after(position.playable() & column.cells());
            let keeps = match self.known(next) {
                Some(score) => -score == best,
                None => !self.search.reaches(next, 1 - i32::from(best))?,
            };
            if keeps {
                return Ok(column);
            }
        }
        Ok(columns[last])
    }
}

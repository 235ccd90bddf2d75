//! Exact scores.

// The search is compiled a second time for AVX2, and the compiler does not inline iterator
// adapters such as `zip` across that border. Plain indices make it several times as fast.
#![allow(clippy::needless_range_loop)]
// Some of this is public only through the hidden `internal` module.
#![allow(missing_docs)]

pub mod book;
pub mod choice;
pub mod deep_book;
pub mod guide;
mod intrinsics;
pub mod node;
mod opening;
mod pairing;
mod parallel;
mod query;
mod rule_of_thumb;
pub mod search;
pub mod table;

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Column, Outcome, Position, Thought};
use guide::Guide;
use opening::Books;
use query::Query;
use search::{Search, Stopped};
use table::Tables;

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
    pub(crate) tables: Arc<Tables>,
    books: Books<'static>,
    threads: usize,
    pub(crate) nodes: u64,
    /// Searches stop when `nodes` comes to this.
    pub(crate) last_node: u64,
    pub(crate) pause: fn(),
}

impl Solver {
    /// A solver whose table takes `table_mib` MiB, and at least 1, as searches come to need it.
    /// If the system refuses that much memory, it makes do with less.
    pub fn new(table_mib: usize) -> Self {
        Self::with_tables(table_mib, table_mib)
    }

    pub(crate) fn with_tables(classic_mib: usize, other_mib: usize) -> Self {
        let bytes = |mib: usize| mib.max(1).saturating_mul(1 << 20);
        let tables = Tables::new(bytes(classic_mib), bytes(other_mib)).into();
        let books = Books::built_in();
        Self { tables, books, threads: 1, nodes: 0, last_node: u64::MAX, pause: || {} }
    }

    /// Another solver on the same table, for another thread. Each gains from the other's work.
    #[must_use]
    pub fn share(&self) -> Self {
        Self { tables: Arc::clone(&self.tables), nodes: 0, last_node: u64::MAX, ..*self }
    }

    /// The same solver, putting up to `threads` threads on each long search. Its answers are
    /// the same, but its node counts then vary from run to run.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// The same solver, searching even the positions that the opening book holds.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { books: Books::NONE, ..self }
    }

    /// What [`score`](Self::score) gives, if the opening book has it. It never searches.
    pub fn book_score(position: Position) -> Option<i8> {
        position.outcome().is_none().then(|| Books::built_in().score(position))?
    }

    /// What [`columns`](Self::columns) gives, if the opening book has it all. It never searches.
    ///
    /// ```
    /// use cuatro_engine::{Position, Solver};
    ///
    /// let scores = Solver::book_columns(Position::default());
    /// assert_eq!(scores, Some([-2, -1, 0, 1, 0, -1, -2].map(Some)));
    /// ```
    pub fn book_columns(position: Position) -> Option<[Option<i8>; 7]> {
        let score = |next| query::known(Books::built_in(), next).map(|score| -score).ok_or(());
        let covered = position.board.is_classic() && position.outcome().is_none();
        covered.then(|| each_column(position, score).ok().map(seven))?
    }

    /// The score of `position` for the side to move.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn score(&mut self, position: Position, stop: &AtomicBool) -> Result<i8, SolveError> {
        self.run(position, stop, |query| query.score(position))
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
        self.column_scores(position, stop).map(seven)
    }

    /// Internal: what [`columns`](Self::columns) gives, for a position on any board.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    #[doc(hidden)]
    pub fn column_scores(
        &mut self,
        position: Position,
        stop: &AtomicBool,
    ) -> Result<Vec<Option<i8>>, SolveError> {
        self.run(position, stop, |query| each_column(position, |next| Ok(-query.score(next)?)))
    }

    /// How the game ends under best play. It is less work than the score.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn outcome(
        &mut self,
        position: Position,
        stop: &AtomicBool,
    ) -> Result<Outcome, SolveError> {
        self.run(position, stop, |query| query.outcome(position))
    }

    /// How the game ends under best play after each column; `None` for a full one.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn column_outcomes(
        &mut self,
        position: Position,
        stop: &AtomicBool,
    ) -> Result<[Option<Outcome>; 7], SolveError> {
        self.run(position, stop, |query| each_column(position, |next| query.outcome(next)))
            .map(seven)
    }

    /// Whether the score is at least `target`. The farther that is from zero, the less work.
    ///
    /// # Errors
    /// If the game is over, or if `stop` is raised during a search.
    pub fn reaches(
        &mut self,
        position: Position,
        target: i8,
        stop: &AtomicBool,
    ) -> Result<bool, SolveError> {
        self.run(position, stop, |query| query.reaches(position, target.into()))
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
        let column = self.run(position, stop, |query| {
            let score = query.score(position)?;
            query.first_best(position, score, &columns)
        })?;
        Ok(Thought { column, depth: position.empty_cells(), nodes: self.nodes - before })
    }

    /// The most central column that keeps `score`, which must be the position's.
    pub(crate) fn central_best(
        &mut self,
        position: Position,
        score: i8,
        stop: &AtomicBool,
    ) -> Result<Column, SolveError> {
        let mut columns: Vec<Column> = position.board.centre_first().collect();
        columns.retain(|column| position.playable() & column.cells() != 0);
        self.run(position, stop, |query| query.first_best(position, score, &columns))
    }

    /// Whether the side to move wins by any column but `column`.
    pub(crate) fn wins_without(
        &mut self,
        position: Position,
        column: Column,
        stop: &AtomicBool,
    ) -> Result<bool, SolveError> {
        let others = position.board.centre_first().filter(|&other| other != column);
        let others: Vec<_> = others.filter_map(|other| position.play(other).ok()).collect();
        self.run(position, stop, |query| query.any_is_lost(&others))
    }

    fn run<T>(
        &mut self,
        position: Position,
        stop: &AtomicBool,
        work: impl FnOnce(&mut Query) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        if position.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        let search = Search::new(self.tables.of(position.board), Guide::built_in(), stop);
        let mut query = Query {
            search: search.pausing(self.pause).within(self.last_node.saturating_sub(self.nodes)),
            books: self.books,
            threads: self.threads,
            parallel_nodes: 0,
        };
        let result = work(&mut query);
        self.nodes += query.search.nodes() + query.parallel_nodes;
        result.map_err(|Stopped| SolveError::Stopped)
    }
}

/// What `judge` says of the position after each column that has room.
fn each_column<T: Copy, E>(
    position: Position,
    mut judge: impl FnMut(Position) -> Result<T, E>,
) -> Result<Vec<Option<T>>, E> {
    let mut answers = vec![None; position.board.columns().into()];
    for column in position.board.centre_first() {
        if let Ok(next) = position.play(column) {
            answers[column.index()] = Some(judge(next)?);
        }
    }
    Ok(answers)
}

/// Converts to an array of seven. The documented API can make only positions on 7 × 6, so its
/// methods return arrays.
fn seven<T>(answers: Vec<T>) -> [T; 7] {
    answers.try_into().unwrap_or_else(|_| panic!("use `column_scores` on other boards"))
}

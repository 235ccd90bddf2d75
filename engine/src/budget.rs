//! Exact answers on a board too large to solve from its opening. The solver gets a budget of
//! positions, and whatever does not fit in it is left unanswered, never estimated.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::internal::within;
use crate::{Board, Position, SolveError, Solver};

/// The positions that one review, analysis or hint may search on such a board. It is chosen with
/// `bench/run boards`, so that a review on 8 × 7 takes under two seconds.
pub const NODES: u64 = 8_000_000;

/// Whether every position on `board` can be solved while someone waits.
pub fn is_solvable(board: Board) -> bool {
    board.is_classic() || board.cell_count() <= Board::SMALL.cell_count()
}

/// Runs `work` within the budget that `board` needs, if it needs one.
pub fn limited<T>(solver: &mut Solver, board: Board, work: impl FnOnce(&mut Solver) -> T) -> T {
    if is_solvable(board) { work(solver) } else { within(solver, NODES, work) }
}

/// The answer of `work`, or `None` if it does not fit in the budget.
///
/// # Errors
/// If `stop` is raised, or if `work` asks about a game that is over.
pub fn attempt<T>(
    solver: &mut Solver,
    board: Board,
    stop: &AtomicBool,
    work: impl FnOnce(&mut Solver) -> Result<T, SolveError>,
) -> Result<Option<T>, SolveError> {
    match limited(solver, board, work) {
        Err(SolveError::Stopped) if !stop.load(Ordering::Relaxed) => Ok(None),
        answer => answer.map(Some),
    }
}

/// The scores of each column in the last of a game's `positions`, as many as fit in the budget, in
/// the order of play. `progress` is told how many are solved.
///
/// # Errors
/// If `stop` is raised, or if the game is over in one of the positions.
pub fn score_game(
    solver: &mut Solver,
    positions: &[Position],
    stop: &AtomicBool,
    progress: impl Fn(u8),
) -> Result<Vec<Vec<Option<i8>>>, SolveError> {
    let mut scores = Vec::new();
    let board = positions.first().map_or(Board::CLASSIC, |position| position.board);
    attempt(solver, board, stop, |solver| {
        // Backwards, so that each search finds the later positions in the table.
        for &position in positions.iter().rev() {
            if stop.load(Ordering::Relaxed) {
                return Err(SolveError::Stopped);
            }
            scores.push(solver.column_scores(position, stop)?);
            progress(scores.len() as u8);
        }
        Ok(())
    })?;
    scores.reverse();
    Ok(scores)
}

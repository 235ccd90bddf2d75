//! Lines of best play.

use std::sync::atomic::AtomicBool;

use crate::{Column, Position, SolveError, Solver};

/// The score of each column from the left, or `None` for a full one.
pub type Scores = [Option<i8>];

/// How many more discs the winner drops, given a score other than 0 for the side to move.
pub fn discs_to_end(position: Position, score: i8) -> u8 {
    let empty = position.empty_cells();
    let turns_left = if score > 0 { empty.div_ceil(2) } else { empty / 2 };
    turns_left + 1 - score.unsigned_abs()
}

/// The fastest win against the longest defence, to the end of the game. It begins with `known`,
/// which must be best moves, and then takes the most central of equals.
///
/// # Errors
/// If `stop` is raised.
pub fn best_line(
    solver: &mut Solver,
    mut position: Position,
    known: &[Column],
    stop: &AtomicBool,
) -> Result<Vec<Column>, SolveError> {
    let mut line = Vec::new();
    if position.outcome().is_some() {
        return Ok(line);
    }
    // Best play keeps the score, so it is searched for only once.
    let mut score = solver.score(position, stop)?;
    while position.outcome().is_none() {
        let column = match (obvious_move(position), known.get(line.len())) {
            (Some(column), Some(&other)) if column != other => {
                // Both are best, but a line that ignores a threat reads like a mistake.
                let rest = best_line(solver, position, &[], stop)?;
                return Ok([line, rest].concat());
            }
            (Some(column), _) | (None, Some(&column)) => column,
            (None, None) => solver.central_best(position, score, stop)?,
        };
        (position, score) = (dropped(position, column), -score);
        line.push(column);
    }
    Ok(line)
}

/// A win, or else a block. Either is always among the best moves.
fn obvious_move(position: Position) -> Option<Column> {
    central(position, position.winning_moves()).or_else(|| central(position, blocks(position)))
}

/// The playable cells where the rival would win.
pub(super) fn blocks(position: Position) -> u64 {
    position.playable() & position.rival_threats()
}

/// The most central column that `cells` touches.
pub(super) fn central(position: Position, cells: u64) -> Option<Column> {
    position.board.centre_first().find(|column| column.cells() & cells != 0)
}

/// The most central of the best columns, with its score.
pub(super) fn best_column(position: Position, scores: &Scores) -> Option<(Column, i8)> {
    let scored = position.board.centre_first().filter_map(|it| Some((it, scores[it.index()]?)));
    scored.rev().max_by_key(|&(_, score)| score)
}

/// Where a disc dropped in `column` lands.
pub(super) fn landing(position: Position, column: Column) -> u64 {
    position.playable() & column.cells()
}

pub(super) fn dropped(position: Position, column: Column) -> Position {
    position.after(landing(position, column))
}

//! What the trainer teaches, and how it defends.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use super::line::{Scores, best_column, blocks, discs_to_end, dropped};
use super::plan::is_only_win;
use super::reason::NEAR;
use crate::{Column, Position, SolveError, Solver};

/// Only wins that take at most this many discs more than the fastest are considered for teaching.
const SLACK: i8 = 1;
/// The longest defences come up this many times as often as those that lose a disc sooner.
const LONGEST_ODDS: u32 = 6;

/// A number that no other position on the same board has.
pub fn key(position: Position) -> u64 {
    position.key()
}

/// The move to learn, given the position's scores. Among the fastest wins, it is the one that
/// leaves least to remember: the discs still to play, plus the number of forced winning moves that
/// the longest defences then demand.
///
/// # Errors
/// If the game is over, or if `stop` is raised.
pub fn taught(
    solver: &mut Solver,
    position: Position,
    scores: &Scores,
    stop: &AtomicBool,
) -> Result<Column, SolveError> {
    let (best, top) = best_column(position, scores).ok_or(SolveError::GameOver)?;
    let mut wins = scored(position, scores);
    wins.retain(|&(_, score)| score > 0 && score >= top - SLACK);
    if wins.len() < 2 || discs_to_end(position, top) <= NEAR {
        return Ok(best);
    }
    let mut lightest = (best, u8::MAX);
    for (column, score) in wins {
        let mut load = discs_to_end(position, score);
        if load < lightest.1 {
            load += only_moves(solver, dropped(position, column), score, stop)?;
        }
        if load < lightest.1 {
            lightest = (column, load);
        }
    }
    Ok(lightest.0)
}

/// How many of the longest defences leave the winner just one winning move, which is not an obvious
/// one.
fn only_moves(
    solver: &mut Solver,
    position: Position,
    score: i8,
    stop: &AtomicBool,
) -> Result<u8, SolveError> {
    let mut count = 0;
    for defence in position.open_columns() {
        let next = dropped(position, defence);
        if next.winning_moves() | blocks(next) != 0 || solver.reaches(next, score + 1, stop)? {
            continue;
        }
        let answer = solver.central_best(next, score, stop)?;
        count += u8::from(is_only_win(solver, next, answer, stop)?);
    }
    Ok(count)
}

/// The machine's defence, given its scores and how often the learner has `met` each position.
/// It goes round the defences that hold longest, and now and then plays a weaker one.
pub fn defence(
    position: Position,
    scores: &Scores,
    met: impl Fn(Position) -> u32,
) -> Option<Column> {
    let mut defences = scored(position, scores);
    let &(_, top) = defences.first()?;
    // The machine never overlooks a four or gives up a draw, since that would teach nothing.
    let urgent = position.winning_moves() | blocks(position);
    defences.retain(|&(column, score)| match top {
        _ if urgent != 0 => score == top && column.cells() & urgent != 0,
        0.. => score == top,
        _ => score == top || discs_to_end(position, score) > 1,
    });
    let turn = |&(column, score): &(Column, i8)| {
        let rarity = (LONGEST_ODDS * u32::from(top.abs_diff(score))).max(1);
        met(dropped(position, column)).saturating_add(1).saturating_mul(rarity)
    };
    defences.into_iter().min_by_key(turn).map(|(column, _)| column)
}

/// The open columns with their scores: the best first, and then the most central.
fn scored(position: Position, scores: &Scores) -> Vec<(Column, i8)> {
    let columns = position.board.centre_first();
    let mut scored: Vec<_> = columns.filter_map(|it| Some((it, scores[it.index()]?))).collect();
    scored.sort_by_key(|&(_, score)| Reverse(score));
    scored
}

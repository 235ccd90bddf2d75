//! The reasons of a whole game, and the mistake that teaches each side most.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use super::line::{Scores, dropped};
use super::reason::{Kind, NEAR, NOTABLE_DISCS, Reason, explain};
use crate::{Board, Column, Outcome, SolveError, Solver, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explained {
    /// One for each move.
    pub reasons: Vec<Option<Reason>>,
    /// The index of the most instructive mistake of each side, first the side that started.
    pub lessons: [Option<u8>; 2],
}

/// Explains a legal game, given each move with the scores before it. The first `given` moves
/// are not judged, and need no scores.
///
/// # Errors
/// If `stop` is raised.
pub fn explain_game(
    solver: &mut Solver,
    board: Board,
    moves: &[(Column, &Scores)],
    given: u8,
    stop: &AtomicBool,
) -> Result<Explained, SolveError> {
    let mut positions = vec![board.empty()];
    for (ply, &(column, _)) in moves.iter().enumerate() {
        positions.push(dropped(positions[ply], column));
    }
    let verdicts: Vec<_> = moves.iter().map(|(column, all)| Verdict::of(all, *column)).collect();

    let mut reasons = vec![None; moves.len()];
    // Backwards, so that each search finds the later positions in the table.
    for ply in (given.into()..moves.len()).rev() {
        let best = (ply + 1..moves.len()).take_while(|&next| verdicts[next] == Verdict::Best);
        let followed: Vec<_> = best.map(|next| moves[next].0).collect();
        let (column, scores) = &moves[ply];
        reasons[ply] = explain(solver, positions[ply], scores, *column, &followed, stop)?;
    }

    let winner = match positions[moves.len()].outcome() {
        Some(Outcome::Win(side)) => Some(side),
        _ => None,
    };
    let worth = |ply: usize| {
        let reason = reasons[ply].as_ref()?;
        let lost = winner.is_some_and(|side| side != positions[ply].side_to_move());
        let ended_it = lost && moves.len() - ply <= 2 * usize::from(reason.discs);
        let felt = reason.kind == Kind::MissedFour || (ended_it && !reason.kind.is_missed_win());
        // A loser learns more from what beat them than from a win that they never saw.
        let on_topic = reason.kind == Kind::MissedFour || !lost || !reason.kind.is_missed_win();
        let (named, near) = (reason.kind != Kind::Deep, reason.discs <= NEAR);
        let changed = verdicts[ply] != Verdict::Slower;
        let (column, scores) = &moves[ply];
        let cost = (*scores.iter().max()?)? - scores[column.index()]?;
        let notable = changed || cost >= NOTABLE_DISCS || reason.discs == 1;
        Some((named, near, on_topic, notable, felt, Reverse(reason.discs), changed, ply as u8))
    };
    let lesson = |side| (side..moves.len()).step_by(2).filter_map(worth).max().map(|best| best.7);
    Ok(Explained { lessons: [lesson(0), lesson(1)], reasons })
}

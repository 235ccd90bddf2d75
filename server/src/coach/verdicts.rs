//! What a review holds: each move's scores, verdict and reason, and what follows from them.

use std::sync::atomic::{AtomicBool, Ordering};

use cuatro_engine::{
    self as engine, Solver,
    internal::{
        Board,
        coach::{explain_game, plan},
    },
};
use cuatro_protocol::{
    Seat,
    api::{Review, ReviewedMove, Verdict},
};

use super::wire;
use crate::base::board::{Moves, to_engine};

type Scores = [Option<i8>; 7];

/// A game to review, finished or pasted.
pub struct Played {
    pub moves: Moves,
    pub starter: Seat,
    /// The first discs, which nobody chose.
    pub given: u8,
    /// Each move's scores, if a review without reasons has them already.
    pub scores: Option<Vec<Scores>>,
}

/// `None` if `stop` was raised. `progress` is told how many moves are solved.
pub fn review(
    game: Played,
    solver: &mut Solver,
    stop: &AtomicBool,
    progress: impl Fn(u8),
) -> Option<Review> {
    let Played { moves, starter, given, scores } = game;
    let scores = scores.or_else(|| solve(&moves, solver, stop, progress))?;
    let scored: Vec<_> = moves.columns().map(to_engine).zip(scores).collect();
    let slices: Vec<_> = scored.iter().map(|(column, scores)| (*column, &scores[..])).collect();
    let explained = explain_game(solver, Board::CLASSIC, &slices, given, stop).ok()?;

    let mut reasons = Vec::new();
    for ((reason, (played, _)), ply) in explained.reasons.into_iter().zip(&scored).zip(0..) {
        let position = moves.up_to(ply).position();
        let planned = reason.as_ref().map(|reason| plan(solver, position, *played, reason, stop));
        let planned = planned.transpose().ok()?.flatten();
        reasons.push(reason.map(|reason| wire::reason(moves.as_str(), reason, planned)));
    }

    let reviewed = moves.columns().zip(scored).zip(reasons);
    let reviewed = reviewed.map(|((column, (played, scores)), reason)| {
        let verdict = match engine::Verdict::of(&scores, played) {
            engine::Verdict::Best => Verdict::Best,
            engine::Verdict::Slower => Verdict::Slower,
            engine::Verdict::MissedWin => Verdict::MissedWin,
            engine::Verdict::Blunder => Verdict::Blunder,
        };
        ReviewedMove { column, scores, verdict, reason }
    });
    let moves: Vec<_> = reviewed.collect();
    let chosen = moves.get(given.into()..)?;
    let changed_outcome =
        |step: &ReviewedMove| matches!(step.verdict, Verdict::MissedWin | Verdict::Blunder);
    Some(Review {
        accuracy: Seat::BOTH.map(|seat| accuracy(chosen, seat == starter.at_ply(given))),
        deciding_ply: chosen.iter().rposition(changed_outcome).map(|nth| given + nth as u8),
        lesson_ply: Seat::BOTH.map(|seat| explained.lessons[usize::from(seat != starter)]),
        moves,
        you: Vec::new(),
    })
}

/// From the last move backwards: each position's search finds the later ones in the table.
fn solve(
    moves: &Moves,
    solver: &mut Solver,
    stop: &AtomicBool,
    progress: impl Fn(u8),
) -> Option<Vec<Scores>> {
    let mut scores = Vec::new();
    for ply in (0..moves.ply()).rev() {
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        scores.push(solver.columns(moves.up_to(ply).position(), stop).ok()?);
        progress(moves.ply() - ply);
    }
    scores.reverse();
    Some(scores)
}

fn accuracy(moves: &[ReviewedMove], started: bool) -> Option<u8> {
    let own = moves.iter().skip(usize::from(!started)).step_by(2);
    let count = own.len();
    let points = own.map(|step| match step.verdict {
        Verdict::Best => 100,
        Verdict::Slower => 50,
        _ => 0,
    });
    (points.sum::<usize>() + count / 2).checked_div(count).map(|mean| mean as u8)
}

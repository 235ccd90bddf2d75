//! What a review holds: each move's scores, verdict and reason, and what follows from them.

use std::sync::atomic::AtomicBool;

use cuatro_engine::{
    self as engine, Solver,
    internal::{
        budget,
        coach::{explain_game, plan},
    },
};
use cuatro_protocol::{
    Seat,
    api::{Review, ReviewedMove, Verdict},
};

use super::wire;
use crate::base::board::{Moves, to_engine};

type Scores = Vec<Option<i8>>;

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
    let board = moves.position().board();
    let positions: Vec<_> = (0..moves.ply()).map(|ply| moves.up_to(ply).position()).collect();
    let mut scores =
        scores.or_else(|| budget::score_game(solver, &positions, stop, progress).ok())?;
    let judged_from = moves.ply() - scores.len() as u8;
    scores.splice(..0, vec![vec![None; board.columns().into()]; judged_from.into()]);
    // The moves before this one were either given or not solved, and count in nothing.
    let first = given.max(judged_from);
    let scored: Vec<_> = moves.columns().map(to_engine).zip(scores).collect();
    let slices: Vec<_> = scored.iter().map(|(column, scores)| (*column, &scores[..])).collect();
    let explained = explain_game(solver, board, &slices, first, stop).ok()?;

    let mut reasons = Vec::new();
    for ((reason, (played, _)), position) in
        explained.reasons.into_iter().zip(&scored).zip(positions)
    {
        let planned = reason.as_ref().map(|reason| plan(solver, position, *played, reason, stop));
        let planned = planned.transpose().ok()?.flatten();
        reasons.push(reason.map(|reason| wire::reason(moves.as_str(), reason, planned)));
    }

    let reviewed = moves.columns().zip(scored).zip(reasons).zip(0..);
    let reviewed = reviewed.map(|(((column, (played, scores)), reason), ply)| {
        let verdict = match engine::Verdict::of(&scores, played) {
            _ if ply < judged_from => Verdict::Unjudged,
            engine::Verdict::Best => Verdict::Best,
            engine::Verdict::Slower => Verdict::Slower,
            engine::Verdict::MissedWin => Verdict::MissedWin,
            engine::Verdict::Blunder => Verdict::Blunder,
        };
        ReviewedMove { column, column_scores: scores, verdict, reason, ..Default::default() }
    });
    let moves: Vec<_> = reviewed.collect();
    let chosen = moves.get(first.into()..)?;
    let changed_outcome =
        |step: &ReviewedMove| matches!(step.verdict, Verdict::MissedWin | Verdict::Blunder);
    Some(Review {
        accuracy: Seat::BOTH.map(|seat| accuracy(chosen, seat == starter.at_ply(first))),
        deciding_ply: chosen.iter().rposition(changed_outcome).map(|nth| first + nth as u8),
        lesson_ply: Seat::BOTH.map(|seat| explained.lessons[usize::from(seat != starter)]),
        moves,
        you: Vec::new(),
        judged_from,
    })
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

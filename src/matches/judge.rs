//! The solver's report: which moves kept the outcome, and each side's worst ones.

use std::{cmp::Reverse, collections::HashSet, sync::atomic::AtomicBool};

use cuatro_engine::{
    Column, Outcome, Position, SolveError, Solver,
    internal::coach::{self, Kind, Reason},
};
use serde::Serialize;

use super::{
    game::{Game, Who},
    workers::{Sharing, Workers, progress_bar},
};

const WORST_SHOWN: usize = 3;
/// The one table that the workers share.
const TABLE_MIB: usize = 256;

/// How well one side moved.
#[derive(Serialize)]
pub struct Accuracy {
    /// Its moves in positions that were not lost already.
    pub judged: usize,
    /// Those after which a win was still a win, or a draw a draw.
    pub kept: usize,
    pub worst: Vec<Mistake>,
}

#[derive(Serialize)]
pub struct Mistake {
    pub game: usize,
    /// The position before the move.
    pub moves: String,
    pub played: u8,
    pub best: Vec<u8>,
    /// `win`, `draw` or `loss` for the mover, with best play.
    pub before: &'static str,
    pub after: &'static str,
    /// The coach's word for it, and a sentence.
    pub kind: &'static str,
    pub reason: String,
}

/// A move from a position that was not lost.
struct Judged<'a> {
    game: &'a Game,
    ply: usize,
    mover: Who,
    /// The score that it gave away, if it changed the outcome. The nearer the win that it missed
    /// or allowed, the greater this is.
    cost: Option<i8>,
}

/// For A and for B, or `None` if interrupted. It runs after the games, so that it takes no time
/// from the players.
pub fn judge_all(workers: &Workers, games: &[Game]) -> Option<[Accuracy; 2]> {
    let (mut solver, stop) = (Solver::new(TABLE_MIB), workers.stop_flag());
    let bar = progress_bar("Solving", games.len());
    let task = |solver: &mut Solver, index: usize| judge(solver, &games[index], stop).ok();
    let judged = workers.run(&bar, Sharing::FirstFree, || solver.share(), task);
    let [a, b] = Who::BOTH.map(|who| {
        let moves: Vec<&Judged> = judged.iter().flatten().filter(|it| it.mover == who).collect();
        let mut mistakes: Vec<_> = moves.iter().filter(|it| it.cost.is_some()).collect();
        let kept = moves.len() - mistakes.len();
        mistakes.sort_by_key(|it| Reverse(it.cost));
        let mut seen = HashSet::new();
        mistakes.retain(|it| seen.insert(position_at(it.game, it.ply)));
        let worst = mistakes.iter().take(WORST_SHOWN).map(|it| explain(&mut solver, it, stop));
        Some(Accuracy { judged: moves.len(), kept, worst: worst.collect::<Result<_, _>>().ok()? })
    });
    Some([a?, b?]).filter(|_| !workers.interrupted())
}

fn position_at(game: &Game, ply: usize) -> Position {
    Position::from_moves(&game.moves[..ply]).expect("the game was played by the rules")
}

fn judge<'a>(
    solver: &mut Solver,
    game: &'a Game,
    stop: &AtomicBool,
) -> Result<Vec<Judged<'a>>, SolveError> {
    let mut judged = Vec::new();
    let mut later = None;
    // From the end, where searches are short and fill the table for the earlier ones.
    for ply in (game.given..=game.moves.len()).rev() {
        let position = position_at(game, ply);
        let outcome = match position.outcome() {
            Some(outcome) => outcome,
            None => solver.outcome(position, stop)?,
        };
        let side = position.side_to_move();
        let lost = matches!(outcome, Outcome::Win(winner) if winner != side);
        if let Some((next, next_outcome)) = later.replace((position, outcome))
            && !lost
        {
            let mut cost = None;
            if next_outcome != outcome {
                cost = Some(solver.score(position, stop)? + solver.score(next, stop)?);
            }
            judged.push(Judged { game, ply, mover: game.player(side), cost });
        }
    }
    Ok(judged)
}

fn explain(solver: &mut Solver, it: &Judged, stop: &AtomicBool) -> Result<Mistake, SolveError> {
    let position = position_at(it.game, it.ply);
    let index = usize::from(it.game.moves.as_bytes()[it.ply] - b'1');
    let played = Column::ALL[index];
    let scores = solver.columns(position, stop)?;
    let top = scores.into_iter().max().flatten();
    let best = (1..).zip(scores).filter(|(_, score)| *score == top).map(|(column, _)| column);
    let word = |score: Option<i8>| match score {
        Some(1..) => "win",
        Some(0) => "draw",
        _ => "loss",
    };
    let reason = coach::explain(solver, position, &scores, played, &[], stop)?;
    let reason = reason.expect("a move that changes the outcome has a reason");
    let (kind, reason) = describe(&reason);
    Ok(Mistake {
        game: it.game.number,
        moves: if it.ply == 0 { "-" } else { &it.game.moves[..it.ply] }.into(),
        played: played.get(),
        best: best.collect(),
        before: word(top),
        after: word(scores[index]),
        kind,
        reason,
    })
}

/// The word that a review has for it, and a sentence.
fn describe(reason: &Reason) -> (&'static str, String) {
    let cells =
        reason.threats.iter().map(|cell| format!("column {}, row {}", cell.column, cell.row));
    let (cells, discs) = (cells.collect::<Vec<_>>().join(" and "), reason.discs);
    match reason.kind {
        Kind::MissedFour => ("missed_four", format!("It could have made four at {cells}.")),
        Kind::MissedBlock => {
            ("missed_block", format!("It did not block the rival's four at {cells}."))
        }
        Kind::OpenedDoor => {
            ("opened_door", format!("It played right under the rival's four at {cells}."))
        }
        Kind::AllowedDoubleThreat => {
            ("allowed_double_threat", format!("It allowed two threats at once, at {cells}."))
        }
        Kind::AllowedStackedThreats => {
            ("allowed_stacked_threats", format!("It allowed stacked threats, at {cells}."))
        }
        Kind::AllowedZugzwang => {
            ("allowed_zugzwang", format!("It runs out of safe moves, and must open {cells}."))
        }
        Kind::MissedDoubleThreat => {
            ("missed_double_threat", format!("It missed two threats at once, at {cells}."))
        }
        Kind::MissedStackedThreats => {
            ("missed_stacked_threats", format!("It missed stacked threats, at {cells}."))
        }
        Kind::MissedZugzwang => (
            "missed_zugzwang",
            format!("The rival would have run out of safe moves under {cells}."),
        ),
        Kind::Deep => ("deep", format!("The win at stake is {discs} of its winner's discs away.")),
    }
}

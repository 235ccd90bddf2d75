//! The solver's report: which moves kept the outcome, and each player's worst ones.

use std::{cmp::Reverse, collections::HashSet, sync::atomic::AtomicBool};

use cuatro_engine::{
    Outcome, Position, SolveError, Solver,
    internal::{
        Board,
        coach::{self, Kind, Reason},
        within,
    },
};
use serde::Serialize;

use super::{
    game::Game,
    workers::{Sharing, Workers, progress_bar},
};

const WORST_SHOWN: usize = 3;
/// The one table that the workers share.
const TABLE_MIB: usize = 256;
/// The positions searched for one game on a board with no opening book: about a second's work.
/// Moves that are too early for that are not judged.
const NODES_A_GAME: u64 = 5_000_000;
/// Explaining a move takes the exact score of every column, which is much more work.
const NODES_A_REASON: u64 = 20 * NODES_A_GAME;

/// How well one player moved.
#[derive(Clone, Serialize)]
pub struct Accuracy {
    /// Its moves in positions that were not lost already.
    pub judged: usize,
    /// Those after which a win was still a win, or a draw a draw.
    pub kept: usize,
    pub worst: Vec<Mistake>,
}

impl Accuracy {
    /// The share of moves that kept the outcome. It is rounded down, so that 100 means every move.
    pub fn percent(&self) -> Option<f64> {
        Some((self.kept * 1000).checked_div(self.judged)? as f64 / 10.0)
    }
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    pub game: usize,
    /// The game's place among all that were judged, and the discs before the move.
    #[serde(skip)]
    pub game_index: usize,
    #[serde(skip)]
    pub ply: usize,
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

impl Mistake {
    pub fn verdict(&self) -> String {
        let Self { played, before, after, .. } = self;
        let best = self.best.iter().map(u8::to_string).collect::<Vec<_>>().join(" or ");
        format!("Column {played} made a {before} a {after}; the best was {best}.")
    }
}

/// A move from a position that was not lost.
struct Judged {
    game_index: usize,
    /// The position before it.
    position: Position,
    /// The player's place on the command line.
    mover: usize,
    /// The score that it gave away, if it changed the outcome. The nearer the win that it missed
    /// or allowed, the greater this is.
    cost: Option<i8>,
}

/// One for each of the `players`, or `None` if interrupted. It runs after the games, so that it
/// takes no time from the players.
pub fn judge_all(
    workers: &Workers,
    board: Board,
    players: usize,
    games: &[Game],
) -> Option<Vec<Accuracy>> {
    let (mut solver, stop) = (Solver::new(TABLE_MIB), workers.stop_flag());
    let budget = |nodes| if board == Board::CLASSIC { u64::MAX } else { nodes };
    let bar = progress_bar("Solving", games.len());
    let task = |solver: &mut Solver, index: usize| {
        let mut judged = Vec::new();
        let work = |solver: &mut Solver| judge(solver, board, games, index, &mut judged, stop);
        // If the budget runs out, the moves that were judged until then still count.
        let _ = within(solver, budget(NODES_A_GAME), work);
        Some(judged)
    };
    let mut moves: Vec<Vec<Judged>> = (0..players).map(|_| Vec::new()).collect();
    for it in workers.run(&bar, Sharing::FirstFree, || solver.share(), task).into_iter().flatten() {
        moves[it.mover].push(it);
    }
    let accuracy = |moves: Vec<Judged>| {
        let mut mistakes: Vec<_> = moves.iter().filter(|it| it.cost.is_some()).collect();
        let kept = moves.len() - mistakes.len();
        mistakes.sort_by_key(|it| Reverse(it.cost));
        let mut seen = HashSet::new();
        mistakes.retain(|it| seen.insert(it.position));
        let worst = mistakes.iter().take(WORST_SHOWN).filter_map(|it| {
            within(&mut solver, budget(NODES_A_REASON), |solver| explain(solver, games, it, stop))
                .ok()
        });
        Accuracy { judged: moves.len(), kept, worst: worst.collect() }
    };
    Some(moves.into_iter().map(accuracy).collect()).filter(|_| !workers.interrupted())
}

/// Adds a game's moves to `judged` from the end, where searches are short and fill the table for
/// the earlier ones.
fn judge(
    solver: &mut Solver,
    board: Board,
    games: &[Game],
    game_index: usize,
    judged: &mut Vec<Judged>,
    stop: &AtomicBool,
) -> Result<(), SolveError> {
    let (game, mut later) = (&games[game_index], None);
    for ply in (game.given..=game.moves.len()).rev() {
        let position = board.position(&game.moves[..ply]).expect("it was played by the rules");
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
            let mover = game.players[game.player(side) as usize];
            judged.push(Judged { game_index, position, mover, cost });
        }
    }
    Ok(())
}

fn explain(
    solver: &mut Solver,
    games: &[Game],
    &Judged { game_index, position, .. }: &Judged,
    stop: &AtomicBool,
) -> Result<Mistake, SolveError> {
    let (game, ply) = (&games[game_index], usize::from(position.ply()));
    let number = game.moves.as_bytes()[ply] - b'0';
    let played = position.board().column(number).expect("it was played by the rules");
    let scores = solver.column_scores(position, stop)?;
    let top = scores.iter().copied().max().flatten();
    let best = (1..).zip(&scores).filter(|(_, score)| **score == top).map(|(column, _)| column);
    let word = |score: Option<i8>| match score {
        Some(1..) => "win",
        Some(0) => "draw",
        _ => "loss",
    };
    let reason = coach::explain(solver, position, &scores, played, &[], stop)?;
    let reason = reason.expect("a move that changes the outcome has a reason");
    let (kind, reason) = describe(&reason);
    Ok(Mistake {
        game: game.number,
        game_index,
        ply,
        moves: if ply == 0 { "-" } else { &game.moves[..ply] }.into(),
        played: played.get(),
        best: best.collect(),
        before: word(top),
        after: word(scores[usize::from(number - 1)]),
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

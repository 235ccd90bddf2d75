//! The trainer: keep the result of a first move against varied defences, and meet each slip again.
//!
//! A request carries its whole line, so the server keeps no game. It keeps only the cards.

mod cards;

use std::{
    collections::BTreeMap,
    sync::{Arc, atomic::AtomicBool},
};

use axum::{
    Json, Router,
    extract::State,
    routing::{get, post},
};
use cuatro_engine::{
    Column, Position, Solver,
    internal::coach::{self as engine, trainer},
};
use cuatro_protocol::{
    ErrorCode, Failure,
    training::{Branch, DrillMove, DrillResult, DrillStatus, TrainerMap},
};
use serde::Deserialize;

use super::{Coach, asker, wire};
use crate::{
    base::{
        board::{Moves, from_engine, to_engine},
        time,
    },
    net::{
        Answer,
        extract::{Body, QueryString},
    },
    players::{Known, Players},
    store::Db,
};

/// Where each course starts: the first player's win, and then the answer to each other first move.
const COURSES: [&str; 7] = ["", "1", "2", "3", "5", "6", "7"];

type Shared = State<Arc<Coach>>;

pub fn routes() -> Router<Arc<Coach>> {
    Router::new().route("/api/trainer/move", post(play)).route("/api/me/trainer", get(map))
}

pub fn register(db: Db, players: &Players) {
    players.export.add("trainer", move |player| {
        let db = db.clone();
        async move { cards::all(&db, player).await }
    });
    players.offer_key_when("(SELECT count(*) FROM trainer_cards WHERE player = $1) >= 30");
    players.clear_before_deleting(
        "DELETE FROM trainer_cards WHERE player = $1 AND position_key IN
             (SELECT position_key FROM trainer_cards WHERE player = $1 LIMIT $2) RETURNING player",
    );
}

fn bad_line(why: &str) -> Failure {
    Failure::new(ErrorCode::BadLine, format!("That is no line of the trainer's: {why}."))
}

/// The course of a position in which the learner is to move.
fn course(moves: &str) -> &str {
    &moves[..moves.len() % 2]
}

/// What the solver says of the learner's move.
struct Judged {
    result: DrillResult,
    reason: Option<(engine::Reason, Option<engine::Plan>)>,
    /// The machine's scores, if it is to answer.
    defences: Option<Vec<Option<i8>>>,
}

/// The inner `None` is for a position that is worse than `goal`, which no drill reaches.
fn judge(
    solver: &mut Solver,
    (before, played): (Position, Column),
    goal: i8,
    stop: &AtomicBool,
) -> Option<Option<Judged>> {
    let scores = solver.column_scores(before, stop).ok()?;
    let best = scores.iter().flatten().max()?.signum();
    if best < goal {
        return Some(None);
    }
    let taught = from_engine(trainer::taught(solver, before, &scores, stop).ok()?);
    let after = before.play(played).ok()?;
    let (mut reason, mut defences) = (None, None);
    let status = if scores[usize::from(played.get()) - 1]?.signum() < best {
        let why = engine::explain(solver, before, &scores, played, &[], stop).ok()??;
        let plan = engine::plan(solver, before, played, &why, stop).ok()?;
        reason = Some((why, plan));
        DrillStatus::Slipped
    } else if after.outcome().is_some() {
        DrillStatus::Finished
    } else {
        defences = Some(solver.column_scores(after, stop).ok()?);
        DrillStatus::Continue
    };
    let lines = wire::runs(after);
    let result =
        DrillResult { status, taught, scores, lines, reply: None, reason: None, due_ms: None };
    Some(Some(Judged { result, reason, defences }))
}

async fn play(
    State(coach): Shared,
    Known(caller, player): Known,
    Body(DrillMove { line }): Body<DrillMove>,
) -> Answer<Json<DrillResult>> {
    let moves = Moves::try_from(line.replace(|it: char| it.is_whitespace() || it == ',', ""))?;
    let played = moves.columns().next_back().ok_or_else(|| bad_line("it has no move"))?;
    let before = moves.up_to(moves.ply() - 1);
    let start = course(before.as_str());
    if !COURSES.contains(&start) {
        return Err(bad_line("the first player's win cannot be punished").into());
    }
    let start = before.up_to(start.len() as u8).position();
    let goal = Solver::book_score(start).unwrap_or_default().signum();
    let (position, after) = (before.position(), moves.position());
    coach.rooms.may_solve_all(&caller, &[position]).await?;
    coach.rooms.may_solve(&caller, after).await?;

    let step = (position, to_engine(played));
    let job =
        coach.ai.study(asker(&caller), move |solver, stop| judge(solver, step, goal, stop))?;
    let judged = job.await.ok_or(ErrorCode::Busy)?;
    let Judged { mut result, reason, defences } =
        judged.ok_or_else(|| bad_line("the result had slipped before its last move"))?;
    result.reason = reason.map(|(reason, plan)| wire::reason(moves.as_str(), reason, plan));
    if let Some(scores) = defences {
        let next = after.board().each_column().filter_map(|column| after.play(column).ok());
        let met = cards::met(&coach.db, player.id, next.map(cards::key).collect()).await?;
        let met = |position| met.get(&cards::key(position)).copied().unwrap_or(0);
        let reply = trainer::defence(after, &scores, met);
        result.reply = reply.map(from_engine);
        if reply.and_then(|it| after.play(it).ok()).is_some_and(|it| it.outcome().is_some()) {
            result.status = DrillStatus::Finished;
        }
    }
    let right = result.status != DrillStatus::Slipped;
    result.due_ms = cards::record(&coach.db, player.id, &before, right, time::wall()).await?;
    Ok(Json(result))
}

#[derive(Deserialize)]
struct Below {
    moves: Option<String>,
}

async fn map(
    State(coach): Shared,
    Known(_, player): Known,
    QueryString(Below { moves: from }): QueryString<Below>,
) -> Answer<Json<TrainerMap>> {
    let from = from.map(Moves::try_from).transpose()?;
    let mut cards = cards::all(&coach.db, player.id).await?;
    cards.sort_by_key(|card| card.due_ms);
    let mut branches = BTreeMap::new();
    if from.is_none() {
        branches.extend(COURSES.map(|moves| (moves, (0, 0))));
    }
    for card in &cards {
        let branch = match from.as_ref().map(Moves::as_str) {
            None => Some(course(&card.moves)),
            Some(from) if course(from) != course(&card.moves) => None,
            Some(from) => card.moves.get(..from.len() + 2).filter(|it| it.starts_with(from)),
        };
        if let Some(branch) = branch {
            let (known, learning) = branches.entry(branch).or_insert((0, 0));
            *(if cards::is_known(card) { known } else { learning }) += 1;
        }
    }
    let branches = branches.into_iter().map(|(moves, (known, learning))| Branch {
        moves: moves.to_owned(),
        known,
        learning,
    });
    let now = time::wall();
    let due = cards.iter().filter(|card| card.due_ms.is_some_and(|due| due <= now));
    let due = due.map(|card| card.moves.clone()).collect();
    Ok(Json(TrainerMap { branches: branches.collect(), due }))
}

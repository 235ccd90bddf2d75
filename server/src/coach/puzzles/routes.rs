//! Getting puzzles and trying them.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::State,
    routing::{get, post},
};
use cuatro_engine::{
    Position,
    internal::coach::{best_line, puzzle::Progress},
};
use cuatro_protocol::{
    ErrorCode,
    coach::{
        Attempt, AttemptResult, AttemptStatus, Mistake, Puzzle, PuzzleHint, PuzzleRecord,
        PuzzleSolution, PuzzleTry,
    },
};
use serde::Deserialize;
use tokio::time::timeout;

use super::{
    Calendar, TryOutcome, built_in, queries, record,
    task::{Task, parse},
};
use crate::{
    base::{
        board::from_engine,
        ids::PlayerId,
        time::{self, Millis},
    },
    coach::{Coach, asker, progress::History, wire},
    net::{
        Answer, Caller,
        extract::{Body, QueryString, Segment, bad_request},
    },
    players::Known,
};

/// A daily puzzle that was opened before midnight still counts for its day this long after.
const PAST_MIDNIGHT: Millis = 15 * 60 * 1000;
/// Playing a solution within this time of being shown it is copying.
const FRESH_IN_MIND: Millis = 60 * 60 * 1000;
/// A refutation is only a few discs deep, so it takes this long only if the solver has a queue. It is then left out.
const REFUTATION_WAIT: Duration = Duration::from_secs(3);

type Shared = State<Arc<Coach>>;

pub fn routes() -> Router<Arc<Coach>> {
    Router::new()
        .route("/api/me/puzzles", get(own_record))
        .route("/api/puzzles/next", get(next))
        .route("/api/puzzles/daily", get(daily))
        .route("/api/puzzles/mine", get(mine))
        .route("/api/puzzles/{id}", get(by_id))
        .route("/api/puzzles/{id}/attempt", post(attempt))
        .route("/api/puzzles/{id}/hint", post(hint))
        .route("/api/puzzles/{id}/solution", post(solution))
}

async fn own_record(
    State(coach): Shared,
    Known(_, player): Known,
    calendar: Calendar,
) -> Answer<Json<PuzzleRecord>> {
    Ok(Json(record::of(&queries::tries(&coach.db, player.id).await?, calendar.today())))
}

#[derive(Deserialize)]
struct Wanted {
    theme: Option<Mistake>,
}

async fn next(
    State(coach): Shared,
    Known(_, player): Known,
    calendar: Calendar,
    QueryString(Wanted { theme }): QueryString<Wanted>,
) -> Answer<Json<Puzzle>> {
    if matches!(theme, Some(Mistake::Unknown | Mistake::Deep)) {
        return Err(bad_request("`theme` is a kind of mistake, such as missed_block"));
    }
    let tries = queries::tries(&coach.db, player.id).await?;
    let puzzle = built_in::next(player.id, &tries, theme, calendar.today());
    Ok(Json(Task::BuiltIn(puzzle.ok_or(ErrorCode::NoPuzzleLeft)?).shown(calendar.today())))
}

async fn daily(calendar: Calendar) -> Json<Puzzle> {
    let today = calendar.today();
    Json(Task::BuiltIn(built_in::daily(today)).shown(today))
}

async fn mine(
    State(coach): Shared,
    Known(_, player): Known,
    calendar: Calendar,
) -> Answer<Json<Puzzle>> {
    let tries = queries::tries(&coach.db, player.id).await?;
    let first = History::of(&coach, player.id).await?.waiting(&tries).into_iter().next();
    Ok(Json(Task::Own(first.ok_or(ErrorCode::NoPuzzleLeft)?.into()).shown(calendar.today())))
}

async fn by_id(
    State(coach): Shared,
    Segment(id): Segment,
    calendar: Calendar,
) -> Answer<Json<Puzzle>> {
    Ok(Json(Task::find(&coach, &id).await?.shown(calendar.today())))
}

async fn attempt(
    State(coach): Shared,
    Known(caller, player): Known,
    Segment(id): Segment,
    calendar: Calendar,
    Body(attempt): Body<Attempt>,
) -> Answer<Json<AttemptResult>> {
    let (task, line) = (Task::find(&coach, &id).await?, parse(&attempt.line)?);
    let (status, reply, ending) = match task.judge(&line)? {
        Progress::Continue(reply) => (AttemptStatus::Continue, Some(from_engine(reply)), None),
        Progress::Solved => (AttemptStatus::Solved, None, Some(Ending::Solved)),
        Progress::Failed => (AttemptStatus::Failed, None, Some(Ending::Failed)),
    };
    let Recorded { change, record, copied } =
        record_ending(&coach, player.id, calendar, &task, ending).await?;
    if let Some(ending) = ending.filter(|_| !copied) {
        let outcome =
            if ending == Ending::Solved { TryOutcome::Solved } else { TryOutcome::Failed };
        coach.tell_watchers(player.id, &task, outcome, &line).await?;
    }
    let end = task.after(&line);
    let refuted = status == AttemptStatus::Failed && task.is_save();
    let refutation = if refuted { refutation(&coach, &caller, end).await } else { None };
    Ok(Json(AttemptResult {
        status,
        reply,
        lines: wire::runs(end),
        refutation,
        change,
        record,
        copied,
    }))
}

async fn refutation(coach: &Coach, caller: &Caller, position: Position) -> Option<String> {
    let search = move |solver: &mut _, stop: &_| best_line(solver, position, &[], stop).ok();
    let job = coach.ai.study(asker(caller), search).ok()?;
    Some(wire::line(&timeout(REFUTATION_WAIT, job).await.ok()??))
}

async fn hint(
    State(coach): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
    Body(so_far): Body<Attempt>,
) -> Answer<Json<PuzzleHint>> {
    let task = Task::find(&coach, &id).await?;
    let column = from_engine(task.hint(&parse(&so_far.line)?)?);
    coach.tell_watchers(player.id, &task, TryOutcome::Hinted, &[]).await?;
    let news = PuzzleTry {
        id: task.id(),
        hinted: true,
        tried_ms: time::wall(),
        change: None,
        shown: false,
        solved: false,
        day: None,
    };
    queries::add(&coach.db, player.id, &news).await?;
    Ok(Json(PuzzleHint { column }))
}

async fn solution(
    State(coach): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
    calendar: Calendar,
) -> Answer<Json<PuzzleSolution>> {
    let task = Task::find(&coach, &id).await?;
    let Recorded { change, record, .. } =
        record_ending(&coach, player.id, calendar, &task, Some(Ending::Shown)).await?;
    coach.tell_watchers(player.id, &task, TryOutcome::Shown, &[]).await?;
    let solution = task.solution();
    let (line, lines) = (wire::line(&solution), wire::runs(task.after(&solution)));
    Ok(Json(PuzzleSolution { line, lines, change, record }))
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Solved,
    Failed,
    Shown,
}

struct Recorded {
    /// The change of rating, if this was the attempt that counts.
    change: Option<i32>,
    record: PuzzleRecord,
    copied: bool,
}

/// Stores how an attempt ended, if it has.
async fn record_ending(
    coach: &Coach,
    player: PlayerId,
    calendar: Calendar,
    task: &Task,
    ending: Option<Ending>,
) -> Answer<Recorded> {
    let (id, now) = (task.id(), time::wall());
    let before = queries::tries(&coach.db, player).await?;
    let today = calendar.day(now);
    let Some(ending) = ending else {
        return Ok(Recorded { change: None, record: record::of(&before, today), copied: false });
    };
    let earlier = before.iter().find(|tried| tried.id == id);
    let shown_ms = queries::shown_ms(&coach.db, player, &id).await?;
    let copied = ending == Ending::Solved && shown_ms.is_some_and(|it| now < it + FRESH_IN_MIND);
    let solved = ending == Ending::Solved && !copied;
    // If the player was shown the solution on that day, solving it does not extend their streak.
    let seen = |day| shown_ms.is_some_and(|it| calendar.day(it) >= day);
    let mut days = [now, now.saturating_sub(PAST_MIDNIGHT)].map(|it| calendar.day(it)).into_iter();
    let news = PuzzleTry {
        id: id.clone(),
        change: task.rating().map(|difficulty| record::change(&before, difficulty, solved)),
        shown: ending == Ending::Shown,
        solved,
        day: days.find(|&day| solved && task.is_daily(day) && !seen(day)),
        tried_ms: now,
        hinted: false,
    };
    queries::add(&coach.db, player, &news).await?;

    let after = queries::tries(&coach.db, player).await?;
    let counts = earlier.is_none_or(|tried| tried.change.is_none());
    let change = after.iter().find(|tried| counts && tried.id == id).and_then(|it| it.change);
    Ok(Recorded { change, record: record::of(&after, today), copied })
}

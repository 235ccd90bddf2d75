//! Reviews, the analysis board, hints and progress.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{FromRequestParts, State},
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use cuatro_engine::internal::{budget, coach as engine};
use cuatro_protocol::{
    BoardName, ErrorCode, Mode, Seat,
    api::Analysis,
    coach::{Hint, PastedText, Progress, Reading, Threats},
};
use serde::Deserialize;

use super::{
    Coach, asker, positions,
    progress::History,
    puzzles::{self, Calendar},
    reviews::Reviewing,
    studies, trainer, wire,
};
use crate::{
    net::{
        Answer, Caller, Refused,
        extract::{Body, QueryString, Segment},
    },
    players::Known,
    rooms::{self, games},
};

type Shared = State<Arc<Coach>>;

pub fn routes(coach: Arc<Coach>) -> Router {
    Router::new()
        .route("/api/games/{id}/review", get(review))
        .route("/api/analysis", get(analysis))
        .route("/api/analysis/review", get(review_pasted))
        .route("/api/positions", post(read_position))
        .route("/api/threats", get(threats))
        .route("/api/rooms/{code}/hint", get(hint))
        .route("/api/me/progress", get(progress))
        .merge(puzzles::routes())
        .merge(studies::routes())
        .merge(trainer::routes())
        .with_state(coach)
}

impl IntoResponse for Reviewing {
    fn into_response(self) -> Response {
        match self {
            Self::Solved(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
            Self::Done(review) => Json(review).into_response(),
        }
    }
}

async fn review(State(coach): Shared, caller: Caller, Segment(id): Segment) -> Answer<Reviewing> {
    let game = games::find(&coach.db, &id).await?;
    // In these one person can set up any position, so a review would be an analysis board.
    if !coach.analysis && matches!(game.mode, Mode::Practice | Mode::Local) {
        return Err(ErrorCode::AnalysisOff.into());
    }
    let people = game.people();
    let mut reviewing = coach.reviews.review(&caller, game).await?;
    if let Reviewing::Done(review) = &mut reviewing
        && let Some(player) = coach.players.identify(&caller).await?
    {
        review.you.extend(Seat::BOTH.iter().filter(|seat| people[seat.index()] == Some(player.id)));
    }
    Ok(reviewing)
}

#[derive(Deserialize)]
struct Asked {
    #[serde(default)]
    moves: String,
    /// Whether to work out the best line.
    #[serde(default)]
    line: bool,
    /// Who played the first disc of a pasted game.
    starter: Option<Seat>,
    board: Option<BoardName>,
}

/// A query with no `moves` but some other parameter, such as `?pos=4453`, is read as a pasted link.
/// So it gives that position or is refused, and is never taken for the empty board.
impl<S: Sync> FromRequestParts<S> for Asked {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let QueryString::<Self>(mut asked) = QueryString::from_request_parts(parts, state).await?;
        let query = parts.uri.query().unwrap_or_default();
        let mut names = url::form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
        if asked.moves.is_empty()
            && names.any(|it| !matches!(&*it, "moves" | "line" | "starter" | "board"))
        {
            asked.moves = format!("?{query}");
        }
        Ok(asked)
    }
}

async fn analysis(State(coach): Shared, caller: Caller, asked: Asked) -> Answer<Json<Analysis>> {
    let (moves, _) = positions::read(&coach.db, &asked.moves, asked.board).await?;
    // As with the threats, seat 1 is whoever started.
    let result = positions::result(&moves, Seat::One);
    let position = moves.position();
    let threats = wire::threats(position);
    let mut analysis = Analysis {
        moves: moves.as_str().to_owned(),
        result,
        threats,
        board: moves.board(),
        column_scores: vec![None; moves.board().columns().into()],
        ..Default::default()
    };
    if analysis.result.is_some() {
        return Ok(Json(analysis));
    }
    coach.rooms.may_solve(&caller, position).await?;
    // If the caller hangs up, hyper drops this future, and with it the job.
    match coach.ai.columns(asker(&caller), position)?.await.ok_or(ErrorCode::Busy)? {
        Some(scores) => analysis.column_scores = scores,
        None => analysis.unsolved = true,
    }
    if asked.line && !analysis.unsolved {
        let job = coach.ai.study(asker(&caller), move |solver, stop| {
            budget::attempt(solver, position.board(), stop, |solver| {
                engine::best_line(solver, position, &[], stop)
            })
            .ok()
        })?;
        analysis.line = job.await.ok_or(ErrorCode::Busy)?.map(|line| wire::line(&line));
    }
    Ok(Json(analysis))
}

async fn review_pasted(State(coach): Shared, caller: Caller, asked: Asked) -> Answer<Reviewing> {
    let (moves, reading) = positions::read(&coach.db, &asked.moves, asked.board).await?;
    let starter = asked.starter.unwrap_or(reading.starter);
    let on_the_way: Vec<_> = (0..=moves.ply()).map(|ply| moves.up_to(ply).position()).collect();
    coach.rooms.may_solve_all(&caller, &on_the_way).await?;
    Ok(coach.reviews.review_pasted(&caller, moves, starter).await?)
}

async fn read_position(
    State(coach): Shared,
    Body(pasted): Body<PastedText>,
) -> Answer<Json<Reading>> {
    Ok(Json(positions::read(&coach.db, &pasted.text, pasted.board).await?.1))
}

async fn threats(State(coach): Shared, asked: Asked) -> Answer<Json<Threats>> {
    let (moves, _) = positions::read(&coach.db, &asked.moves, asked.board).await?;
    Ok(Json(Threats { threats: wire::threats(moves.position()) }))
}

async fn hint(
    State(coach): Shared,
    Known(caller, player): Known,
    Segment(code): Segment,
) -> Answer<Json<Hint>> {
    let (_, id) = coach.rooms.find(&caller, &code).await?;
    let room = rooms::queries::read(&coach.db, id).await?.ok_or(ErrorCode::NoSuchRoom)?;
    let moves = &room.game.moves;
    let is_callers = |seat| room.person(seat) == Some(player.id);
    let refused = match () {
        () if !room.rules().hints => Some(ErrorCode::NoHints),
        () if !Seat::BOTH.into_iter().any(is_callers) => Some(ErrorCode::NotSeated),
        () if room.game.ending.is_some() => Some(ErrorCode::GameOver),
        () if !is_callers(room.game.starter.at_ply(moves.ply())) => Some(ErrorCode::NotYourTurn),
        () => None,
    };
    refused.map_or(Ok(()), Err)?;
    let position = moves.position();
    coach.rooms.may_solve(&caller, position).await?;
    let job = coach.ai.study(asker(&caller), move |solver, stop| {
        budget::attempt(solver, position.board(), stop, |solver| {
            engine::hint(solver, position, stop)
        })
        .ok()
    })?;
    let hint = job.await.ok_or(ErrorCode::Busy)?.ok_or(ErrorCode::Unsolved)?;
    coach.rooms.request(id, rooms::Request::Hinted { game: room.game.number }).await?;
    Ok(Json(wire::hint(moves, hint)))
}

async fn progress(
    State(coach): Shared,
    Known(_, player): Known,
    calendar: Calendar,
) -> Answer<Json<Progress>> {
    let tries = puzzles::queries::tries(&coach.db, player.id).await?;
    Ok(Json(History::of(&coach, player.id).await?.progress(&tries, calendar.today())))
}

//! Reviews and the analysis board.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use cuatro_protocol::{ErrorCode, Mode, Seat, api::Analysis, build};
use serde::Deserialize;

use super::{
    Coach,
    reviews::{self, Reviewing},
};
use crate::{
    ai::Asker,
    base::board::{Ending, Moves},
    net::{
        Answer, Caller,
        extract::{QueryString, Segment},
    },
    rooms::games,
};

type Shared = State<Arc<Coach>>;

pub fn routes(coach: Arc<Coach>) -> Router {
    Router::new()
        .route("/api/games/{id}/review", get(review))
        .route("/api/analysis", get(analysis))
        .with_state(coach)
}

async fn review(State(coach): Shared, caller: Caller, Segment(id): Segment) -> Answer<Response> {
    let game = games::find(&coach.db, &id).await?;
    // In these one person can set up any position, so a review would be an analysis board.
    if !coach.analysis && matches!(game.mode, Mode::Practice | Mode::Local) {
        return Err(ErrorCode::AnalysisOff.into());
    }
    if let Some(review) = reviews::stored(&coach.db, &id).await? {
        return Ok(Json(review).into_response());
    }
    Ok(match coach.reviews.review(&caller, game).await? {
        Reviewing::Solved(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        Reviewing::Done(review) => Json(review).into_response(),
    })
}

#[derive(Deserialize)]
struct Asked {
    #[serde(default)]
    moves: String,
}

async fn analysis(
    State(coach): Shared,
    caller: Caller,
    QueryString(asked): QueryString<Asked>,
) -> Answer<Json<Analysis>> {
    let moves = Moves::try_from(if asked.moves == "-" { String::new() } else { asked.moves })?;
    let position = moves.position();
    let mut analysis = build!(Analysis { moves: moves.as_str().to_owned() });
    if let Some(ending) = Ending::on(position, Seat::One) {
        analysis.result = Some(ending.result(Mode::Practice, position));
        return Ok(Json(analysis));
    }
    coach.rooms.may_solve(&caller, position).await?;
    // If the caller hangs up, hyper drops this future, and with it the job.
    let job = coach.ai.columns(Asker::new(caller.address, caller.device()), position)?;
    analysis.scores = job.await.ok_or(ErrorCode::Busy)?;
    Ok(Json(analysis))
}

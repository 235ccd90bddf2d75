//! The routes of the inbox, rivals and ratings.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{delete, get},
};
use cuatro_protocol::{
    ErrorCode, Failure,
    bots::BotStatus,
    rivals::{self as wire, GameRatings, Inbox, RatingBoard, RatingHistory, Rival},
};
use serde_json::json;
use tokio::time::sleep;

use super::{
    Rivals, challenges,
    history::{self, Score},
    inbox, ratings,
};
use crate::{
    base::{ids::PlayerId, time},
    net::{
        Answer, Caller,
        extract::{Page, QueryString, Segment, bad_request},
    },
    players::Known,
    rooms::{endings, games},
    store::StoreResult,
};

const CHART_GAMES: u32 = 500;
/// A game is rated a moment after it ends, so a request for its ratings tries this many times.
const RATING_LOOKS: u32 = 10;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

type Shared = State<Arc<Rivals>>;

pub fn routes(rivals: Arc<Rivals>) -> Router {
    Router::new()
        .route("/api/me/inbox", get(inbox))
        .route("/api/me/inbox/{code}", delete(mark_read))
        .route("/api/bots/{id}", get(bot_status))
        .route("/api/me/rivals", get(list))
        .route("/api/me/rivals/{id}", get(one))
        .route("/api/me/ratings", get(own_ratings))
        .route("/api/ratings", get(leaderboard))
        .route("/api/games/{id}/ratings", get(game_ratings))
        .with_state(rivals)
}

pub fn add_to_profile_and_export(rivals: &Arc<Rivals>) {
    let (players, db) = (&rivals.players, rivals.db.clone());
    players.add_to_profile(move |player, mut me| {
        let db = db.clone();
        async move {
            me.rating = ratings::queries::shown(&db, player).await?;
            Ok(me)
        }
    });
    let reader = Arc::clone(rivals);
    players.export.add("rivals", move |player| {
        let rivals = Arc::clone(&reader);
        async move {
            shown(&rivals, player, history::page(&rivals.db, player, None, u32::MAX).await?).await
        }
    });
    let db = rivals.db.clone();
    players.export.add("challenges", move |player| {
        let db = db.clone();
        async move { challenges::made_by(&db, player).await }
    });
    let db = rivals.db.clone();
    players.export.add("ratings", move |player| {
        let db = db.clone();
        async move { ratings::queries::history(&db, player, u32::MAX).await }
    });
    let reader = Arc::clone(rivals);
    players.export.add("inbox", move |player| {
        let rivals = Arc::clone(&reader);
        async move { Ok(inbox::of(&rivals, player).await?.items) }
    });
    let reader = Arc::clone(rivals);
    players.export.add("endings", move |player| {
        let rivals = Arc::clone(&reader);
        async move { inbox::endings(&rivals.db, &rivals.players, player, u32::MAX).await }
    });
}

fn player_id(text: &str) -> Result<PlayerId, ErrorCode> {
    text.parse().map_err(|_| ErrorCode::NoSuchPlayer)
}

async fn inbox(State(rivals): Shared, Known(_, player): Known) -> Answer<Json<Inbox>> {
    Ok(Json(inbox::of(&rivals, player.id).await?))
}

async fn mark_read(
    State(rivals): Shared,
    Known(_, player): Known,
    Segment(code): Segment,
) -> Answer<StatusCode> {
    let code = code.parse().map_err(|_| ErrorCode::NoSuchRoom)?;
    endings::mark_read(&rivals.db, player.id, code).await?;
    rivals.outdated.add([player.id]);
    Ok(StatusCode::NO_CONTENT)
}

async fn bot_status(
    State(rivals): Shared,
    _: Known,
    Segment(id): Segment,
) -> Answer<Json<BotStatus>> {
    let bot = Some(player_id(&id)?).filter(|id| id.is_bot()).ok_or(ErrorCode::NoSuchPlayer)?;
    Ok(Json(challenges::bot_status(&rivals, bot).await?))
}

async fn shown(rivals: &Rivals, player: PlayerId, scores: Vec<Score>) -> StoreResult<Vec<Rival>> {
    let mut ids: Vec<_> = scores.iter().map(|score| score.rival).collect();
    let people = rivals.players.directory.people([&ids[..], &[player]].concat()).await?;
    ids.retain(|&rival| people.may_approach(player, rival).is_ok());
    // If a node does not answer, the list is still shown, with nobody online.
    let online = rivals.players.channel.online(Some(&ids)).await.unwrap_or_default();
    let line = |score: &Score| {
        Some(Rival { online: online.contains(&score.rival), ..score.shown(&people, player)? })
    };
    Ok(scores.iter().filter_map(line).collect())
}

async fn list(
    State(rivals): Shared,
    Known(_, player): Known,
    QueryString(page): QueryString<Page>,
) -> Answer<Json<wire::Rivals>> {
    let cursor = |after: String| {
        let (played_ms, rival) = after.split_once('-')?;
        played_ms.parse().ok().zip(rival.parse().ok())
    };
    let unreadable = || bad_request("`after` is not the `next` of a page");
    let after = page.after()?.map(|after| cursor(after).ok_or_else(unreadable)).transpose()?;
    let mut rows = history::page(&rivals.db, player.id, after, page.limit() + 1).await?;
    let next =
        Page::cut(&mut rows, page.limit()).map(|last| format!("{}-{}", last.played_ms, last.rival));
    Ok(Json(wire::Rivals { rivals: shown(&rivals, player.id, rows).await?, next }))
}

async fn one(
    State(rivals): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<Json<Rival>> {
    let rows = history::against(&rivals.db, player.id, player_id(&id)?).await?;
    Ok(Json(shown(&rivals, player.id, rows).await?.pop().ok_or(ErrorCode::NoSuchPlayer)?))
}

async fn own_ratings(
    State(rivals): Shared,
    Known(_, player): Known,
) -> Answer<Json<RatingHistory>> {
    Ok(Json(RatingHistory {
        rating: ratings::queries::shown(&rivals.db, player.id).await?,
        changes: ratings::queries::history(&rivals.db, player.id, CHART_GAMES).await?,
    }))
}

async fn leaderboard(State(rivals): Shared, caller: Caller) -> Answer<Json<RatingBoard>> {
    let viewer = rivals.players.identify(&caller).await?.map(|player| player.id);
    Ok(Json(
        ratings::queries::board(&rivals.db, &rivals.players.directory, viewer, time::wall())
            .await?,
    ))
}

async fn game_ratings(
    State(rivals): Shared,
    caller: Caller,
    Segment(id): Segment,
) -> Answer<Response> {
    let game = games::find(&rivals.db, &id).await?;
    if !ratings::counts(&game) {
        return Err(Failure::new(ErrorCode::NotFound, "That game was not rated.").into());
    }
    let viewer = rivals.players.identify(&caller).await?.map(|player| player.id);
    let seated = game.people();
    let people = rivals.players.directory.people(seated.into_iter().flatten()).await?;
    for _ in 0..RATING_LOOKS {
        let mut changes = ratings::queries::of_game(&rivals.db, &game).await?;
        if changes.iter().any(Option::is_some) {
            for (seat, change) in changes.iter_mut().enumerate() {
                let is_shown = |player| people.shows_rating(player, viewer, seated[1 - seat]);
                change.take_if(|_| !seated[seat].is_some_and(is_shown));
            }
            return Ok(Json(GameRatings { changes }).into_response());
        }
        sleep(BETWEEN_LOOKS).await;
    }
    Ok((StatusCode::ACCEPTED, Json(json!({}))).into_response())
}

//! The routes of the inbox, rivals, blocks and ratings.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, put},
};
use cuatro_protocol::{
    ErrorCode, Failure,
    rivals::{self as wire, Blocks, GameRatings, Inbox, RatingBoard, RatingHistory, Rival},
};
use serde_json::json;
use tokio::time::sleep;

use super::{Rivals, blocks, history, inbox, ratings};
use crate::{
    base::{ids::PlayerId, time},
    net::{
        Answer, Caller,
        extract::{Page, QueryString, Segment, bad_request},
    },
    players::Known,
    rooms::games,
    store::StoreResult,
};

const CHART_GAMES: u32 = 500;
/// A game is rated a moment after it ends, so a request for its ratings looks this often.
const RATING_LOOKS: u32 = 10;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

type Shared = State<Arc<Rivals>>;

pub fn routes(rivals: Arc<Rivals>) -> Router {
    Router::new()
        .route("/api/me/inbox", get(inbox))
        .route("/api/me/rivals", get(list))
        .route("/api/me/rivals/{id}", get(one))
        .route("/api/me/blocks", get(blocked))
        .route("/api/me/blocks/{id}", put(block).delete(unblock))
        .route("/api/me/ratings", get(own_ratings))
        .route("/api/ratings", get(leaderboard))
        .route("/api/games/{id}/ratings", get(game_ratings))
        .with_state(rivals)
}

pub fn add_to_profile_and_export(rivals: &Rivals) {
    let (players, db) = (&rivals.players, rivals.db.clone());
    players.add_to_profile(move |player, mut me| {
        let db = db.clone();
        async move {
            me.rating = ratings::queries::shown(&db, player).await?;
            Ok(me)
        }
    });
    let db = rivals.db.clone();
    players.export.add("rivals", move |player| {
        let db = db.clone();
        async move {
            let all = history::page(&db, player, None, u32::MAX).await?;
            Ok(all.into_iter().map(|(_, rival)| rival).collect::<Vec<_>>())
        }
    });
    let db = rivals.db.clone();
    players.export.add("blocks", move |player| {
        let db = db.clone();
        async move { blocks::made_by(&db, player).await }
    });
    let db = rivals.db.clone();
    players.export.add("challenges", move |player| {
        let db = db.clone();
        async move { super::challenges::made_by(&db, player).await }
    });
    let db = rivals.db.clone();
    players.export.add("ratings", move |player| {
        let db = db.clone();
        async move { ratings::queries::history(&db, player, u32::MAX).await }
    });
    let db = rivals.db.clone();
    players.export.add("inbox", move |player| {
        let db = db.clone();
        async move { Ok(inbox::of(&db, player).await?.items) }
    });
}

fn player_id(text: &str) -> Result<PlayerId, ErrorCode> {
    text.parse().map_err(|_| ErrorCode::NoSuchPlayer)
}

async fn inbox(State(rivals): Shared, Known(_, player): Known) -> Answer<Json<Inbox>> {
    Ok(Json(inbox::of(&rivals.db, player.id).await?))
}

async fn with_presence(
    rivals: &Rivals,
    player: PlayerId,
    rows: Vec<(PlayerId, Rival)>,
) -> StoreResult<Vec<Rival>> {
    let avoided = blocks::either_way(&rivals.db, player).await?;
    let ids: Vec<_> = rows.iter().map(|(id, _)| *id).filter(|id| !avoided.contains(id)).collect();
    // The list is of use even while a node does not answer.
    let online = rivals.players.channel.online(Some(&ids)).await.unwrap_or_default();
    let marked = rows.into_iter().map(|(id, mut rival)| {
        rival.online = online.contains(&id);
        rival
    });
    Ok(marked.collect())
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
        Page::cut(&mut rows, page.limit()).map(|(id, last)| format!("{}-{id}", last.played_ms));
    Ok(Json(wire::Rivals { rivals: with_presence(&rivals, player.id, rows).await?, next }))
}

async fn one(
    State(rivals): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<Json<Rival>> {
    let rows = history::against(&rivals.db, player.id, player_id(&id)?).await?;
    Ok(Json(with_presence(&rivals, player.id, rows).await?.pop().ok_or(ErrorCode::NoSuchPlayer)?))
}

async fn blocked(State(rivals): Shared, Known(_, player): Known) -> Answer<Json<Blocks>> {
    Ok(Json(Blocks { players: blocks::made_by(&rivals.db, player.id).await? }))
}

async fn block(
    State(rivals): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    blocks::block(&rivals, player.id, player_id(&id)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn unblock(
    State(rivals): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    let other = player_id(&id)?;
    blocks::remove(&rivals.db, player.id, other).await?;
    rivals.outdated.add([player.id, other]);
    Ok(StatusCode::NO_CONTENT)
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
        ratings::queries::board(&rivals.db, &rivals.players.marks, viewer, time::wall()).await?,
    ))
}

async fn game_ratings(State(rivals): Shared, Segment(id): Segment) -> Answer<Response> {
    let game = games::queries::game(&rivals.db, &id).await?.ok_or(ErrorCode::NoSuchGame)?;
    if !ratings::counts(&game) {
        return Err(Failure::new(ErrorCode::NotFound, "That game was not rated.").into());
    }
    for _ in 0..RATING_LOOKS {
        let changes = ratings::queries::of_game(&rivals.db, &game).await?;
        if changes.iter().any(Option::is_some) {
            return Ok(Json(GameRatings { changes }).into_response());
        }
        sleep(BETWEEN_LOOKS).await;
    }
    Ok((StatusCode::ACCEPTED, Json(json!({}))).into_response())
}

//! Which lessons a player has finished. The lessons themselves are the page's.

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::keys::Lessons;

use crate::{
    base::{ids::PlayerId, time},
    net::{
        Answer,
        extract::{Body, bad_request},
    },
    players::{Known, Players},
    store::{Db, StoreResult, sql},
};

/// The ids in the page's `lesson-list.js`. A test sets every one of those as homework.
pub const IDS: [&str; 10] =
    ["centre", "four", "block", "door", "double", "spoil", "stack", "count", "odd", "even"];

const MAX_LESSONS: u32 = 100;
const MAX_ID_BYTES: usize = 32;

pub fn routes(db: Db) -> Router {
    Router::new().route("/api/me/lessons", get(list).post(add)).with_state(db)
}

pub(super) fn register(db: Db, players: &Players) {
    players.export.add("lessons", move |player| {
        let db = db.clone();
        async move { finished(&db, player).await }
    });
    players.offer_key_when("(SELECT count(*) FROM finished_lessons WHERE player = $1) >= 3");
}

fn is_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

async fn finished(db: &Db, player: PlayerId) -> StoreResult<Vec<String>> {
    let text = "SELECT lesson FROM finished_lessons WHERE player = $1 ORDER BY finished_ms, lesson";
    db.all(sql!(text, player)).await
}

async fn list(State(db): State<Db>, Known(_, player): Known) -> Answer<Json<Lessons>> {
    Ok(Json(Lessons { finished: finished(&db, player.id).await? }))
}

async fn add(
    State(db): State<Db>,
    Known(_, player): Known,
    Body(added): Body<Lessons>,
) -> Answer<Json<Lessons>> {
    if !added.finished.iter().all(|id| is_id(id)) {
        return Err(bad_request("a lesson's id is 1 to 32 small letters, digits and hyphens"));
    }
    let too_many = || bad_request(format!("a player has up to {MAX_LESSONS} finished lessons"));
    if added.finished.len() > MAX_LESSONS as usize {
        return Err(too_many());
    }
    let insert = "INSERT INTO finished_lessons (player, lesson, finished_ms)
                  SELECT id, $2, $3 FROM players WHERE id = $1 ON CONFLICT DO NOTHING";
    // Someone who has finished a lesson does not expire as an idle guest.
    let keep = "UPDATE players SET kept = true
                WHERE id = $1 AND (SELECT count(*) FROM finished_lessons WHERE player = $1) <= $2";
    let mut statements: Vec<_> =
        added.finished.iter().map(|lesson| sql!(insert, player.id, lesson, time::wall())).collect();
    statements.push(sql!(keep, player.id, MAX_LESSONS).required());
    if !added.finished.is_empty() && !db.write_all(statements).await? {
        return Err(too_many());
    }
    Ok(Json(Lessons { finished: finished(&db, player.id).await? }))
}

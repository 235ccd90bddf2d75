//! Reviews in the store, each beside its game.

use std::collections::HashMap;

use cuatro_protocol::api::Review;
use serde::{Deserialize, Serialize};

use crate::store::{Db, Json, StoreResult, sql};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    #[serde(flatten)]
    pub review: Review,
    /// False for one that release 1 stored, which has scores and no reasons.
    #[serde(default)]
    pub explained: bool,
    /// False for one that release 2 stored, whose deep mistakes have no plans.
    #[serde(default)]
    pub planned: bool,
}

pub async fn one(db: &Db, game: &str) -> StoreResult<Option<Stored>> {
    let text = "SELECT review FROM games WHERE id = $1 AND review IS NOT NULL";
    Ok(db.one(sql!(text, game)).await?.map(|Json(stored)| stored))
}

/// The reviews of those of `games` that have one with reasons, by game.
pub async fn explained<'a>(
    db: &Db,
    games: impl Iterator<Item = &'a String>,
) -> StoreResult<HashMap<String, Review>> {
    let query = sql!("SELECT id, review FROM games WHERE id IN ($list) AND review IS NOT NULL");
    let rows: Vec<(String, Json<Stored>)> = db.all(query.with_list(games)).await?;
    let rows = rows.into_iter().filter(|(_, Json(stored))| stored.explained);
    Ok(rows.map(|(id, Json(stored))| (id, stored.review)).collect())
}

pub async fn save(db: &Db, game: &str, review: Review) -> StoreResult<()> {
    let json = serde_json::to_string(&Stored { review, explained: true, planned: true })?;
    db.write(sql!("UPDATE games SET review = $2 WHERE id = $1", game, json)).await
}

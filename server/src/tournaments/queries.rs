//! The rows that lists read. They are written with the snapshot, so they never disagree with it.

use std::collections::HashSet;

use cuatro_protocol::{
    Code,
    tournament::{TournamentStatus, TournamentSummary},
};

use super::rules::Tournament;
use crate::{
    base::ids::PlayerId,
    store::{Db, Json, Sql, StoreResult, sql},
};

/// Newest first, after the tournament whose id is `$1`, if that is not null.
const PAGE: &str = "(created_ms, id) < (
        coalesce((SELECT created_ms FROM tournaments WHERE id = $1), 9223372036854775807), coalesce($1, 0))
    ORDER BY created_ms DESC, id DESC LIMIT $2";

/// A tournament's code never changes, so its letters are its id.
pub fn id(code: Code) -> i64 {
    code.as_str().bytes().fold(0, |id, letter| id << 8 | i64::from(letter))
}

fn summary(tournament: &Tournament) -> String {
    serde_json::to_string(&tournament.summary(None)).expect("a summary is plain data")
}

pub fn insert(new: &Tournament) -> Vec<Sql> {
    let text = "INSERT INTO tournaments VALUES ($1, $2, $3, false, $4)";
    let row = sql!(text, id(new.code), new.created_ms, new.settings.listed, summary(new));
    [row].into_iter().chain(new.players().flat_map(|player| add_player(new.code, player))).collect()
}

/// A player who is in a tournament's table does not expire as an idle guest.
fn add_player(code: Code, player: PlayerId) -> [Sql; 2] {
    [
        sql!(
            "INSERT INTO tournament_players VALUES ($1, $2) ON CONFLICT DO NOTHING",
            player,
            id(code)
        ),
        sql!("UPDATE players SET kept = true WHERE id = $1 AND NOT kept", player),
    ]
}

pub fn update(before: &Tournament, after: &Tournament) -> Vec<Sql> {
    let (id, summary) = (id(after.code), self::summary(after));
    let [had, has] = [before, after].map(|it| it.players().collect::<HashSet<_>>());
    let mut statements: Vec<_> =
        has.difference(&had).flat_map(|&new| add_player(after.code, new)).collect();
    let gone = "DELETE FROM tournament_players WHERE player = $1 AND tournament = $2";
    statements.extend(had.difference(&has).map(|&player| sql!(gone, player, id)));
    if summary != self::summary(before) {
        let finished = after.status() == TournamentStatus::Finished;
        let text = "UPDATE tournaments SET finished = $2, summary = $3 WHERE id = $1";
        statements.push(sql!(text, id, finished, summary));
    }
    statements
}

pub fn delete(code: Code) -> Vec<Sql> {
    vec![sql!("DELETE FROM tournaments WHERE id = $1", id(code))]
}

pub fn delete_damaged(code: Code) -> Vec<Sql> {
    [delete(code), vec![sql!("DELETE FROM actors WHERE id = $1", id(code))]].concat()
}

/// If the tournament exists, whether this player hosts it or has entered it.
pub async fn find(db: &Db, code: Code, player: Option<PlayerId>) -> StoreResult<Option<bool>> {
    let text =
        "SELECT EXISTS (SELECT 1 FROM tournament_players WHERE player = $2 AND tournament = $1)
                FROM tournaments WHERE id = $1";
    db.one(sql!(text, id(code), player)).await
}

pub async fn exists(db: &Db, code: Code) -> StoreResult<bool> {
    Ok(find(db, code, None).await?.is_some())
}

/// Listed or not.
pub async fn unfinished(db: &Db, limit: u32) -> StoreResult<Vec<TournamentSummary>> {
    let text =
        "SELECT summary FROM tournaments WHERE NOT finished ORDER BY created_ms DESC LIMIT $1";
    summaries(db, sql!(text, limit)).await
}

async fn summaries(db: &Db, select: Sql) -> StoreResult<Vec<TournamentSummary>> {
    Ok(db.all(select).await?.into_iter().map(|Json(summary)| summary).collect())
}

pub async fn listed(
    db: &Db,
    after: Option<i64>,
    limit: u32,
) -> StoreResult<Vec<TournamentSummary>> {
    let text = format!("SELECT summary FROM tournaments WHERE NOT finished AND listed AND {PAGE}");
    summaries(db, sql!(text, after, limit)).await
}

pub async fn of_player(
    db: &Db,
    player: PlayerId,
    after: Option<i64>,
    limit: u32,
) -> StoreResult<Vec<TournamentSummary>> {
    let text = format!(
        "SELECT summary FROM tournament_players JOIN tournaments ON id = tournament WHERE player = $3 AND {PAGE}"
    );
    summaries(db, sql!(text, after, limit, player)).await
}

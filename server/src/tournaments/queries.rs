//! The rows beside a snapshot. They are written with it, so they never disagree with it.

use std::collections::HashSet;

use cuatro_protocol::{
    Code,
    tournament::{TournamentStatus, TournamentSummary},
};

use super::rules::{Tournament, place_digest};
use crate::{
    actor::{State, snapshot::Snapshot},
    base::{ids::PlayerId, time},
    players::marks::RESTRICTED,
    store::{Db, Json, Sql, StoreResult, sql},
};

/// Newest first, after the tournament whose id is `$1`, if that is not null.
const PAGE: &str = "(created_ms, id) < (
        coalesce((SELECT created_ms FROM tournaments WHERE id = $1), 9223372036854775807), coalesce($1, 0))
    ORDER BY created_ms DESC, id DESC LIMIT $2";

impl State for Tournament {
    fn upgrade(_format: u32, json: &str) -> serde_json::Result<Snapshot<Self>> {
        let mut snapshot: Snapshot<Self> = serde_json::from_str(json)?;
        snapshot.state.upgrade_from_format_2(time::wall());
        Ok(snapshot)
    }

    async fn read_rows(&mut self, db: &Db, id: i64) -> StoreResult<()> {
        let text = "SELECT pairing FROM tournament_pairings WHERE tournament = $1 ORDER BY number";
        let rows: Vec<String> = db.all(sql!(text, id)).await?;
        Ok(self.restore_pairings(&rows)?)
    }
}

/// A tournament's code never changes, so its bytes serve as its id.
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
    if !after.place_codes().eq(before.place_codes()) {
        statements.push(sql!("DELETE FROM tournament_place_codes WHERE tournament = $1", id));
        let text = "INSERT INTO tournament_place_codes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        let row =
            |(digest, expires_ms): (u64, u64)| sql!(text, digest.cast_signed(), id, expires_ms);
        statements.extend(after.place_codes().map(row));
    }
    statements
}

pub fn put_pairing(code: Code, number: u32, pairing: String) -> Sql {
    let text = "INSERT INTO tournament_pairings VALUES ($1, $2, $3)
                ON CONFLICT (tournament, number) DO UPDATE SET pairing = excluded.pairing";
    sql!(text, id(code), number, pairing)
}

pub fn delete(code: Code) -> Sql {
    sql!("DELETE FROM tournaments WHERE id = $1", id(code))
}

pub fn delete_damaged(code: Code) -> Vec<Sql> {
    vec![delete(code), sql!("DELETE FROM actors WHERE id = $1", id(code))]
}

/// The tournament in which this code takes over a place.
pub async fn of_place_code(db: &Db, code: Code) -> StoreResult<Option<Code>> {
    let text = "SELECT summary FROM tournament_place_codes JOIN tournaments ON id = tournament
                WHERE digest = $1 AND expires_ms > $2";
    let found = summaries(db, sql!(text, place_digest(code).cast_signed(), time::wall())).await?;
    Ok(found.first().map(|tournament| tournament.code))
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

pub async fn all_ids(db: &Db) -> StoreResult<Vec<i64>> {
    db.all(sql!("SELECT id FROM tournaments")).await
}

pub async fn snapshot(db: &Db, id: i64) -> StoreResult<Option<String>> {
    db.one(sql!("SELECT snapshot FROM actors WHERE id = $1", id)).await
}

/// The newest tournaments, whether they are listed or not.
pub async fn newest(db: &Db, finished: bool, limit: u32) -> StoreResult<Vec<TournamentSummary>> {
    // The condition is written into the SQL text and is no parameter, so that the index of unfinished tournaments can
    // be used.
    let which = if finished { "finished" } else { "NOT finished" };
    let text =
        format!("SELECT summary FROM tournaments WHERE {which} ORDER BY created_ms DESC LIMIT $1");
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
    let restricted_host = format!(
        "SELECT 1 FROM aliases WHERE tournament = tournaments.id AND is_title AND player IN ({RESTRICTED})"
    );
    let text = format!(
        "SELECT summary FROM tournaments WHERE NOT finished AND listed AND NOT EXISTS ({restricted_host}) AND {PAGE}"
    );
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

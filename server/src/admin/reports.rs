//! Players' reports of a name.

use std::sync::Arc;

use cuatro_protocol::ErrorCode;
use serde_json::json;

use crate::{
    base::{ids::PlayerId, time},
    players::Players,
    store::{Db, Sql, StoreResult, sql},
};

/// Joins each player to the reports of the name that they have now.
pub const CURRENT: &str = "reports.player = players.id AND reports.name = players.name";

/// A second report by the same person counts once.
pub async fn add(db: &Db, reporter: PlayerId, player: PlayerId) -> Result<(), ErrorCode> {
    let text = "INSERT INTO reports (player, reporter, name, at_ms)
                SELECT id, $2, name, $3 FROM players WHERE id = $1
                ON CONFLICT (player, reporter) DO UPDATE SET name = excluded.name, at_ms = $3";
    let stored = db.write_all(vec![sql!(text, player, reporter, time::wall()).required()]).await?;
    stored.then_some(()).ok_or(ErrorCode::NoSuchPlayer)
}

pub fn dismiss(player: PlayerId) -> Sql {
    sql!("DELETE FROM reports WHERE player = $1", player)
}

pub async fn most_reported(db: &Db, limit: u32) -> StoreResult<Vec<PlayerId>> {
    let text = format!(
        "SELECT player FROM reports JOIN players ON {CURRENT}
         GROUP BY player ORDER BY count(*) DESC, min(at_ms) LIMIT $1"
    );
    db.all(sql!(text, limit)).await
}

/// What moderation holds of a player. Who reported them is the reporter's own data.
pub fn add_to_export(db: &Db, players: &Arc<Players>) {
    let (db, marks) = (db.clone(), Arc::clone(&players.marks));
    players.export.add("moderation", move |player| {
        let (db, mark) = (db.clone(), marks.of(player));
        async move {
            let select = sql!("SELECT player, at_ms FROM reports WHERE reporter = $1", player);
            let made: Vec<(PlayerId, u64)> = db.all(select).await?;
            let made: Vec<_> = (made.into_iter())
                .map(|(player, at_ms)| json!({ "player": player.to_string(), "at_ms": at_ms }))
                .collect();
            let select = sql!("SELECT hard, solved FROM accuracy WHERE player = $1", player);
            let (hard, found): (u32, u32) = db.one(select).await?.unwrap_or_default();
            Ok(json!({
                "hidden": mark.hidden, "banned": mark.banned, "reports_made": made,
                "hard_positions": hard, "hard_moves_found": found,
            }))
        }
    });
}

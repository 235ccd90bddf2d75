//! Players' reports of a name, whether it is a player's own or an alias.

use std::sync::Arc;

use cuatro_protocol::ErrorCode;
use serde_json::json;

use super::log;
use crate::{
    base::{ids::PlayerId, time},
    players::{Named, Players},
    store::{Db, Sql, StoreResult, sql},
};

/// A table of the reports of names that are still in use, by the player's or the alias's `id`.
pub const CURRENT: &str = "(
    SELECT player AS id, at_ms FROM reports
    JOIN players ON players.id = player AND players.name = reports.name
    UNION ALL
    SELECT alias AS id, at_ms FROM alias_reports
    JOIN aliases ON aliases.id = alias AND aliases.name = alias_reports.name
) AS current_reports";

/// A second report by the same person counts once.
pub async fn add(db: &Db, reporter: PlayerId, named: &Named) -> Result<(), ErrorCode> {
    let (reports, key, names) = match named {
        Named::Player(_) => ("reports", "player", "players"),
        Named::Alias(_) => ("alias_reports", "alias", "aliases"),
    };
    let text = format!(
        "INSERT INTO {reports} ({key}, reporter, name, at_ms) SELECT id, $2, name, $3 FROM {names} WHERE id = $1
         ON CONFLICT ({key}, reporter) DO UPDATE SET name = excluded.name, at_ms = $3"
    );
    let stored =
        db.write_all(vec![sql!(text, named.id(), reporter, time::wall()).required()]).await?;
    stored.then_some(()).ok_or(ErrorCode::NoSuchPlayer)
}

/// Drops the reports of one name, as it is now.
pub fn dismiss(named: &Named) -> Sql {
    let text = match named {
        Named::Player(_) => {
            "DELETE FROM reports WHERE player = $1 AND name = (SELECT name FROM players WHERE id = $1)"
        }
        Named::Alias(_) => {
            "DELETE FROM alias_reports WHERE alias = $1 AND name = (SELECT name FROM aliases WHERE id = $1)"
        }
    };
    sql!(text, named.id())
}

/// Drops the reports of every name that a player has. Those of their tournaments' titles stay,
/// since hiding the host does not change a title.
pub fn dismiss_all(player: PlayerId) -> Vec<Sql> {
    let of_aliases = "DELETE FROM alias_reports
                      WHERE alias IN (SELECT id FROM aliases WHERE player = $1 AND NOT is_title)";
    vec![sql!("DELETE FROM reports WHERE player = $1", player), sql!(of_aliases, player)]
}

/// The ids of players and of aliases.
pub async fn most_reported(db: &Db, limit: u32) -> StoreResult<Vec<PlayerId>> {
    let text =
        format!("SELECT id FROM {CURRENT} GROUP BY id ORDER BY count(*) DESC, min(at_ms) LIMIT $1");
    db.all(sql!(text, limit)).await
}

/// What moderation holds of a player. Who reported them is the reporter's own data.
pub fn add_to_export(db: &Db, players: &Arc<Players>) {
    let (db, marks) = (db.clone(), Arc::clone(&players.marks));
    players.export.add("moderation", move |player| {
        let (db, mark) = (db.clone(), marks.of(player));
        async move {
            let text = "SELECT player, at_ms FROM reports WHERE reporter = $1
                        UNION ALL SELECT alias, at_ms FROM alias_reports WHERE reporter = $1";
            let select = sql!(text, player);
            let made: Vec<(PlayerId, u64)> = db.all(select).await?;
            let made: Vec<_> = (made.into_iter())
                .map(|(player, at_ms)| json!({ "player": player.to_string(), "at_ms": at_ms }))
                .collect();
            let select = sql!("SELECT hard, solved FROM accuracy WHERE player = $1", player);
            let (hard, found): (u32, u32) = db.one(select).await?.unwrap_or_default();
            Ok(json!({
                "hidden": mark.hidden, "banned": mark.banned, "reports_made": made,
                "hard_positions": hard, "hard_moves_found": found,
                "names_in_log": log::names_of(&db, player).await?,
            }))
        }
    });
}

//! The record of what the owner has done.

use cuatro_protocol::admin::LoggedAct;

use crate::{
    base::{ids::PlayerId, time},
    players,
    store::{Db, Sql, StoreResult, sql},
};

const SHOWN: u32 = 50;

pub fn entry(act: &str, subject: &str) -> Sql {
    let text = "INSERT INTO owner_log (id, at_ms, act, subject) VALUES ($1, $2, $3, $4)";
    sql!(text, rand::random::<i64>(), time::wall(), act, subject)
}

pub async fn latest(db: &Db) -> StoreResult<Vec<LoggedAct>> {
    let text = "SELECT at_ms, act, subject FROM owner_log ORDER BY at_ms DESC, id LIMIT $1";
    let rows: Vec<(u64, String, String)> = db.all(sql!(text, SHOWN)).await?;
    let about: Vec<PlayerId> =
        rows.iter().filter_map(|(.., subject)| subject.parse().ok()).collect();
    let names = players::queries::names(db, about).await?;
    let line = |(at_ms, act, subject): (u64, String, String)| {
        let named = names.iter().find(|(player, _)| subject.parse().ok() == Some(*player));
        let name = named.map(|(_, name)| name.clone()).unwrap_or_default();
        LoggedAct { at_ms, act, subject, name }
    };
    Ok(rows.into_iter().map(line).collect())
}

//! The record of what the owner has done, with the names that each act was about.

use cuatro_protocol::admin::LoggedAct;

use crate::{
    base::{
        ids::PlayerId,
        time::{self, DAY, Millis},
    },
    store::{Db, Sql, StoreResult, sql},
};

const SHOWN: u32 = 50;
/// The log keeps names this long, which is enough to notice a mistake. After that, a deleted player's name is stored
/// nowhere.
const NAMES_LAST: Millis = 30 * DAY;

/// One line of the log, and the statements that store it.
pub struct Entry {
    id: i64,
    pub act: &'static str,
    pub subject: String,
    names: Vec<Sql>,
}

impl Entry {
    pub fn new(act: &'static str, subject: impl ToString) -> Self {
        Self { id: rand::random(), act, subject: subject.to_string(), names: Vec::new() }
    }

    /// A name that belongs to a player is deleted with them.
    pub fn about(self, player: Option<PlayerId>, name: &str) -> Self {
        self.with_name(player, name, false)
    }

    pub fn renamed_to(self, player: PlayerId, name: &str) -> Self {
        self.with_name(Some(player), name, true)
    }

    fn with_name(mut self, player: Option<PlayerId>, name: &str, is_new: bool) -> Self {
        let text = "INSERT INTO owner_log_names (entry, nth, player, name, is_new) VALUES ($1, $2, $3, $4, $5)";
        self.names.push(sql!(text, self.id, self.names.len() as u32, player, name, is_new));
        self
    }

    pub fn statements(&self) -> Vec<Sql> {
        let text = "INSERT INTO owner_log (id, at_ms, act, subject) VALUES ($1, $2, $3, $4)";
        let line = sql!(text, self.id, time::wall(), self.act, &self.subject);
        [line].into_iter().chain(self.names.iter().cloned()).collect()
    }
}

/// A line that names nobody.
pub fn entry(act: &'static str, subject: &str) -> Sql {
    Entry::new(act, subject).statements().remove(0)
}

pub fn forget_old_names(now: Millis) -> Sql {
    let text = "DELETE FROM owner_log_names
                WHERE EXISTS (SELECT 1 FROM owner_log WHERE id = entry AND at_ms < $1)";
    sql!(text, now.saturating_sub(NAMES_LAST))
}

/// The names that the log holds of a player, for their export.
pub async fn names_of(db: &Db, player: PlayerId) -> StoreResult<Vec<String>> {
    db.all(sql!("SELECT DISTINCT name FROM owner_log_names WHERE player = $1", player)).await
}

pub async fn latest(db: &Db) -> StoreResult<Vec<LoggedAct>> {
    let text = "SELECT id, at_ms, act, subject FROM owner_log ORDER BY at_ms DESC, id LIMIT $1";
    let rows: Vec<(i64, Millis, String, String)> = db.all(sql!(text, SHOWN)).await?;
    let text =
        "SELECT entry, name, is_new FROM owner_log_names WHERE entry IN ($list) ORDER BY nth";
    let ids: Vec<_> = rows.iter().map(|(id, ..)| *id).collect();
    let names: Vec<(i64, String, bool)> = db.all(sql!(text).with_list(ids)).await?;
    let named = |id: i64, new: bool| {
        let own = names.iter().filter(|(entry, _, is_new)| *entry == id && *is_new == new);
        own.map(|(_, name, _)| name.as_str()).collect::<Vec<_>>().join(" – ")
    };
    let line = |(id, at_ms, act, subject): &(i64, Millis, String, String)| {
        // Deleting a player removed their name from earlier lines, so it is taken from the line of the deletion.
        let deletion = rows.iter().find(|(.., act, other)| act == "delete" && other == subject);
        let name = named(deletion.map_or(*id, |(id, ..)| *id), false);
        LoggedAct {
            at_ms: *at_ms,
            act: act.clone(),
            subject: subject.clone(),
            name,
            new_name: named(*id, true),
        }
    };
    Ok(rows.iter().map(line).collect())
}

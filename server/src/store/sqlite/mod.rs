//! The default store: one SQLite file in the data folder.

mod games;
mod lobby;
mod players;
mod readers;
mod rooms;
mod schema;
mod sql;
mod writer;

use std::path::Path;

use async_trait::async_trait;
use rusqlite::Connection;

use self::{lobby::Queue, readers::Readers, sql::Sql, writer::Writer};
use super::{IDLE_GUEST_LASTS, OLD_PAIRING_LASTS, Store, StoreError, Stored};
use crate::time::Millis;

/// The database's name in the data folder.
pub const FILE: &str = "cuatro.db";

/// Moves wait behind a sweep, so each one is short.
const EXPIRY_BATCH: u32 = 200;

pub struct Sqlite {
    writer: Writer,
    readers: Readers,
    queue: Queue,
}

impl Sqlite {
    pub fn open(folder: &Path) -> Stored<Self> {
        let path = folder.join(FILE);
        let db = schema::open_for_writing(&path)?;
        Ok(Self {
            readers: Readers::spawn(&path)?,
            writer: Writer::spawn(db).map_err(|error| StoreError(error.to_string()))?,
            queue: Queue::default(),
        })
    }
}

/// A folder's database in today's format, for one who holds the folder.
pub fn open_alone(folder: &Path) -> Stored<Connection> {
    schema::open_for_writing(&folder.join(FILE))
}

/// Writes a whole, consistent copy of a folder's database, which a server may be using.
pub fn copy(folder: &Path, to: &Path) -> Stored<()> {
    let to = to.to_str().ok_or_else(|| StoreError("the file's name is not valid UTF-8".into()))?;
    schema::open_for_reading(&folder.join(FILE))?.execute("VACUUM INTO ?1", [to])?;
    Ok(())
}

#[async_trait]
impl Store for Sqlite {
    async fn check(&self) -> Stored<()> {
        self.writer.write(|db| db.run("UPDATE pulse SET beats = beats + 1", ()).map(drop)).await
    }

    async fn expire(&self, now: Millis) -> Stored<bool> {
        self.writer.write(move |db| expire(db, now as i64)).await
    }

    async fn close(&self) {
        // The last connection to close folds the log into the file, which takes the writer's rights.
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn expire(db: &Connection, now: i64) -> rusqlite::Result<bool> {
    db.run("DELETE FROM pairings WHERE expires_ms < ?1", [now - OLD_PAIRING_LASTS as i64])?;
    let rooms = db.run(
        "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE expires_ms < ?1 LIMIT ?2)",
        (now, EXPIRY_BATCH),
    )?;
    let idle: Vec<i64> = db.all(
        "SELECT id FROM players WHERE NOT kept AND seen_ms < ?1 LIMIT ?2",
        (now - IDLE_GUEST_LASTS as i64, EXPIRY_BATCH),
        |row| row.get(0),
    )?;
    for player in &idle {
        db.run(
            "UPDATE players SET kept = 1 WHERE id = ?1 AND (
                 EXISTS (SELECT 1 FROM games WHERE person1 = ?1 OR person2 = ?1) OR
                 EXISTS (SELECT 1 FROM rooms WHERE (person1 = ?1 OR person2 = ?1) AND expires_ms IS NULL))",
            [player],
        )?;
        // Someone who still has an unplayed room will be looked at again once that has expired.
        db.run(
            "UPDATE players SET seen_ms = ?2 WHERE id = ?1 AND NOT kept
                 AND EXISTS (SELECT 1 FROM rooms WHERE person1 = ?1 OR person2 = ?1)",
            (player, now),
        )?;
        db.run("DELETE FROM players WHERE id = ?1 AND NOT kept AND seen_ms < ?2", (player, now))?;
    }
    Ok(rooms + idle.len() > 0)
}

fn closed() -> StoreError {
    StoreError("the store is closed".into())
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::store::conformance::conformance!({
        let folder = tempfile::tempdir().unwrap();
        (Sqlite::open(folder.path()).unwrap(), folder)
    });
}

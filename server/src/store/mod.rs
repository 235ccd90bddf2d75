//! The database: SQLite or PostgreSQL, behind one handle. Features write their own queries, once,
//! in the SQL that both take. CONTRIBUTING.md lists what that is.

pub mod backup;
pub mod backup_folder;
pub mod copy;
pub mod folder;
mod migrations;
pub mod outside;
pub mod postgres;
pub mod references;
pub mod restore;
pub mod retention;
mod row;
mod sql;
pub mod sqlite;

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use cuatro_protocol::{ErrorCode, Failure};

pub(crate) use self::sql::sql;
pub use self::{
    row::{Cell, FromRow, Json, Row},
    sql::{Sql, Value},
};
use crate::base::{errors::refusal, metrics};

/// The newest format that this build reads and writes.
pub const FORMAT: u32 = migrations::MIGRATIONS.len() as u32;

/// A health check that takes longer than this fails.
const HEALTH_TIMEOUT: Duration = Duration::from_secs(3);

/// The store did not do it, or cannot say whether it did.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// One record cannot be read. Callers skip or delete it, and the rest of the store is sound.
    #[error("a stored record is damaged: {0}")]
    Damaged(String),
    /// A write that times out may still have happened.
    #[error("the database gave no answer in {0:.0?}")]
    TimedOut(Duration),
    #[error("this node has no lease")]
    NoLease,
    /// A write to an actor that this node no longer owns.
    #[error("another node has taken it over")]
    FencedOut,
    #[error("the store is closed")]
    Closed,
    /// Anything that callers only report, in the database's words or ours.
    #[error("{0}")]
    Other(String),
}

pub type StoreResult<T> = Result<T, StoreError>;

impl StoreError {
    pub fn damaged(why: impl std::fmt::Display) -> Self {
        Self::Damaged(why.to_string())
    }

    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_))
    }
}

/// Logs the error, and gives what a client is told.
impl From<StoreError> for ErrorCode {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the store failed");
        metrics::store_errors().increment(1);
        Self::Unavailable
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        refusal(error.into())
    }
}

impl From<folder::FolderError> for StoreError {
    fn from(error: folder::FolderError) -> Self {
        Self::Other(error.to_string())
    }
}

/// Moves wait behind every write, so long work is cut into writes of this many rows.
pub const ROWS_A_WRITE: u32 = 100;

/// For a list: a record that cannot be read is logged and left out, and the rest are shown.
pub fn unless_damaged<T>(record: &str, id: i64, read: StoreResult<T>) -> Option<T> {
    read.inspect_err(|error| {
        tracing::error!(record, id, %error, "left out of a list; see cuatro check");
        metrics::store_errors().increment(1);
    })
    .ok()
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::damaged(error)
    }
}

/// The two tables of snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Rooms,
    Actors,
}

impl Table {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Actors => "actors",
        }
    }
}

/// Where an actor's snapshot is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub table: Table,
    pub id: i64,
}

/// One step of an actor.
pub struct Save {
    pub key: Key,
    /// The new sequence number: one more than the stored one.
    pub seq: u64,
    pub snapshot: String,
    /// Stored with the snapshot or not at all: events, and rows of other tables.
    pub extra: Vec<Sql>,
}

/// What each database does in its own way.
#[async_trait]
pub trait Backend: Send + Sync {
    async fn read(&self, sql: Sql) -> StoreResult<Vec<Row>>;
    async fn write(&self, sql: Sql) -> StoreResult<Vec<Row>>;
    async fn write_all(&self, statements: Vec<Sql>) -> StoreResult<bool>;
    async fn save(&self, save: Save) -> StoreResult<()>;
    async fn delete(&self, key: Key, extra: Vec<Sql>) -> StoreResult<()>;
    async fn check(&self) -> StoreResult<()>;
    async fn close(&self);
}

/// A cheap handle. Each call is atomic, and a write is on the disk when it returns.
#[derive(Clone)]
pub struct Db(Arc<dyn Backend>);

impl Db {
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        Self(backend)
    }

    /// The rows of a `SELECT`, each read as a tuple or as its one column.
    pub async fn all<T: FromRow>(&self, sql: Sql) -> StoreResult<Vec<T>> {
        self.0.read(sql).await?.into_iter().map(T::from_row).collect()
    }

    /// The row of a `SELECT` that finds one at most.
    pub async fn one<T: FromRow>(&self, sql: Sql) -> StoreResult<Option<T>> {
        Ok(self.all(sql).await?.pop())
    }

    pub async fn write(&self, sql: Sql) -> StoreResult<()> {
        self.0.write(sql).await.map(drop)
    }

    /// A write that ends in `RETURNING`.
    pub async fn write_returning<T: FromRow>(&self, sql: Sql) -> StoreResult<Vec<T>> {
        self.0.write(sql).await?.into_iter().map(T::from_row).collect()
    }

    /// Runs the statements in order, as one transaction. Gives false, and stores nothing, if a
    /// [required](Sql::required) one changes no row.
    pub async fn write_all(&self, statements: Vec<Sql>) -> StoreResult<bool> {
        self.0.write_all(statements).await
    }

    /// Stores an actor's next state. Fails, and stores nothing, unless it follows the stored one
    /// and this node still owns the actor.
    pub async fn save(&self, save: Save) -> StoreResult<()> {
        self.0.save(save).await
    }

    /// Deletes an actor that this node owns, and runs `extra` with it.
    pub async fn delete(&self, key: Key, extra: Vec<Sql>) -> StoreResult<()> {
        self.0.delete(key, extra).await
    }

    /// Succeeds while a move could be stored, and no damage is known.
    pub async fn check(&self) -> StoreResult<()> {
        let silent = || StoreError::TimedOut(HEALTH_TIMEOUT);
        tokio::time::timeout(HEALTH_TIMEOUT, self.0.check()).await.map_err(|_| silent())?
    }

    /// Finishes the writes under way and lets go of everything.
    pub async fn close(&self) {
        self.0.close().await;
    }
}

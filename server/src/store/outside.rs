//! A server's database, opened by a command that runs beside it. It takes no lock and no lease,
//! and migrates nothing.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use rusqlite::{Connection, TransactionBehavior};

use super::{
    Backend, Db, Key, Row, Save, Sql, StoreError, StoreResult, folder,
    postgres::{self, Pool},
    sqlite,
};

/// Where a server keeps its data.
#[derive(Clone)]
pub enum Location {
    /// A data folder.
    Folder(PathBuf),
    /// One SQLite file, such as a backup.
    File(PathBuf),
    /// A PostgreSQL URL.
    Cluster(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

impl Location {
    /// Gives the database, and the format that it is in.
    pub(crate) async fn open(&self, access: Access) -> StoreResult<(Db, u32)> {
        let (outside, format) = match self {
            Self::Cluster(url) => {
                let (pool, format) = postgres::open_beside(url).await?;
                (Outside::Postgres(pool), format)
            }
            Self::Folder(path) | Self::File(path) => {
                let file = self.file()?.unwrap_or_else(|| path.clone());
                let (db, format) =
                    sqlite::open_beside(&file, access == Access::Write).map_err(|error| {
                        StoreError::Other(format!("cannot open {}: {error}", file.display()))
                    })?;
                (Outside::Sqlite(Mutex::new(db)), format)
            }
        };
        Ok((Db::new(Arc::new(outside)), format))
    }

    /// The SQLite file, which exists and can be read.
    pub(crate) fn file(&self) -> StoreResult<Option<PathBuf>> {
        Ok(match self {
            Self::Cluster(_) => None,
            Self::Folder(path) => Some(folder::database_in(path)?),
            Self::File(path) => Some(folder::readable(path)?.to_owned()),
        })
    }
}

enum Outside {
    /// A command does one thing at a time, so it may block.
    Sqlite(Mutex<Connection>),
    Postgres(Pool),
}

fn lock(db: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    db.lock().unwrap_or_else(PoisonError::into_inner)
}

fn no_actors() -> StoreError {
    StoreError::Other("only a server saves actors".into())
}

#[async_trait]
impl Backend for Outside {
    async fn read(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        match self {
            Self::Sqlite(db) => Ok(sqlite::statements::query(&lock(db), &sql)?),
            Self::Postgres(pool) => postgres::statements::query(pool, &sql).await,
        }
    }

    async fn write(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        self.read(sql).await
    }

    async fn write_all(&self, all: Vec<Sql>) -> StoreResult<bool> {
        match self {
            Self::Sqlite(db) => {
                let mut db = lock(db);
                let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
                let stored = sqlite::statements::try_all(&transaction, &all)?;
                transaction.commit()?;
                Ok(stored)
            }
            Self::Postgres(pool) => postgres::statements::try_all(pool, &all).await,
        }
    }

    async fn save(&self, _: Save) -> StoreResult<()> {
        Err(no_actors())
    }

    async fn delete(&self, _: Key, _: Vec<Sql>) -> StoreResult<()> {
        Err(no_actors())
    }

    async fn check(&self) -> StoreResult<()> {
        Err(no_actors())
    }

    async fn close(&self) {}
}

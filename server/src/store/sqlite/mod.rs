//! The default store: one SQLite file in the data folder.

mod readers;
mod schema;
mod soundness;
pub(super) mod statements;
mod writer;

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use rusqlite::Connection;

pub use self::soundness::{damaged, log_of};
use self::{readers::Readers, soundness::Soundness, writer::Writer};
use super::{Backend, FORMAT, Key, Row, Save, Sql, StoreError, StoreResult, Table, sql};

/// The database's name in the data folder.
pub const FILE: &str = "cuatro.db";

pub struct Sqlite {
    writer: Writer,
    readers: Readers,
    soundness: Arc<Soundness>,
}

impl Sqlite {
    pub fn open(folder: &Path) -> StoreResult<Self> {
        let path = folder.join(FILE);
        let db = schema::open_for_writing(&path)?;
        let failed = |error: std::io::Error| StoreError::Other(error.to_string());
        let soundness = Soundness::watch(&path).map_err(failed)?;
        Ok(Self {
            readers: Readers::spawn(&path, Arc::clone(&soundness))?,
            writer: Writer::spawn(db, Arc::clone(&soundness)).map_err(failed)?,
            soundness,
        })
    }
}

/// Whether a later release has written this file.
pub fn is_newer(file: &Path) -> bool {
    let format = schema::open_for_reading(file).and_then(|db| schema::stored_version(&db));
    format.is_ok_and(|format| format > FORMAT as usize)
}

/// The first fault of a file, if it can be read and has one.
pub fn first_fault(file: &Path) -> Option<String> {
    faults_of(file).ok()?.into_iter().next()
}

/// A folder's database in today's format, for one who holds the folder.
pub fn open_alone(folder: &Path) -> StoreResult<Connection> {
    schema::open_for_writing(&folder.join(FILE))
}

/// Opens a file that a server may be using, as it is. Also gives its format.
pub fn open_beside(file: &Path, writable: bool) -> StoreResult<(Connection, u32)> {
    let db = if writable { schema::open_as_it_is(file) } else { schema::open_for_reading(file) }?;
    let format = format_of(&db)?;
    Ok((db, format))
}

fn format_of(db: &Connection) -> StoreResult<u32> {
    match schema::version(db)? {
        0 => Err(StoreError::Other("it is not a database of cuatro's".into())),
        format => Ok(format as u32),
    }
}

/// Reads a whole file, and gives a line for each fault in its pages and indexes.
pub fn faults_of(file: &Path) -> StoreResult<Vec<String>> {
    let db = schema::open_for_reading(file)?;
    let faults = soundness::faults(&db, "integrity_check")?;
    if faults.is_empty() {
        format_of(&db)?;
    }
    Ok(faults)
}

/// Writes a whole, consistent copy of a folder's database, which a server may be using.
pub fn copy(folder: &Path, to: &Path) -> StoreResult<()> {
    let to = to
        .to_str()
        .ok_or_else(|| StoreError::Other("the file's name is not valid UTF-8".into()))?;
    schema::open_for_reading(&folder.join(FILE))?.execute("VACUUM INTO ?1", [to])?;
    Ok(())
}

#[async_trait]
impl Backend for Sqlite {
    async fn read(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        self.readers.read(move |db| statements::query(db, &sql)).await
    }

    async fn write(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        self.writer.write(move |db| statements::query(db, &sql)).await
    }

    async fn write_all(&self, all: Vec<Sql>) -> StoreResult<bool> {
        self.writer.write(move |db| statements::try_all(db, &all)).await
    }

    async fn save(&self, step: Save) -> StoreResult<()> {
        self.writer.write(move |db| save(db, &step)).await
    }

    async fn delete(&self, key: Key, mut extra: Vec<Sql>) -> StoreResult<()> {
        extra.push(sql!(format!("DELETE FROM {} WHERE id = $1", key.table.name()), key.id));
        self.writer.write(move |db| statements::execute_all(db, &extra)).await
    }

    async fn check(&self) -> StoreResult<()> {
        self.write(sql!("UPDATE pulse SET beats = beats + 1")).await?;
        self.soundness.undamaged()
    }

    async fn close(&self) {
        // The last connection to close folds the log into the file, which takes the writer's rights.
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn save(db: &Connection, step: &Save) -> rusqlite::Result<()> {
    let sql = match step.key.table {
        Table::Rooms => "UPDATE rooms SET seq = ?2, snapshot = ?3 WHERE id = ?1 AND seq = ?2 - 1",
        Table::Actors => "UPDATE actors SET seq = ?2, snapshot = ?3 WHERE id = ?1 AND seq = ?2 - 1",
    };
    if db.prepare_cached(sql)?.execute((step.key.id, step.seq as i64, &step.snapshot))? == 0 {
        return Err(rusqlite::Error::StatementChangedRows(0));
    }
    statements::execute_all(db, &step.extra)
}

fn closed() -> StoreError {
    StoreError::Closed
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Other(error.to_string())
    }
}

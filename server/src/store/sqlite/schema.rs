//! Opening the database file, and bringing it up to date.

use std::{fs, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, TransactionBehavior, config::DbConfig};

use super::log_of;
use crate::store::{FORMAT, StoreError, StoreResult, folder, migrations::MIGRATIONS};

/// Only another program can hold the write lock, and moves should fail rather than wait for it.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// Moves wait while the log is folded into the file, and a busy room's page is copied once however
/// often it was logged. So fold seldom: at 32 MiB, and not at SQLite's 4.
const LOG_PAGES: u32 = 8192;

/// Above the number of statements that we have, so that none is ever prepared twice.
const CACHED_STATEMENTS: usize = 256;

/// On macOS only `fullfsync` makes the drive empty its cache. Elsewhere it does nothing.
const WRITING: &str = "PRAGMA synchronous = FULL;
                       PRAGMA fullfsync = ON;
                       PRAGMA foreign_keys = ON;
                       PRAGMA secure_delete = FAST;";

pub fn open_for_writing(path: &Path) -> StoreResult<Connection> {
    let mut db = open(path, OpenFlags::default())?;
    // If it cannot be opened, closing must not fold the log into a file that may be damaged.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // Before anything is written: a newer database must stay exactly as it is.
    version(&db)?;
    db.execute_batch("PRAGMA journal_mode = WAL")?;
    db.execute_batch(WRITING)?;
    db.pragma_update(None, "wal_autocheckpoint", LOG_PAGES)?;
    let upgrade = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (had, migration) in MIGRATIONS.iter().enumerate().skip(version(&upgrade)?) {
        upgrade.execute_batch(&migration.for_sqlite())?;
        upgrade.pragma_update(None, "user_version", had as u32 + 1)?;
    }
    upgrade.commit()?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(db)
}

/// For writing, but it makes no file and migrates nothing.
pub fn open_as_it_is(path: &Path) -> StoreResult<Connection> {
    let db = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch(WRITING)?;
    Ok(db)
}

pub fn open_for_reading(path: &Path) -> StoreResult<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    open(path, flags)
}

fn open(path: &Path, flags: OpenFlags) -> StoreResult<Connection> {
    // SQLite deletes the log of a missing or empty file, even on a read, and the log may be the only
    // copy of the latest games. It takes a file of one byte for empty too.
    let size = |file: &Path| fs::metadata(file).map_or(0, |file| file.len());
    let log = log_of(path);
    if size(path) <= 1 && size(&log) > 0 {
        return Err(StoreError::Other(format!(
            "{} is empty or missing, but {} holds data, as after a copy that broke off; copy both \
             again, or run cuatro restore --latest",
            path.display(),
            log.display()
        )));
    }
    if flags.contains(OpenFlags::SQLITE_OPEN_CREATE) {
        // SQLite would let every user read a new file. Its log takes the file's permissions.
        let _ = folder::private_file().create_new(true).open(path);
    }
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(db)
}

pub fn stored_version(db: &Connection) -> StoreResult<usize> {
    Ok(db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

/// The format that the database is in, unless it is too new.
pub fn version(db: &Connection) -> StoreResult<usize> {
    let version = stored_version(db)?;
    if version > FORMAT as usize {
        return Err(StoreError::Other(format!(
            "it was written by a newer cuatro (format {version}; this one reads up to {FORMAT}), so upgrade cuatro"
        )));
    }
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_waits_for_the_drive() {
        let folder = tempfile::tempdir().unwrap();
        let db = open_for_writing(&folder.path().join("cuatro.db")).unwrap();
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).unwrap();
        assert_eq!((pragma("synchronous"), pragma("fullfsync")), (2, 1));
    }
}

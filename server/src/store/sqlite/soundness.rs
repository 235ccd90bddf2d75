//! Whether the database's file is still there, and whole.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode};

use super::schema;
use crate::store::{StoreError, StoreResult};

const BETWEEN_SCANS: Duration = Duration::from_secs(24 * 60 * 60);

/// What a running server knows of its file.
pub struct Soundness {
    /// The database and its log, each with what it was when opened.
    files: [(PathBuf, u64); 2],
    /// The first damage that anything met. Only a restore mends it.
    damage: OnceLock<String>,
}

impl Soundness {
    /// Also reads the whole file in the background, now and daily: damage may lie where no game goes.
    pub fn watch(path: &Path) -> io::Result<Arc<Self>> {
        let noted = |path: PathBuf| identity(&path).map(|identity| (path, identity));
        let files = [noted(path.to_owned())?, noted(log_of(path))?];
        let soundness = Arc::new(Self { files, damage: OnceLock::new() });
        let (watched, path) = (Arc::downgrade(&soundness), path.to_owned());
        thread::Builder::new().name("store-scan".into()).spawn(move || {
            while let Some(soundness) = watched.upgrade() {
                let faults =
                    schema::open_for_reading(&path).and_then(|db| faults(&db, "quick_check"));
                if let Some(fault) = faults.unwrap_or_default().into_iter().next() {
                    soundness.note_damage(fault);
                }
                drop(soundness);
                thread::sleep(BETWEEN_SCANS);
            }
        })?;
        Ok(soundness)
    }

    /// SQLite goes on writing to a file that has been deleted, and nobody would find those moves again.
    pub fn still_in_place(&self) -> StoreResult<()> {
        match self.files.iter().find(|(path, was)| identity(path).ok() != Some(*was)) {
            Some((path, _)) => Err(StoreError::Other(format!(
                "{} has been removed or replaced; put it back, or restart the server",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// Passes an error on, and remembers it if it shows damage.
    pub fn note(&self, error: rusqlite::Error) -> StoreError {
        if is_damage(&error) {
            self.note_damage(error.to_string());
        }
        error.into()
    }

    pub fn undamaged(&self) -> StoreResult<()> {
        self.damage.get().map_or(Ok(()), |damage| Err(StoreError::Other(damage.clone())))
    }

    fn note_damage(&self, fault: String) {
        let damage = damaged(&self.files[0].0, &fault);
        if self.damage.set(damage.clone()).is_ok() {
            tracing::error!("{damage}");
        }
    }
}

/// What the user is told of a damaged database.
pub fn damaged(path: &Path, fault: &str) -> String {
    format!(
        "{} is damaged ({fault}); see cuatro check, and with the server stopped, run cuatro restore --latest",
        path.display()
    )
}

/// Where SQLite keeps a database's latest writes.
pub fn log_of(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<u64> {
    fs::metadata(path).map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Windows lets nobody replace an open file.
#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<u64> {
    fs::metadata(path).map(|_| 0)
}

pub fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// What `quick_check` or `integrity_check` finds, a line each.
pub fn faults(db: &Connection, check: &str) -> StoreResult<Vec<String>> {
    let mut faults = Vec::new();
    let finished = db.pragma_query(None, check, |row| {
        let lines = row.get::<_, String>(0)?;
        let real = lines.lines().filter(|line| *line != "ok" && !line.starts_with("***"));
        faults.extend(real.map(str::to_owned));
        Ok(())
    });
    match finished {
        Err(error) if is_damage(&error) => faults.push(error.to_string()),
        other => other?,
    }
    Ok(faults)
}

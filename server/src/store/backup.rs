//! A copy of the database, taken while the server runs.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use super::{
    folder::{self, FolderError},
    sqlite,
};

/// Why there is no backup.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    /// The folder has no database that this user can read.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// The database itself is at fault.
    #[error("{}", sqlite::damaged(.0, .1))]
    Damaged(PathBuf, String),
    /// A backup never replaces a file.
    #[error("{} exists already; choose another name", .0.display())]
    Exists(PathBuf),
    /// The copy failed.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Copy(PathBuf, String),
    /// The folder of backups takes no file.
    #[error(
        "cannot write backups in {}: {}; let the server's user write there, or choose another folder with --backups",
        .0.display(), .1
    )]
    Unwritable(PathBuf, io::Error),
    /// Two servers would delete each other's backups.
    #[error("another server keeps its backups in {}; choose another folder with --backups", .0.display())]
    Shared(PathBuf),
    /// A backup would leave too little room for the database.
    #[error(
        "{} has {} MiB free, and a backup needs {}; make room, or choose another folder with --backups",
        folder.display(), free >> 20, needed >> 20
    )]
    NoRoom {
        /// The folder of backups.
        folder: PathBuf,
        /// In bytes.
        free: u64,
        /// In bytes.
        needed: u64,
    },
    /// There are backups, and no database.
    #[error(
        "{} is missing or empty; bring it back with cuatro restore --latest, or move {} away to start afresh",
        .0.display(), .1.display()
    )]
    DatabaseLost(PathBuf, PathBuf),
    /// The backup before a migration failed.
    #[error("the database needs an upgrade, and could not be backed up first: {0}")]
    NoUpgrade(Box<Self>),
}

/// Ends the name of a copy until it is whole, so that half a copy never passes for a backup.
pub const PARTIAL: &str = ".partial";

const BETWEEN_FLUSHES: Duration = Duration::from_millis(20);

/// Writes the folder's database, as it stands at one instant, to the new file `to`.
pub fn backup(folder: &Path, to: &Path) -> Result<(), BackupError> {
    folder::database_in(folder)?;
    if to.exists() {
        return Err(BackupError::Exists(to.to_owned()));
    }
    write_checked_copy(folder, to)
}

/// Only SQLite opens the database here, so a server can call this without losing its locks.
pub fn write_checked_copy(folder: &Path, to: &Path) -> Result<(), BackupError> {
    let mut partial = to.as_os_str().to_owned();
    partial.push(format!(".{}{PARTIAL}", std::process::id()));
    let partial = PathBuf::from(partial);
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        let file = folder::private_file().create_new(true).open(&partial)?;
        while_flushing(&file, || sqlite::copy(folder, &partial))??;
        file.sync_all()?;
        drop(file);
        if let Some(fault) = sqlite::faults_of(&partial)?.into_iter().next() {
            return Err(format!("the copy came out damaged ({fault})").into());
        }
        Ok(folder::rename_durably(&partial, to)?)
    };
    copy().map_err(|error| {
        let _ = fs::remove_file(&partial);
        let database = folder.join(sqlite::FILE);
        match sqlite::first_fault(&database) {
            Some(fault) => BackupError::Damaged(database, fault),
            None => BackupError::Copy(to.to_owned(), error.to_string()),
        }
    })
}

/// Flushes `file` often while `write` fills it. One large flush at the end would keep the drive
/// busy, and every move's commit would wait for it.
fn while_flushing<T>(file: &File, write: impl FnOnce() -> T) -> io::Result<T> {
    let (writing, ended) = mpsc::channel::<()>();
    thread::scope(move |scope| {
        let flusher = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(BETWEEN_FLUSHES) == Err(RecvTimeoutError::Timeout) {
                file.sync_data()?;
            }
            Ok(())
        })?;
        let written = write();
        drop(writing);
        flusher.join().expect("flushing does not panic").map(|()| written)
    })
}

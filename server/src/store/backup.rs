//! A copy of the database, taken while the server runs.

use std::{
    fs,
    path::{Path, PathBuf},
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
    #[error("{} is damaged ({}); see cuatro check", .0.display(), .1)]
    Damaged(PathBuf, String),
    /// A backup never replaces a file.
    #[error("{} exists already; choose another name", .0.display())]
    Exists(PathBuf),
    /// The copy failed.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Copy(PathBuf, String),
}

/// Writes the folder's database, as it stands at one instant, to the new file `to`.
pub fn backup(folder: &Path, to: &Path) -> Result<(), BackupError> {
    let database = folder::database_in(folder)?;
    if to.exists() {
        return Err(BackupError::Exists(to.to_owned()));
    }
    // Under another name until it is whole, so that half a copy never passes for a backup.
    let partial = to.with_added_extension(format!("{}.partial", std::process::id()));
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        let file = folder::private_file().create_new(true).open(&partial)?;
        sqlite::copy(folder, &partial)?;
        file.sync_all()?;
        Ok(fs::rename(&partial, to)?)
    };
    copy().map_err(|error| {
        let _ = fs::remove_file(&partial);
        match sqlite::faults_of(&database).unwrap_or_default().into_iter().next() {
            Some(fault) => BackupError::Damaged(database, fault),
            None => BackupError::Copy(to.to_owned(), error.to_string()),
        }
    })
}

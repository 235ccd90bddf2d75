//! A copy of the database, taken while the server runs.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::sqlite;

/// Why there is no backup.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    /// The folder is not a data folder.
    #[error("there is no database in {}; name the server's folder with --data", .0.display())]
    NoDatabase(PathBuf),
    /// A backup never replaces a file.
    #[error("{} exists already; choose another name", .0.display())]
    Exists(PathBuf),
    /// The copy failed.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Copy(PathBuf, String),
}

/// Writes the folder's database, as it stands at one instant, to the new file `to`.
pub fn backup(folder: &Path, to: &Path) -> Result<(), BackupError> {
    if !folder.join(sqlite::FILE).is_file() {
        return Err(BackupError::NoDatabase(folder.to_owned()));
    }
    if to.exists() {
        return Err(BackupError::Exists(to.to_owned()));
    }
    // Under another name until it is whole, so that half a copy never passes for a backup.
    let partial = to.with_added_extension(format!("{}.partial", std::process::id()));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut copy = || -> Result<(), Box<dyn std::error::Error>> {
        let file = options.write(true).create_new(true).open(&partial)?;
        sqlite::copy(folder, &partial)?;
        file.sync_all()?;
        Ok(fs::rename(&partial, to)?)
    };
    copy().map_err(|error| {
        let _ = fs::remove_file(&partial);
        BackupError::Copy(to.to_owned(), error.to_string())
    })
}

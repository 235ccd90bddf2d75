//! Putting a backup in a data folder.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{
    StoreError, backup_folder,
    folder::{self, FolderError, FolderLock},
    sqlite::{self, log_of},
};
use crate::base::time;

/// Why nothing was restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A server holds the folder, or it cannot be used.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// The folder holds a database, or the log of one.
    #[error("{} is in the way; --replace moves it aside", .0.display())]
    InTheWay(PathBuf),
    /// The file was copied from a server, and not made by `backup`.
    #[error(
        "{} may hold that database's latest moves, or another's; restore a file made by cuatro backup",
        .0.display()
    )]
    HasLog(PathBuf),
    /// The file is damaged, or no database of ours.
    #[error("{} cannot be restored: {}", .0.display(), .1)]
    Unsound(PathBuf, String),
    /// The folder of backups has none that can be restored.
    #[error("there is no sound backup in {}; name their folder with --backups, or a file to restore", .0.display())]
    NoBackup(PathBuf),
    /// The system refused.
    #[error("cannot restore into {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// Makes `backup` the folder's database, owned by whoever owns the folder. With `replace`, what was
/// there moves to a new folder inside, which is returned.
pub async fn restore(
    backup: &Path,
    folder: &Path,
    replace: bool,
) -> Result<Option<PathBuf>, RestoreError> {
    check(backup)?;
    put_in_folder(backup, folder, || replace).await
}

/// Restores the newest sound backup of those that a server took by itself, and tells `skipped` of
/// each newer one. A damaged database is moved aside without `replace`. Gives the backup, and then
/// what [`restore`] gives.
pub async fn restore_latest(
    backups: Option<&Path>,
    folder: &Path,
    replace: bool,
    mut skipped: impl FnMut(RestoreError),
) -> Result<(PathBuf, Option<PathBuf>), RestoreError> {
    let backups = backups.map_or_else(|| backup_folder::last_used(folder), Path::to_owned);
    let all = backup_folder::list(&backups)
        .map_err(|source| FolderError::Unreadable { path: backups.clone(), source })?;
    let mut files = all.into_iter().map(|backup| backup.path);
    let newest = files.find(|file| check(file).map_err(&mut skipped).is_ok());
    let newest = newest.ok_or(RestoreError::NoBackup(backups))?;
    let is_lost = || {
        let database = folder.join(sqlite::FILE);
        backup_folder::is_missing(&database) || sqlite::first_fault(&database).is_some()
    };
    let aside = put_in_folder(&newest, folder, || replace || is_lost()).await?;
    Ok((newest, aside))
}

fn check(backup: &Path) -> Result<(), RestoreError> {
    let unsound = |error: StoreError| RestoreError::Unsound(backup.to_owned(), error.to_string());
    folder::readable(backup)?;
    if fs::metadata(log_of(backup)).is_ok_and(|log| log.len() > 0) {
        return Err(RestoreError::HasLog(log_of(backup)));
    }
    if let Some(fault) = sqlite::faults_of(backup).map_err(unsound)?.into_iter().next() {
        return Err(unsound(StoreError::Other(format!("it is damaged ({fault})"))));
    }
    Ok(())
}

async fn put_in_folder(
    backup: &Path,
    folder: &Path,
    may_replace: impl FnOnce() -> bool,
) -> Result<Option<PathBuf>, RestoreError> {
    let unwritten = |error| RestoreError::Write(folder.to_owned(), error);
    let _alone = FolderLock::take(folder).await?;
    let database = folder.join(sqlite::FILE);
    // Asked before the files are listed, since looking into the database can create its log.
    let replace = may_replace();
    // SQLite would play a log that was left behind into the restored file, and ruin it.
    let old: Vec<_> =
        [log_of(&database), database.clone()].into_iter().filter(|file| file.exists()).collect();
    if let Some(file) = old.last().filter(|_| !replace) {
        return Err(RestoreError::InTheWay(file.clone()));
    }
    let partial = database.with_added_extension("partial");
    let aside = (!old.is_empty()).then(|| folder.join(format!("replaced-{}", time::wall())));
    let put_in_place = || {
        let mut copy = folder::private_file().create(true).truncate(true).open(&partial)?;
        io::copy(&mut File::open(backup)?, &mut copy)?;
        folder::give_to_owner_of(folder, &partial)?;
        copy.sync_all()?;
        if let Some(aside) = &aside {
            folder::create_private(aside)?;
            folder::give_to_owner_of(folder, aside)?;
            for file in &old {
                fs::rename(file, aside.join(file.file_name().unwrap_or_default()))?;
            }
        }
        folder::rename_durably(&partial, &database)
    };
    put_in_place().inspect_err(|_| drop(fs::remove_file(&partial))).map_err(unwritten)?;
    Ok(aside)
}

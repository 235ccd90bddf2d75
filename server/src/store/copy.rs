//! From one server's data folder to a cluster's database.

use std::path::Path;

use super::{
    StoreError,
    backup::BackupError,
    backup_folder::{self, BackupFolder},
    folder::{self, FolderError, FolderLock},
    postgres::{self, copy::Progress},
    sqlite,
};

/// Why nothing was copied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CopyError {
    /// A server holds the folder, or it cannot be used.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// The folder's database needs an upgrade, and has no backup.
    #[error(transparent)]
    Backup(#[from] BackupError),
    /// One of the two databases refused.
    #[error("nothing was copied: {0}")]
    Database(String),
}

impl From<StoreError> for CopyError {
    fn from(error: StoreError) -> Self {
        Self::Database(error.to_string())
    }
}

/// Copies the folder into the empty database at `url`, verifies it, and gives the number of rows.
pub async fn copy(
    folder: &Path,
    url: &str,
    report: impl FnMut(Progress),
) -> Result<u64, CopyError> {
    folder::database_in(folder)?;
    // Whatever a running server took from here on would be left behind.
    let _alone = FolderLock::take(folder).await?;
    BackupFolder::open(folder, backup_folder::last_chosen(folder).as_deref())?
        .back_up_if_outdated()?;
    Ok(postgres::copy::copy(&sqlite::open_alone(folder)?, url, report).await?)
}

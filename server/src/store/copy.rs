//! From one server's data folder to a cluster's database.

use std::path::{Path, PathBuf};

use super::{
    StoreError,
    folder::{FolderError, FolderLock},
    postgres::{self, copy::Progress},
    sqlite,
};

/// Why nothing was copied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CopyError {
    /// The folder is not a data folder.
    #[error("there is no database in {}; name the server's folder with --data", .0.display())]
    NoDatabase(PathBuf),
    /// A server holds the folder, or it cannot be used.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// One of the two databases refused.
    #[error("nothing was copied: {0}")]
    Database(String),
}

impl From<StoreError> for CopyError {
    fn from(error: StoreError) -> Self {
        Self::Database(error.0)
    }
}

/// Copies the folder into the empty database at `url`, verifies it, and gives the number of rows.
pub async fn copy(
    folder: &Path,
    url: &str,
    report: impl FnMut(Progress),
) -> Result<u64, CopyError> {
    if !folder.join(sqlite::FILE).is_file() {
        return Err(CopyError::NoDatabase(folder.to_owned()));
    }
    // Whatever a running server took from here on would be left behind.
    let _alone = FolderLock::take(folder).await?;
    Ok(postgres::copy::copy(&sqlite::open_alone(folder)?, url, report).await?)
}

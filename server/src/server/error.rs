//! Why a server does not start.

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
};

use crate::{
    base::memory::TooLittleMemory,
    net::listen::ListenError,
    store::{StoreError, backup::BackupError, folder::FolderError, sqlite},
};

/// With fewer bytes free than this, a full disk is taken for the cause of any failure of the store.
const FULL_BELOW: u64 = 1 << 20;

/// Why the server did not start, in one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The data folder is another server's, or cannot be used.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// The address is taken, or not this machine's.
    #[error(transparent)]
    Listen(#[from] ListenError),
    /// A node has no address to give the others.
    #[error(
        "other nodes cannot reach this one at {0}; name its address with --advertise or --listen"
    )]
    Advertise(SocketAddr),
    /// The database cannot be opened.
    #[error("cannot open the database: {0}")]
    Database(String),
    /// The process may not have the memory that a server needs.
    #[error(transparent)]
    Memory(#[from] TooLittleMemory),
    /// The database is of a later release.
    #[error("cannot open the database: {0}")]
    Newer(String),
    /// The database's file is damaged.
    #[error("cannot open the database: {0}")]
    Damaged(String),
    /// The data folder's disk has no room for the database.
    #[error("the disk of {} is full; make room, or choose another folder with --data", .0.display())]
    DiskFull(PathBuf),
    /// The backups cannot be written, or are all that is left.
    #[error(transparent)]
    Backup(#[from] BackupError),
    /// HTTPS cannot be served as it was asked for.
    #[error("{0}")]
    Https(String),
    /// The system gave no more threads.
    #[error("cannot start a thread: {0}")]
    Threads(io::Error),
}

impl From<StoreError> for StartError {
    fn from(error: StoreError) -> Self {
        Self::Database(error.to_string())
    }
}

impl StartError {
    /// Looks into the folder's database for the cause of a store's error.
    pub(super) fn diagnosed(self, data: &Path) -> Self {
        self.diagnosed_with(data, fs4::available_space(data).unwrap_or(u64::MAX))
    }

    fn diagnosed_with(self, data: &Path, free_bytes: u64) -> Self {
        let file = data.join(sqlite::FILE);
        match self {
            Self::Database(why) if sqlite::is_newer(&file) => Self::Newer(why),
            Self::Database(_) if free_bytes < FULL_BELOW => Self::DiskFull(data.to_owned()),
            Self::Database(_) if let Some(fault) = sqlite::first_fault(&file) => {
                Self::Damaged(sqlite::damaged(&file, &fault))
            }
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_with_its_remedy() {
        let data = tempfile::tempdir().unwrap();
        drop(sqlite::open_alone(data.path()).unwrap());
        let line = |free| {
            StartError::Database("disk I/O error".into())
                .diagnosed_with(data.path(), free)
                .to_string()
        };
        assert!(line(0).contains("is full; make room"), "{}", line(0));
        assert_eq!(line(FULL_BELOW), "cannot open the database: disk I/O error");
    }
}

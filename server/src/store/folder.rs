//! The data folder, which one server holds at a time.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};

/// Why a data folder cannot be taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// Another server holds it.
    #[error(
        "the data folder is in use by {}; stop that one, or choose another folder with --data",
        describe(holder)
    )]
    Locked {
        /// That server, if it has got as far as listening.
        holder: Option<Holder>,
    },
    /// It cannot be made or written to.
    #[error("cannot use the data folder {}: {source}; choose another with --data", path.display())]
    Unusable {
        /// The folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

fn describe(holder: &Option<Holder>) -> String {
    match holder {
        Some(Holder { url, pid }) => format!("the cuatro at {url} (process {pid})"),
        None => "another cuatro".to_owned(),
    }
}

const LOCK: &str = "cuatro.lock";
/// Apart from the lock, because Windows lets nobody read a locked file.
const HOLDER: &str = "holder.json";

/// [`holder`] takes the lock for an instant to see whether it is free, so one refusal proves nothing.
const TRIES: u32 = 10;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// The server that holds a data folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holder {
    /// Where this machine reaches it.
    pub url: String,
    /// Its process.
    pub pid: u32,
}

/// Who holds the folder now, if anyone does and has said where it listens.
pub fn holder(folder: impl AsRef<Path>) -> Option<Holder> {
    let folder = folder.as_ref();
    let held = matches!(
        File::open(folder.join(LOCK)).ok()?.try_lock_shared(),
        Err(TryLockError::WouldBlock)
    );
    held.then(|| serde_json::from_slice(&fs::read(folder.join(HOLDER)).ok()?).ok())?
}

/// The system lets go of the lock when the process ends, however it ends.
pub struct FolderLock {
    folder: PathBuf,
    _lock: File,
}

impl FolderLock {
    pub async fn take(folder: &Path) -> Result<Self, FolderError> {
        let unusable = |source| FolderError::Unusable { path: folder.to_owned(), source };
        let lock = create(folder).map_err(unusable)?;
        for _ in 0..TRIES {
            match lock.try_lock() {
                Ok(()) => {
                    let _ = fs::remove_file(folder.join(HOLDER));
                    return Ok(Self { folder: folder.to_owned(), _lock: lock });
                }
                Err(TryLockError::WouldBlock) => tokio::time::sleep(BETWEEN_TRIES).await,
                Err(TryLockError::Error(error)) => return Err(unusable(error)),
            }
        }
        Err(FolderError::Locked { holder: holder(folder) })
    }

    pub fn announce(&self, url: String) -> Result<(), FolderError> {
        let holder = serde_json::json!(Holder { url, pid: std::process::id() });
        fs::write(self.folder.join(HOLDER), holder.to_string())
            .map_err(|source| FolderError::Unusable { path: self.folder.clone(), source })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.folder.join(HOLDER));
    }
}

fn create(folder: &Path) -> io::Result<File> {
    let mut builder = DirBuilder::new();
    // Room codes are in there, and they let anyone watch.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    File::options().create(true).truncate(false).write(true).open(folder.join(LOCK))
}

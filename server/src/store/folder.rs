//! The data folder, which one server holds at a time.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::sqlite;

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
    /// It holds no database.
    #[error("there is no database in {}; name the server's folder with --data", .0.display())]
    NoDatabase(PathBuf),
    /// A file cannot be read.
    #[error("cannot read {}: {source}{}", path.display(), advice(source))]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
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

fn advice(error: &io::Error) -> &'static str {
    let denied = error.kind() == io::ErrorKind::PermissionDenied;
    if denied { "; run this with sudo, or as the server's user" } else { "" }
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

/// Makes a folder that only its owner can enter: what we keep holds codes and keys.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Renames a file, and waits until the drive has its new name.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    // Windows and some network drives cannot flush a folder.
    let _ = File::open(to.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

fn create(folder: &Path) -> io::Result<File> {
    create_private(folder)?;
    let lock = File::options().create(true).truncate(false).write(true).open(folder.join(LOCK))?;
    give_to_owner_of(folder, &folder.join(LOCK))?;
    Ok(lock)
}

/// The folder's database, if there is one and this user may read it.
pub fn database_in(folder: &Path) -> Result<PathBuf, FolderError> {
    let file = folder.join(sqlite::FILE);
    match readable(&file) {
        Ok(_) => Ok(file),
        Err(FolderError::Unreadable { source, .. }) if source.kind() == io::ErrorKind::NotFound => {
            Err(FolderError::NoDatabase(folder.to_owned()))
        }
        Err(error) => Err(error),
    }
}

/// Call it before SQLite opens the file: closing any descriptor drops the process's locks on it.
pub fn readable(file: &Path) -> Result<&Path, FolderError> {
    let read = File::open(file).and_then(|mut opened| io::Read::read(&mut opened, &mut [0]));
    read.map(|_| file).map_err(|source| FolderError::Unreadable { path: file.to_owned(), source })
}

/// For writing a file that only its owner can read.
pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// What root leaves in the server's folder must be the server's to open.
#[cfg(unix)]
pub fn give_to_owner_of(folder: &Path, file: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown};
    let owner = fs::metadata(folder)?;
    if owner.uid() != 0 && fs::symlink_metadata(file)?.uid() == 0 {
        // Only root may, and nobody else needs to.
        let _ = lchown(file, Some(owner.uid()), Some(owner.gid()));
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn give_to_owner_of(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

//! The folder of the backups that a server takes by itself. Files that it did not name are left alone.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use ::time::{
    UtcDateTime, format_description::StaticFormatDescription, macros::format_description,
};

use super::{
    FORMAT,
    backup::{self, BackupError},
    folder,
    retention::{self, Occasion, Taken},
    sqlite,
};
use crate::base::time::millis;

const DEFAULT: &str = "backups";
/// In the data folder: the path that `--backups` last gave, so that `restore --latest` finds it.
const POINTER: &str = "backups.path";
const LOCK: &str = "backups.lock";

/// As in `cuatro-0012-2027-01-31-0930Z.db`.
const PREFIX: &str = "cuatro-";
const DATE: StaticFormatDescription = format_description!("[year]-[month]-[day]-[hour][minute]Z");

/// Left free after a backup, besides room for the database to double. Its log alone takes 32 MiB.
const RESERVE: u64 = 64 << 20;

/// A backup that the server took.
#[derive(Clone)]
pub struct Backup {
    pub path: PathBuf,
    pub taken: Taken,
    /// The order comes from this count, because the clock may have jumped.
    pub number: u64,
}

impl Backup {
    fn read(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.strip_suffix(".db")?;
        let (number, date) = name.split_once('-')?;
        let (date, occasion) = [Occasion::BeforeUpgrade, Occasion::AtStop, Occasion::Due]
            .into_iter()
            .find_map(|occasion| Some((date.strip_suffix(suffix(occasion))?, occasion)))?;
        let named = UtcDateTime::parse(date, DATE).ok()?;
        // A copied file has a later time than its backup, so the earlier of the two dates counts.
        let at = SystemTime::from(named).min(fs::metadata(&path).ok()?.modified().ok()?);
        let at_ms = at.duration_since(SystemTime::UNIX_EPOCH).map_or(0, millis);
        Some(Self { number: number.parse().ok()?, taken: Taken { at_ms, occasion }, path })
    }
}

/// The backups in a folder, from the newest.
pub fn list(folder: &Path) -> io::Result<Vec<Backup>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut all: Vec<_> = entries.filter_map(|entry| Backup::read(entry.ok()?.path())).collect();
    all.sort_by_key(|backup| Reverse(backup.number));
    Ok(all)
}

/// The `--backups` of the last server on this data folder, if it had one.
pub fn last_chosen(data: &Path) -> Option<PathBuf> {
    fs::read_to_string(data.join(POINTER)).ok().map(PathBuf::from)
}

/// Where the last server on this data folder put its backups.
pub fn last_used(data: &Path) -> PathBuf {
    last_chosen(data).unwrap_or_else(|| data.join(DEFAULT))
}

/// Open it only while holding the data folder's lock.
pub struct BackupFolder {
    pub path: PathBuf,
    data: PathBuf,
    _lock: Option<File>,
}

impl BackupFolder {
    /// A `chosen` folder is tried at once. The default one is not, so that a full disk stops no start.
    pub fn open(data: &Path, chosen: Option<&Path>) -> Result<Self, BackupError> {
        let Some(chosen) = chosen else {
            let _ = fs::remove_file(data.join(POINTER));
            return Ok(Self { path: data.join(DEFAULT), data: data.to_owned(), _lock: None });
        };
        let unwritable = |error| BackupError::Unwritable(chosen.to_owned(), error);
        let path = std::path::absolute(chosen).map_err(unwritable)?;
        folder::create_private(&path).map_err(unwritable)?;
        // Made anew, since an old lock file can be opened in a folder that takes no new file.
        let probe = path.join(format!("{PREFIX}probe{}", backup::PARTIAL));
        File::create(&probe).and_then(|_| fs::remove_file(&probe)).map_err(unwritable)?;
        let lock = File::create(path.join(LOCK)).map_err(unwritable)?;
        // Other errors come from network drives that have no locks.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(BackupError::Shared(path));
        }
        if last_chosen(data).as_ref() != Some(&path) {
            fs::write(data.join(POINTER), path.as_os_str().as_encoded_bytes())
                .map_err(|error| BackupError::Copy(data.join(POINTER), error.to_string()))?;
        }
        Ok(Self { path, data: data.to_owned(), _lock: Some(lock) })
    }

    pub fn newest(&self) -> Option<Backup> {
        list(&self.path).ok()?.into_iter().next()
    }

    /// In bytes, with its log.
    pub fn database_size(&self) -> u64 {
        let database = self.data.join(sqlite::FILE);
        size(&database) + size(&sqlite::log_of(&database))
    }

    /// Call it before the database is opened for writing, which may create it or migrate it.
    pub fn protect_before_opening(&self) -> Result<(), BackupError> {
        let database = self.data.join(sqlite::FILE);
        // Backups of a new, empty database would push out the only copies of the lost one.
        // If its log is left, opening it fails with better advice.
        let has_log = size(&sqlite::log_of(&database)) > 0;
        if is_missing(&database) && !has_log && self.newest().is_some() {
            return Err(BackupError::DatabaseLost(database, self.path.clone()));
        }
        self.back_up_if_outdated()
    }

    /// Takes a backup if opening the database would migrate it.
    pub fn back_up_if_outdated(&self) -> Result<(), BackupError> {
        let database = self.data.join(sqlite::FILE);
        // A file that cannot be read is not migrated either, and opening it says why.
        if sqlite::open_beside(&database, false).is_ok_and(|(_, format)| format < FORMAT) {
            let backup = self
                .take(Occasion::BeforeUpgrade)
                .map_err(|error| BackupError::NoUpgrade(error.into()))?;
            tracing::info!(file = %backup.display(), "backed the database up before upgrading it");
        }
        Ok(())
    }

    /// Takes a backup and checks it, and only then deletes those that are no longer kept.
    pub fn take(&self, occasion: Occasion) -> Result<PathBuf, BackupError> {
        let unwritable = |error| BackupError::Unwritable(self.path.clone(), error);
        let database = self.data.join(sqlite::FILE);
        fs::metadata(&database).map_err(|_| folder::FolderError::NoDatabase(self.data.clone()))?;
        folder::create_private(&self.path).map_err(unwritable)?;
        // A chosen folder may be one that others use, such as /var/backups.
        if self.path == self.data.join(DEFAULT) {
            folder::give_to_owner_of(&self.data, &self.path).map_err(unwritable)?;
        }
        self.delete_unfinished().map_err(unwritable)?;

        let needed = 2 * self.database_size() + RESERVE;
        let free = fs4::available_space(&self.path).map_err(unwritable)?;
        if free < needed {
            return Err(BackupError::NoRoom { folder: self.path.clone(), free, needed });
        }
        let number = self.newest().map_or(1, |newest| newest.number.saturating_add(1));
        let file = self.path.join(name(number, occasion));
        backup::write_checked_copy(&self.data, &file)?;
        folder::give_to_owner_of(&self.data, &file).map_err(unwritable)?;
        self.delete_old().map_err(unwritable)?;
        Ok(file)
    }

    /// What a server that was killed during a backup left behind.
    fn delete_unfinished(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && name.contains(backup::PARTIAL) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    fn delete_old(&self) -> io::Result<()> {
        let all = list(&self.path)?;
        let kept = retention::kept(&all.iter().map(|backup| backup.taken).collect::<Vec<_>>());
        let mut old = all.iter().zip(kept).filter(|(_, kept)| !kept);
        old.try_for_each(|(backup, _)| fs::remove_file(&backup.path))
    }
}

fn name(number: u64, occasion: Occasion) -> String {
    let date = UtcDateTime::now().format(DATE).expect("a date has every part of the format");
    format!("{PREFIX}{number:04}-{date}{}.db", suffix(occasion))
}

fn suffix(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::Due => "",
        Occasion::BeforeUpgrade => "-before-upgrade",
        Occasion::AtStop => "-at-stop",
    }
}

/// SQLite starts a new database in an empty file, and takes a file of one byte for empty too.
pub fn is_missing(database: &Path) -> bool {
    size(database) <= 1
}

fn size(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |file| file.len())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_backup_that_would_crowd_the_disk_is_not_begun_and_the_older_one_stays() {
        let data = tempfile::tempdir().unwrap();
        drop(sqlite::open_alone(data.path()).unwrap());
        let folder = BackupFolder::open(data.path(), None).unwrap();
        let older = folder.take(Occasion::Due).unwrap();
        let files = || fs::read_dir(&folder.path).unwrap().map(|file| file.unwrap().path());

        // A hole takes no room. A copy of this size would fit, but would leave too little.
        let database = File::options().write(true).open(data.path().join(sqlite::FILE)).unwrap();
        let real_size = database.metadata().unwrap().len();
        database.set_len(fs4::available_space(data.path()).unwrap() / 10 * 9).unwrap();
        let refusal = folder.take(Occasion::Due).unwrap_err();
        assert!(matches!(refusal, BackupError::NoRoom { .. }), "{refusal}");
        assert!(files().eq([older.clone()]));

        database.set_len(real_size).unwrap();
        assert_ne!(folder.take(Occasion::Due).unwrap(), older);
    }
}

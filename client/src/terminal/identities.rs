//! The file that keeps the user's tokens, for each server.

use std::{
    collections::BTreeMap,
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// How many tokens are kept for each server. An address may lead to another data folder for a
/// while, so a token that the server stops knowing is kept and tried again.
const TOKENS_KEPT: usize = 8;

#[derive(Clone)]
pub struct Identities {
    pub path: PathBuf,
}

#[derive(Debug)]
pub enum FileError {
    Damaged { line: usize },
    Io(io::Error),
}

/// The file's contents. Unknown fields come from a later release, and are written back unchanged.
#[derive(Default, Deserialize, Serialize)]
struct Contents {
    servers: BTreeMap<String, Entry>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Default, Deserialize, Serialize)]
struct Entry {
    /// The server's tokens, the one in use first.
    tokens: Vec<String>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Identities {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("identities.json") }
    }

    /// A server's tokens, the one in use first.
    pub fn tokens(&self, server: &str) -> Result<Vec<String>, FileError> {
        Ok(self.read()?.servers.remove(server).unwrap_or_default().tokens)
    }

    /// Puts `token` in use, unless another process has changed the tokens since they were `seen`.
    /// Returns whether it did.
    pub fn adopt(&self, server: &str, token: &str, seen: &[String]) -> Result<bool, FileError> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(self.path.parent().unwrap_or(Path::new(".")))?;
        let lock = private_file(&self.path.with_extension("lock"))?;
        lock.lock()?;

        let mut contents = self.read()?;
        let tokens = &mut contents.servers.entry(server.into()).or_default().tokens;
        if tokens != seen {
            return Ok(false);
        }
        tokens.retain(|old| old != token);
        tokens.insert(0, token.into());
        tokens.truncate(TOKENS_KEPT);

        // Renamed into place, so that a crash leaves the old file or the new.
        let draft_path = self.path.with_extension("new");
        let mut draft = private_file(&draft_path)?;
        writeln!(draft, "{}", serde_json::to_string_pretty(&contents).map_err(io::Error::from)?)?;
        draft.sync_all()?;
        fs::rename(draft_path, &self.path)?;
        Ok(true)
    }

    fn read(&self) -> Result<Contents, FileError> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::default()),
            bytes => bytes?,
        };
        // Editors on Windows add a byte-order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(bytes).map_err(|error| FileError::Damaged { line: error.line() })
    }
}

fn private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_format_opens_and_unknown_fields_survive_a_write() {
        let folder = tempfile::tempdir().unwrap();
        let file = Identities::in_folder(folder.path());
        let stored = r#"{"servers": {"http://a": {"tokens": ["old"], "x": 1}}, "theme": "dark"}"#;
        fs::write(&file.path, format!("\u{feff}{stored}")).unwrap();

        assert!(file.adopt("http://a", "new", &["old".into()]).unwrap());
        let written: Value = serde_json::from_slice(&fs::read(&file.path).unwrap()).unwrap();
        let entry = serde_json::json!({"tokens": ["new", "old"], "x": 1});
        assert_eq!(written, serde_json::json!({"servers": {"http://a": entry}, "theme": "dark"}));
    }

    #[test]
    fn of_two_first_runs_at_once_one_wins() {
        let folder = tempfile::tempdir().unwrap();
        let file = Identities::in_folder(&folder.path().join("not/yet"));
        assert!(file.adopt("http://a", "first", &[]).unwrap());
        assert!(!file.adopt("http://a", "second", &[]).unwrap());
        assert_eq!(file.tokens("http://a").unwrap(), ["first"]);
        assert!(file.tokens("http://b").unwrap().is_empty());
    }
}

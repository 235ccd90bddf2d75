//! Finding and running the system's servers, on loopback and never as root.

use std::{
    env, fs,
    net::{Ipv4Addr, TcpListener},
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use rand::Rng;
use tempfile::TempDir;

use crate::fault::TIMEOUT;

/// The user and the group `nobody`.
const NOBODY: u32 = 65534;

/// Looks on the PATH, and then where Debian puts what is not meant for users.
pub(super) fn find(program: &str, package: &str) -> Result<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let newest = versions.map(|version| version.path().join("bin")).max();
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(newest).chain(["/usr/sbin".into()]);
    (folders.map(|folder| folder.join(program)).find(|file| file.is_file()))
        .with_context(|| format!("{program} is missing. On Debian: apt-get install {package}"))
}

/// A temporary folder, and the user whom it belongs to.
pub(super) struct Home {
    folder: TempDir,
    we_are_root: bool,
}

impl Home {
    pub(super) fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("cuatro-cluster-").tempdir()?;
        let we_are_root = folder.path().metadata()?.uid() == 0;
        if we_are_root {
            chown(folder.path(), Some(NOBODY), Some(NOBODY))?;
        }
        Ok(Self { folder, we_are_root })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file that only the folder's user can read.
    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let file = self.path().join(name);
        fs::write(&file, contents)?;
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        Ok(if self.we_are_root { chown(file, Some(NOBODY), Some(NOBODY)) } else { Ok(()) }?)
    }

    /// To be run in the folder, as its user, with none of the developer's settings.
    pub(super) fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env_clear().env("LC_ALL", "C").stdin(Stdio::null());
        if self.we_are_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// Starts a server, and waits until its log says `ready`.
    pub(super) fn serve(&self, command: &mut Command, ready: &str) -> Result<Child> {
        let log = self.path().join("log");
        let mut child = command.stdout(Stdio::null()).stderr(fs::File::create(&log)?).spawn()?;
        let started = Instant::now();
        while !fs::read_to_string(&log)?.contains(ready) {
            if child.try_wait()?.is_some() || started.elapsed() > TIMEOUT {
                let _ = child.kill().and_then(|()| child.wait());
                bail!("{command:?} did not start: {}", fs::read_to_string(&log)?);
            }
            sleep(Duration::from_millis(10));
        }
        Ok(child)
    }
}

/// Runs a command to its end, and gives its output.
pub(super) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// Sends a signal, such as `STOP`, to a process of our own.
pub fn signal(process: u32, name: &str) -> Result<()> {
    output(Command::new("sh").args(["-c", &format!("kill -{name} {process}")])).map(drop)
}

/// Starts a server on a free port that stays its own through restarts: one below those that the
/// system lends to connections and to listeners on port 0.
pub(super) fn on_free_port<T>(mut start: impl FnMut(u16) -> Result<T>) -> Result<(u16, T)> {
    const TRIES: usize = 3;
    let ports = std::iter::repeat_with(|| rand::rng().random_range(10_000..32_000));
    let free = ports.filter(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok());
    let mut tries = free.take(TRIES).map(|port| Ok((port, start(port)?)));
    let first = tries.next().context("no port")?;
    first.or_else(|error| tries.find(Result::is_ok).unwrap_or(Err(error)))
}

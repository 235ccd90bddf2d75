//! Runs the real binary on loopback, on a port and a data folder of its own.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    time::Duration,
};

use tempfile::TempDir;

/// How long a test waits for an event before it fails. Long, for a machine under heavy load.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// The binary, with nothing of the developer's own settings.
pub fn cuatro() -> Command {
    launched_by(&[])
}

/// The same, as the last argument of another command, such as one that sets a limit.
pub fn launched_by(launcher: &[&str]) -> Command {
    let mut words = launcher.iter().copied().chain([env!("CARGO_BIN_EXE_cuatro")]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CUATRO_") {
            command.env_remove(name);
        }
    }
    command
}

pub struct Server {
    child: Child,
    pub address: SocketAddr,
    pub metrics: Option<SocketAddr>,
    pub redirect: Option<SocketAddr>,
    flags: Vec<String>,
    folder: TempDir,
}

impl Server {
    /// With the rate limits off.
    pub fn start() -> Self {
        Self::with(&["--no-rate-limits"])
    }

    pub fn with(flags: &[&str]) -> Self {
        Self::prepared(flags, &[], |_| {})
    }

    /// `prepare` is given the data folder before the first start, which goes through `launcher`.
    pub fn prepared(flags: &[&str], launcher: &[&str], prepare: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        prepare(&folder.path().join("data"));
        let (child, address, metrics, redirect) =
            launch(launched_by(launcher), folder.path(), "127.0.0.1:0", &flags)
                .unwrap_or_else(|log| panic!("the server did not start: {log}"));
        Self { child, address, metrics, redirect, flags, folder }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// What it has written to standard error since it last started.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// SIGTERM, and how it then exited.
    pub fn terminate(&mut self) -> ExitStatus {
        let kill = format!("kill -TERM {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let asked = std::time::Instant::now();
        loop {
            match self.child.try_wait().unwrap() {
                Some(status) => return status,
                None if asked.elapsed() > TIMEOUT => panic!("the server did not stop"),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    /// Kills it if it runs, and starts it again on the same port and folder.
    pub fn restart(&mut self) {
        self.kill();
        let started = std::time::Instant::now();
        (self.child, _, self.metrics, self.redirect) = loop {
            match launch(cuatro(), self.folder.path(), &self.address.to_string(), &self.flags) {
                Ok(launched) => break launched,
                // Another test's connection may have been lent the port for a moment.
                Err(log) if log.contains("cannot listen") && started.elapsed() < TIMEOUT => {}
                Err(log) => panic!("the server did not start again: {log}"),
            }
        };
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}

type Launched = (Child, SocketAddr, Option<SocketAddr>, Option<SocketAddr>);

fn launch(
    mut command: Command,
    folder: &Path,
    listen: &str,
    flags: &[String],
) -> Result<Launched, String> {
    let log = folder.join("log");
    command.args(["serve", "--listen", listen, "--data"]).arg(folder.join("data")).args(flags);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(&log).unwrap());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut address_after = |words: &str| {
        let line = lines.next()?.unwrap();
        line.strip_prefix(words).expect(&line).trim_end_matches("/metrics").parse().ok()
    };
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    let scheme = if has("--domain") || has("--tls-cert") { "https" } else { "http" };
    let Some(address) = address_after(&format!("listening on {scheme}://")) else {
        child.wait().unwrap();
        return Err(std::fs::read_to_string(log).unwrap());
    };
    let metrics = has("--metrics-listen").then(|| address_after("metrics on http://")).flatten();
    let redirect = has("--http-listen").then(|| address_after("redirecting http://")).flatten();
    Ok((child, address, metrics, redirect))
}

//! A server as a child process, and what Linux says that it uses.

use std::{
    ffi::OsString,
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};

/// `/proc` counts time in hundredths of a second, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

/// A server's command line. It must print `listening on http://ADDRESS` first.
#[derive(Clone, Debug)]
pub struct Launch(Vec<OsString>);

impl Launch {
    /// The program `program`, with no arguments.
    pub fn new(program: impl Into<OsString>) -> Self {
        Self(vec![program.into()])
    }

    /// `cuatro serve` on the folder `data`, without rate limits. Port 0 picks a free one.
    pub fn cuatro(binary: &Path, data: &Path, port: u16) -> Self {
        Self::with_limits(binary, data, port).args(["--no-rate-limits"])
    }

    /// The same, with the usual limits.
    pub fn with_limits(binary: &Path, data: &Path, port: u16) -> Self {
        let listen = format!("127.0.0.1:{port}");
        Self::new(binary).args(["serve", "--listen", &listen, "--data"]).args([data]).args([
            "--log-json",
            "--log-level",
            "warn",
        ])
    }

    /// Adds arguments.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.0.extend(args.into_iter().map(Into::into));
        self
    }

    /// Keeps all its threads on one core.
    #[must_use]
    pub fn on_core(self, core: usize) -> Self {
        Self::new("taskset").args(["--cpu-list", &core.to_string()]).args(self.0)
    }

    /// Makes allocations fail beyond `mib` of heap and stacks, touched or not.
    #[must_use]
    pub fn capped(self, mib: u64) -> Self {
        Self::new("prlimit").args([format!("--data={}", mib << 20)]).args(self.0)
    }

    /// Starts it, and blocks until it listens.
    pub fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdout(Stdio::piped());
        let child = command.spawn().with_context(|| format!("cannot run {:?}", self.0))?;
        // Made first, so that a server that fails to greet is killed with it.
        let mut process = Process { child, address: ([0; 4], 0).into() };
        let mut line = String::new();
        BufReader::new(process.child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let address = line.trim().strip_prefix("listening on http://");
        process.address =
            address.with_context(|| format!("{:?} said {line:?}", self.0))?.parse()?;
        Ok(process)
    }
}

/// A running server. Dropping it sends SIGKILL, and waits for its end.
#[derive(Debug)]
pub struct Process {
    child: Child,
    /// Where it listens.
    pub address: SocketAddr,
}

impl Process {
    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for it to end by itself.
    pub fn wait(mut self) -> Result<std::process::ExitStatus> {
        Ok(self.child.wait()?)
    }

    /// User and system time so far, of all its threads.
    pub fn cpu(&self) -> Result<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id()))?;
        let (_, fields) = stat.rsplit_once(") ").context("no name in stat")?;
        let times = fields.split(' ').skip(11).take(2).map(str::parse::<u32>);
        Ok(TICK * times.sum::<Result<u32, _>>()?)
    }

    /// Resident memory, in KiB.
    pub fn resident_kib(&self) -> Result<f64> {
        self.status_kib("VmRSS:")
    }

    /// The most resident memory that it has had, in KiB.
    pub fn peak_kib(&self) -> Result<f64> {
        self.status_kib("VmHWM:")
    }

    /// Its open file descriptors.
    pub fn descriptors(&self) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/fd", self.id()))?.count())
    }

    fn status_kib(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id()))?;
        let value = status.lines().find_map(|line| line.strip_prefix(field));
        Ok(value.context("the server has ended")?.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

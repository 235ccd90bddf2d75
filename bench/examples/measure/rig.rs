//! The bench itself: which servers there are, on which cores, and how a load is measured.

use std::{
    env,
    path::{Path, PathBuf},
    process::{self, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use cuatro_bench::{Dialect, Launch, Load, Pace, Process, Table, Target, Window};
use tempfile::TempDir;

/// Long enough for V8 to compile the hot path, and for the rooms' games to fall out of step.
const WARM_UP: Duration = Duration::from_millis(1500);

#[derive(Args)]
pub struct Rig {
    /// How often each measurement is repeated
    #[arg(long, global = true, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// The length of each measurement
    #[arg(long, global = true, default_value_t = 3, value_parser = value_parser!(u64).range(1..))]
    seconds: u64,
    /// The core for every thread of the server
    #[arg(long, global = true, default_value_t = 0)]
    pub server_core: usize,
    /// The core for the generator
    #[arg(long, global = true, default_value_t = 1)]
    pub generator_core: usize,
    /// The `cuatro` to measure [default: the one built with this benchmark]
    #[arg(long, global = true)]
    binary: Option<PathBuf>,
    /// Another build of `cuatro`, such as the last release, for `compare` to measure beside it
    #[arg(long, global = true)]
    pub baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Contender {
    Cuatro,
    Baseline,
    BunStoring,
    Floor,
    Bun,
    Ws,
}

impl Contender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cuatro => "cuatro",
            Self::Baseline => "baseline",
            Self::BunStoring => "Bun storing",
            Self::Floor => "floor",
            Self::Bun => "Bun",
            Self::Ws => "`ws`",
        }
    }
}

/// A fresh server, which ends with this value.
pub struct Server {
    pub process: Process,
    pub target: Target,
    _data: TempDir,
}

/// A stretch of load, with what it cost the server.
pub struct Measured {
    pub window: Window,
    pub cpu: Duration,
}

impl Rig {
    pub fn window(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }

    pub fn binary(&self) -> Result<PathBuf> {
        self.binary.clone().map_or_else(|| Ok(examples()?.with_file_name("cuatro")), Ok)
    }

    /// Starts `contender` on the server's core, and moves this process to the generator's.
    pub fn start(&self, contender: Contender) -> Result<Server> {
        let data = scratch()?;
        let bun =
            |script| Launch::new(peer_file("bun/node_modules/.bin/bun")).args([peer_file(script)]);
        let (launch, dialect) = match contender {
            Contender::Cuatro => (Launch::cuatro(&self.binary()?, data.path(), 0), Dialect::Cuatro),
            Contender::Baseline => {
                let binary = self.baseline.as_ref().context("name its binary with --baseline")?;
                (Launch::cuatro(binary, data.path(), 0), Dialect::Cuatro)
            }
            Contender::Floor => (Launch::new(examples()?.join("floor")), Dialect::Bare),
            Contender::BunStoring => (bun("bun-sqlite.js").args([data.path()]), Dialect::Bare),
            Contender::Bun => (bun("bun.js"), Dialect::Bare),
            Contender::Ws => (Launch::new("node").args([peer_file("ws.js")]), Dialect::Bare),
        };
        let process = self.pinned(launch)?;
        Ok(Server { target: Target::new(dialect, vec![process.address]), process, _data: data })
    }

    pub fn pinned(&self, launch: Launch) -> Result<Process> {
        self.move_to(self.generator_core)?;
        launch.on_core(self.server_core).start()
    }

    /// Keeps this process, and those that it starts, on one core.
    pub fn move_to(&self, core: usize) -> Result<()> {
        let (core, me) = (core.to_string(), process::id().to_string());
        let mut taskset = Command::new("taskset");
        taskset.args(["--all-tasks", "--pid", "--cpu-list", &core, &me]).stdout(Stdio::null());
        ensure!(taskset.status().context("cannot run taskset")?.success(), "no core {core}");
        Ok(())
    }

    /// Warms up, measures one window, and leaves the tables idle.
    pub async fn measure(
        &self,
        server: &Server,
        tables: &mut Vec<Table>,
        pace: Pace,
    ) -> Result<Measured> {
        let load = Load::start(std::mem::take(tables), pace);
        load.watch(WARM_UP).await;
        let before = server.process.cpu()?;
        let window = load.watch(self.window()).await;
        let cpu = server.process.cpu()? - before;
        *tables = load.stop().await?;
        Ok(Measured { window, cpu })
    }
}

impl Measured {
    pub fn cpu_us_a_move(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.window.moves() as f64
    }

    pub fn core_percent(&self) -> f64 {
        100.0 * self.cpu.as_secs_f64() / self.window.elapsed.as_secs_f64()
    }
}

/// A folder beside the build, because /tmp is often memory, where a commit costs nothing.
pub fn scratch() -> Result<TempDir> {
    Ok(tempfile::Builder::new().prefix("data-").tempdir_in(examples()?)?)
}

pub fn peer_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(name)
}

/// Something that `bench/run` has put in Cargo's target folder.
pub fn built(name: &str) -> Result<PathBuf> {
    Ok(examples()?.join("../..").join(name))
}

fn examples() -> Result<PathBuf> {
    Ok(env::current_exe()?.parent().context("the benchmark is in no folder")?.to_owned())
}

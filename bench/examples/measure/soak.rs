//! Many connections for a long time: memory stays flat, and all is given back at the end.

use std::{
    collections::VecDeque,
    net::{SocketAddr, TcpListener},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use cuatro_bench::{Audience, Http, Launch, Load, Opponent, Pace, Process, Samples, Table, Target};
use tokio::time::{Instant, sleep, sleep_until};

use crate::rig::{Rig, scratch};

/// The connections come in this many cohorts, of which the oldest is replaced at each `CHURN`.
const COHORTS: usize = 20;
const CHURN: Duration = Duration::from_secs(6);
/// A brisk pace for people.
const SECONDS_A_MOVE: f64 = 4.0;
/// How much the last third's memory may exceed the middle third's.
const FLAT: f64 = 1.05;
/// Longer than an empty room stays in memory.
const DRAIN: Duration = Duration::from_secs(180);
/// Lets the last scrape's own connection close.
const SETTLE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// Sockets held throughout: two players and a spectator in each room
    #[arg(long, default_value_t = 15_000, value_parser = value_parser!(u32).range(60..))]
    connections: u32,
    /// How long they are held
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    minutes: u32,
    /// The cap on the server's heap and stacks
    #[arg(long, default_value_t = 320)]
    cap_mib: u64,
}

/// What the server holds.
#[derive(Debug, PartialEq, Eq)]
struct Held {
    sockets: u64,
    rooms: u64,
    tasks: u64,
    descriptors: usize,
}

struct Cohort {
    load: Load,
    audience: Audience,
}

pub async fn run(rig: &Rig, options: &Options) -> Result<()> {
    let data = scratch()?;
    let metrics = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let launch = Launch::cuatro(&rig.binary()?, data.path(), 0)
        // Nothing here uses the solver, but the cap would count all of its table.
        .args(["--table-mib", "1"])
        .args(["--metrics-listen", &metrics.to_string()])
        .args(["--max-connections", &(options.connections * 5 / 4).to_string()]);
    let server = launch.capped(options.cap_mib).start()?;
    let start = Instant::now();
    let row = async |when: &str| print_row(when, &server, metrics).await;
    println!("| | resident MiB | sockets | rooms | tasks | descriptors |");
    println!("| --- |{}", " ---: |".repeat(5));
    // The first backup holds descriptors of its own while it lasts.
    while !scrape(metrics).await?.contains("cuatro_backup_timestamp_seconds") {
        ensure!(start.elapsed() < DRAIN, "the first backup never ended");
        sleep(SETTLE).await;
    }
    sleep(SETTLE).await;
    let at_start = row("start").await?;

    let rooms = (options.connections as usize).div_ceil(3 * COHORTS);
    let mut cohorts = VecDeque::new();
    for _ in 0..COHORTS {
        cohorts.push_back(Cohort::arrive(server.address, rooms).await?);
    }
    let (full, mut moves, mut resident) = (Instant::now(), 0, Vec::new());
    let turns = options.minutes * 60 / CHURN.as_secs() as u32;
    for turn in 1..=turns {
        sleep_until(full + CHURN * turn).await;
        resident.push(server.resident_kib()?);
        if (CHURN * turn).as_secs().is_multiple_of(60) {
            let held = row(&format!("minute {}", (CHURN * turn).as_secs() / 60)).await?;
            ensure!(held.sockets >= options.connections.into(), "sockets were dropped");
        }
        cohorts.push_back(Cohort::arrive(server.address, rooms).await?);
        moves += cohorts.pop_front().context("no cohort")?.leave().await?;
    }
    for cohort in cohorts {
        moves += cohort.leave().await?;
    }

    let deadline = Instant::now() + DRAIN;
    while held(&server, metrics).await? != at_start && Instant::now() < deadline {
        sleep(SETTLE).await;
    }
    sleep(SETTLE).await;
    let at_end = row("all have left").await?;
    let third = |n| resident.chunks(resident.len().div_ceil(3)).nth(n).unwrap_or_default();
    let median = |kib: &[f64]| kib.iter().copied().collect::<Samples>().median();
    let growth = median(third(2)) / median(third(1));
    println!(
        "\n{moves} moves and {} connections in {:.0?}; at most {:.0} MiB resident; \
         the last third's memory is {growth:.3} of the middle third's",
        3 * rooms * (COHORTS + turns as usize),
        start.elapsed(),
        server.peak_kib()? / 1024.0,
    );
    ensure!(growth <= FLAT, "memory is not flat");
    ensure!(at_end == at_start, "the server began with {at_start:?}, and ends with {at_end:?}");
    Ok(())
}

impl Cohort {
    async fn arrive(server: SocketAddr, rooms: usize) -> Result<Self> {
        // Its own HTTP connections, since the server closes old ones, perhaps under a request.
        let target = &Target::cuatro(vec![server]);
        let tables = Table::open_many(target, Opponent::ListedPerson, rooms).await?;
        let codes: Vec<_> = tables.iter().map(|table| table.state().code).collect();
        let audience = Audience::gather(target, &codes).await?;
        let load = Load::start(tables, Pace::PerSecond(rooms as f64 / SECONDS_A_MOVE));
        Ok(Self { load, audience })
    }

    /// Drops its sockets mid-game, with no goodbye, and returns the moves that it made.
    async fn leave(self) -> Result<u64> {
        let moves = self.load.moves();
        self.load.stop().await?;
        self.audience.leave()?;
        Ok(moves)
    }
}

async fn scrape(metrics: SocketAddr) -> Result<String> {
    let (_, body) = Http::new(metrics).get_raw("/metrics").await?;
    Ok(String::from_utf8_lossy(&body).into_owned())
}

async fn held(server: &Process, metrics: SocketAddr) -> Result<Held> {
    // Before the scrape, whose own socket would count.
    let descriptors = server.descriptors()?;
    let text = scrape(metrics).await?;
    let gauge = |name: &str| -> Result<u64> {
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(value.with_context(|| format!("no gauge {name}"))?.parse()?)
    };
    let (sockets, rooms) = (gauge("cuatro_sockets")?, gauge("cuatro_rooms")?);
    Ok(Held { sockets, rooms, tasks: gauge("cuatro_tasks")?, descriptors })
}

async fn print_row(when: &str, server: &Process, metrics: SocketAddr) -> Result<Held> {
    let now @ Held { sockets, rooms, tasks, descriptors } = held(server, metrics).await?;
    let mib = server.resident_kib()? / 1024.0;
    println!("| {when} | {mib:.1} | {sockets} | {rooms} | {tasks} | {descriptors} |");
    Ok(now)
}

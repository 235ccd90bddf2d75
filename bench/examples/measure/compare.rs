//! Our server beside a peer that stores its moves and three that do not, under the same load.

use std::{fs::File, os::unix::fs::FileExt, time::Duration};

use anyhow::Result;
use clap::{Args, ValueEnum};
use cuatro_bench::{Audience, Load, Opponent, Pace, Samples, Table};
use tokio::time::{Instant, sleep};

use crate::{
    report::Report,
    rig::{Contender, Rig, Server, scratch},
};

pub const ROOMS: usize = 1000;
pub const STEADY: Pace = Pace::PerSecond(5000.0);
const SPECTATORS: usize = 1000;
/// The moves that are timed on their way to the spectators, after as many to warm up.
const WATCHED_MOVES: usize = 30;

const CPU: &str = "CPU a move, flat out (µs)";
const STEADY_CPU: &str = "CPU a move at 5,000 moves/s (µs)";
const LATENCY: &str = "move to rival at 5,000 moves/s, p50 (ms)";
const FAN_OUT: &str = "move to the last of 1,000 spectators (ms)";

#[derive(Args, Default)]
pub struct Options {
    /// Only these servers
    #[arg(long, value_delimiter = ',')]
    only: Vec<Contender>,
    /// Leave out the spectators and the memory
    #[arg(long)]
    moves_only: bool,
}

pub async fn run(rig: &Rig, options: &Options) -> Result<()> {
    let mut order = Contender::value_variants().to_vec();
    order.retain(|contender| options.only.is_empty() || options.only.contains(contender));
    order.retain(|contender| *contender != Contender::Baseline || rig.baseline.is_some());
    let mut report = Report::default();
    for _ in 0..rig.rounds {
        for &contender in &order {
            busy_rooms(rig, contender, &mut report).await?;
            if !options.moves_only {
                idle_connections(rig, contender, &mut report).await?;
            }
        }
        let commits = commit_ms()?;
        report.add("the disk's commit, median (ms)", "cuatro", commits.median());
        report.add("the disk's commit, p99 (ms)", "cuatro", commits.quantile(0.99));
        order.rotate_left(1);
    }
    for peer in order.iter().filter(|peer| **peer != Contender::Cuatro).map(|peer| peer.name()) {
        for (ratio, row) in [
            ("CPU a move", CPU),
            ("CPU a move at 5,000 moves/s", STEADY_CPU),
            ("median time to the rival", LATENCY),
            ("time to 1,000 spectators", FAN_OUT),
        ] {
            let ratio = format!("**cuatro's {ratio}, as a multiple**");
            report.add_ratio([&ratio, peer], [row, "cuatro"], [row, peer]);
        }
    }
    report.print();
    Ok(())
}

async fn busy_rooms(rig: &Rig, contender: Contender, report: &mut Report) -> Result<()> {
    let mut add = |row, figure| report.add(row, contender.name(), figure);
    let server = rig.start(contender)?;
    let mut tables = Table::open_many(&server.target, Opponent::Person, ROOMS).await?;

    let saturated = rig.measure(&server, &mut tables, Pace::FlatOut).await?;
    add(CPU, saturated.cpu_us_a_move());
    add("moves a second, flat out", saturated.window.rate());

    let steady = rig.measure(&server, &mut tables, STEADY).await?;
    add(STEADY_CPU, steady.cpu_us_a_move());
    add(LATENCY, steady.window.latency_ms.median());
    add("move to rival at 5,000 moves/s, p99 (ms)", steady.window.latency_ms.quantile(0.99));
    Ok(())
}

/// Memory is what one more connection adds to a warm server, once it has been used.
async fn idle_connections(rig: &Rig, contender: Contender, report: &mut Report) -> Result<()> {
    let mut add = |row, figure| report.add(row, contender.name(), figure);
    let server = rig.start(contender)?;
    let mut tables = used_tables(&server, 200).await?;

    let (_first, fan_out_ms) = watch(&server, &mut tables[0], 2 * WATCHED_MOVES).await?;
    add(FAN_OUT, fan_out_ms[WATCHED_MOVES..].iter().copied().collect::<Samples>().median());

    let before = server.process.resident_kib()?;
    let _second = watch(&server, &mut tables[1], 4).await?;
    let _third = watch(&server, &mut tables[2], 4).await?;
    let watched = server.process.resident_kib()?;
    add("memory an idle spectator (KiB)", (watched - before) / (2 * SPECTATORS) as f64);

    let _players = used_tables(&server, ROOMS).await?;
    let seated = server.process.resident_kib()?;
    add("memory an idle player, with half a room (KiB)", (seated - watched) / (2 * ROOMS) as f64);
    Ok(())
}

async fn used_tables(server: &Server, count: usize) -> Result<Vec<Table>> {
    let tables = Table::open_many(&server.target, Opponent::Person, count).await?;
    let load = Load::start(tables, STEADY);
    for _ in 0..3 {
        load.every_table_moves().await;
    }
    Ok(load.stop().await?)
}

/// Fills a room with spectators, and times `moves` moves from their sending to the last of them.
async fn watch(server: &Server, table: &mut Table, moves: usize) -> Result<(Audience, Vec<f64>)> {
    let mut audience = Audience::gather(&server.target, &[table.state().code; SPECTATORS]).await?;
    let mut times_ms = Vec::new();
    for _ in 0..moves {
        table.ready().await?;
        // Lets a rematch's `state` reach everyone, so that the move is timed alone.
        sleep(Duration::from_millis(if table.state().game.ply() == 0 { 100 } else { 5 })).await;
        let sent = Instant::now();
        table.play().await?;
        times_ms.push((audience.told().await? - sent).as_secs_f64() * 1e3);
    }
    Ok((audience, times_ms))
}

/// Times what a small commit asks of the disk: 16 KiB written over a log, and synced.
fn commit_ms() -> Result<Samples> {
    const COMMITS: u64 = 200;
    let pages = [1; 16 << 10];
    let folder = scratch()?;
    let log = File::create(folder.path().join("log"))?;
    let commit = |number| {
        let start = Instant::now();
        log.write_all_at(&pages, number * pages.len() as u64)?;
        log.sync_all()?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    // The first pass allocates the blocks.
    (0..COMMITS).map(commit).collect::<Result<Samples>>()?;
    (0..COMMITS).map(commit).collect()
}

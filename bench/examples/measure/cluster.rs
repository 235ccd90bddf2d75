//! What a cluster costs.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use cuatro_bench::{
    Client, Load, Opponent, Pace, Table, Target,
    cluster::{Database, Nodes},
    many,
};
use cuatro_protocol::{Mode, api::NewRoom};
use futures::future::join_all;
use tokio::time::{Instant, sleep};

use crate::{
    report::Report,
    rig::{Contender, Rig},
};

const ROOMS: usize = 1000;
const STEADY: Pace = Pace::PerSecond(2000.0);
const WARM_UP: Duration = Duration::from_millis(1500);
const OVER_A_LEASE: Duration = Duration::from_secs(6);

const ALONE: &str = "alone, on SQLite";
const OWNER: &str = "on the owner";
const PROXY: &str = "through another node";
const CURRENT: &str = "cuatro";
const BASELINE: &str = "baseline";

pub async fn costs(rig: &Rig) -> Result<()> {
    let mut report = Report::default();
    for _ in 0..rig.rounds {
        let server = rig.start(Contender::Cuatro)?;
        let tables = Table::open_many(&server.target, Opponent::Person, ROOMS).await?;
        let cpu = || Ok([server.process.cpu()?, Duration::ZERO]);
        play(rig, &mut report, ALONE, tables, cpu).await?;
        drop(server);
        for column in [OWNER, PROXY] {
            in_a_cluster(rig, &rig.binary()?, &mut report, column).await?;
        }
    }
    for row in ["nodes' CPU a move, at 2,000 a second (µs)", "nodes' CPU a move, flat out (µs)"] {
        for column in [OWNER, PROXY] {
            report.add_ratio(
                [&format!("{row}, over SQLite's"), column],
                [row, column],
                [row, ALONE],
            );
        }
    }
    report.print();
    Ok(())
}

/// The same games on the owner, with this build and with `--baseline` in turn.
pub async fn database(rig: &Rig) -> Result<()> {
    let baseline = rig.baseline.as_ref().context("name its binary with --baseline")?;
    let mut report = Report::default();
    rig.move_to(rig.generator_core)?;
    for _ in 0..rig.rounds {
        in_a_cluster(rig, &rig.binary()?, &mut report, CURRENT).await?;
        in_a_cluster(rig, baseline, &mut report, BASELINE).await?;
    }
    for row in [
        "database's CPU a move, flat out (µs)",
        "database's CPU a move, at 2,000 a second (µs)",
        "latency p50, at 2,000 a second (ms)",
    ] {
        report.add_ratio([row, "ratio"], [row, CURRENT], [row, BASELINE]);
    }
    report.print();
    Ok(())
}

/// The database shares the generator's core, and the two nodes share the server's.
async fn in_a_cluster(rig: &Rig, binary: &Path, report: &mut Report, column: &str) -> Result<()> {
    let database = Database::start()?;
    let nodes = Nodes::start(binary, &database.url(), 2, |launch| launch.on_core(rig.server_core))?;
    let [owner, other] = [0, 1].map(|node| Target::cuatro(vec![nodes.addresses()[node]]));
    let door = if column == PROXY { &other } else { &owner };
    let both = || Ok::<_, anyhow::Error>([nodes.process(0)?, nodes.process(1)?]);
    let memory = || both()?.iter().map(|node| node.resident_kib()).sum::<Result<f64>>();

    let (cpu, resident) = (database.cpu()?, memory()?);
    let tables = many(ROOMS, async |seed| {
        let host = door.new_player().await?;
        let code = door.new_room(&host, &NewRoom::new(Mode::Online)).await?;
        // Whoever comes first decides the owner.
        let _first = Client::join(&owner, code, None).await?;
        Table::in_room(door, Opponent::Person, code, host, seed as u64).await
    })
    .await?;
    let setting_up = (database.cpu()? - cpu).as_secs_f64() * 1e6 / ROOMS as f64;
    report.add(
        "database's CPU for two new players, a room and three sockets (µs)",
        column,
        setting_up,
    );

    let written = || database.sql("SELECT pg_current_wal_lsn() - '0/0'");
    let before: f64 = written()?.parse()?;
    let cpu = || Ok([both()?.iter().map(|node| node.cpu()).sum::<Result<_>>()?, database.cpu()?]);
    let (tables, moves) = play(rig, report, column, tables, cpu).await?;
    let log = written()?.parse::<f64>()? - before;
    report.add("database's log a move (bytes)", column, log / moves as f64);
    let row = "nodes' memory a room, with its two players (KiB)";
    report.add(row, column, (memory()? - resident) / tables.len() as f64);
    if column == OWNER {
        let waking = wake_from_a_freeze(&nodes, tables).await?;
        report.add("from waking after a freeze to the last socket closed (ms)", column, waking);
    }
    Ok(())
}

async fn wake_from_a_freeze(nodes: &Nodes, mut tables: Vec<Table>) -> Result<f64> {
    nodes.signal(0, "STOP")?;
    sleep(OVER_A_LEASE).await;
    let woken = Instant::now();
    nodes.signal(0, "CONT")?;
    join_all(tables.iter_mut().map(Table::listen)).await;
    Ok(woken.elapsed().as_secs_f64() * 1e3)
}

/// `cpu` gives the nodes' and the database's. Gives the tables back, with the moves that they made.
async fn play(
    rig: &Rig,
    report: &mut Report,
    column: &str,
    mut tables: Vec<Table>,
    cpu: impl Fn() -> Result<[Duration; 2]>,
) -> Result<(Vec<Table>, u64)> {
    let mut moves = 0;
    // Flat out first, which leaves the games at every stage, with their endings among them.
    for (pace, name) in [(Pace::FlatOut, "flat out"), (STEADY, "at 2,000 a second")] {
        let load = Load::start(tables, pace);
        load.watch(WARM_UP).await;
        let before = cpu()?;
        let window = load.watch(rig.window()).await;
        let after = cpu()?;
        moves += load.moves();
        tables = load.stop().await?;
        for (whose, place) in [("nodes'", 0), ("database's", 1)] {
            let spent = (after[place] - before[place]).as_secs_f64() * 1e6 / window.moves() as f64;
            if spent > 0.0 {
                report.add(&format!("{whose} CPU a move, {name} (µs)"), column, spent);
            }
        }
        if matches!(pace, Pace::FlatOut) {
            report.add("moves a second, flat out", column, window.rate());
            continue;
        }
        for (quantile, share) in [("p50", 0.5), ("p99", 0.99)] {
            let row = format!("latency {quantile}, {name} (ms)");
            report.add(&row, column, window.latency_ms.quantile(share));
        }
    }
    Ok((tables, moves))
}

//! Whether the lists slow down as stored games pile up.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cuatro_bench::{Http, Launch, Load, Opponent, Pace, Process, Samples, Table, Target};
use cuatro_protocol::Level;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;
use tokio::time::{Duration, Instant, sleep};

use crate::{
    report::Report,
    rig::{Rig, scratch},
};

const SIZES: [(u32, &str); 2] = [(10_000, "10,000 games"), (1_000_000, "1,000,000 games")];
const LIVE_ROOMS: usize = 100;
const PAGE: usize = 20;
/// Requests for each list, size and round.
const REQUESTS: usize = 200;

/// Each list's name, route and field.
const LISTS: [(&str, &str, &str); 3] = [
    ("live list (µs)", "/api/rooms", "rooms"),
    ("my games (µs)", "/api/me/games", "games"),
    ("leaderboard (µs)", "/api/leaderboards/easy", "entries"),
];

/// A server with a long past, and some games under way.
struct Site {
    caller: Http,
    live: Load,
    _process: Process,
    _data: TempDir,
}

pub async fn run(rig: &Rig) -> Result<()> {
    // Seeding blocks this thread, so it comes before any socket that has heartbeats to answer.
    let pasts = [past(rig, SIZES[0].0).await?, past(rig, SIZES[1].0).await?];
    let mut sites = Vec::new();
    for (data, token) in pasts {
        sites.push(Site::open(rig, data, &token).await?);
    }
    let mut report = Report::default();
    for list @ (row, ..) in LISTS {
        // Each request asks for the page after the last, so that deep and cold pages count too.
        let mut cursors = [None, None];
        for _ in 0..rig.rounds {
            let mut times = [Vec::new(), Vec::new()];
            for request in 0..2 * REQUESTS {
                let size = request % 2;
                times[size].push(sites[size].page_us(list, &mut cursors[size]).await?);
            }
            for (times, (_, column)) in times.into_iter().zip(SIZES) {
                report.add(row, column, times.into_iter().collect::<Samples>().median());
            }
        }
        report.add_ratio([row, "ratio"], [row, SIZES[1].1], [row, SIZES[0].1]);
    }
    for site in sites {
        site.live.stop().await?;
    }
    report.print();
    Ok(())
}

/// A data folder with `games` games, and the token of a player who played one in a hundred.
async fn past(rig: &Rig, games: u32) -> Result<(TempDir, String)> {
    let (data, token) = one_game(rig).await?;
    multiply(&data.path().join("cuatro.db"), games)?;
    Ok((data, token))
}

/// A data folder with one finished game, and its player's token.
pub async fn one_game(rig: &Rig) -> Result<(TempDir, String)> {
    let data = scratch()?;
    let process = Launch::cuatro(&rig.binary()?, data.path(), 0).start()?;
    let target = Target::cuatro(vec![process.address]);
    let mut table = Table::open(&target, Opponent::Machine(Level::Easy), 0).await?;
    while table.finished().is_empty() {
        table.play().await?;
        table.ready().await?;
    }
    Ok((data, table.host_token().to_owned()))
}

/// Copies the one real game, player and room, since playing a million games would take an hour.
fn multiply(database: &Path, games: u32) -> Result<()> {
    let mut db = Connection::open(database)?;
    db.execute_batch("PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY")?;
    let seeding = db.transaction()?;
    seeding.execute("CREATE TEMP TABLE size AS SELECT ?1 AS games", [games])?;
    seeding.execute_batch(include_str!("history.sql"))?;
    seeding.commit()?;
    let stored: u32 = db.query_row("SELECT count(*) FROM games", (), |row| row.get(0))?;
    ensure!(stored == games, "seeded {stored} games, not {games}");
    Ok(())
}

impl Site {
    async fn open(rig: &Rig, data: TempDir, token: &str) -> Result<Self> {
        let process = rig.pinned(Launch::cuatro(&rig.binary()?, data.path(), 0))?;
        let target = Target::cuatro(vec![process.address]);
        let tables = Table::open_many(&target, Opponent::ListedPerson, LIVE_ROOMS).await?;
        let live = Load::start(tables, Pace::PerSecond(50.0));
        live.every_table_moves().await;
        // The live list is at most this far behind.
        sleep(Duration::from_secs(2)).await;
        Ok(Self { caller: target.http().as_player(token), live, _process: process, _data: data })
    }

    async fn page_us(&self, list: (&str, &str, &str), after: &mut Option<String>) -> Result<f64> {
        let (_, route, field) = list;
        let from = after.as_ref().map(|after| format!("&after={after}")).unwrap_or_default();
        let path = format!("{route}?limit={PAGE}{from}");
        let start = Instant::now();
        let (status, body) = self.caller.get_raw(&path).await?;
        let elapsed = start.elapsed();

        let page: Value = serde_json::from_slice(&body)?;
        let lines = page[field].as_array().with_context(|| format!("{path}: {status} {page}"))?;
        *after = page["next"].as_str().map(str::to_owned);
        let whole = lines.len() == PAGE || (after.is_none() && !from.is_empty());
        ensure!(whole, "{path} has {} lines", lines.len());
        Ok(elapsed.as_secs_f64() * 1e6)
    }
}

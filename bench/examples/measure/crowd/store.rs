//! A player with a very long past.

use anyhow::{Result, ensure};
use cuatro_bench::{Http, Samples};
use futures::future::try_join_all;
use rusqlite::Connection;
use serde::{Deserialize, de::IgnoredAny};

use super::{Bench, FIGURE, timed_ms};
use crate::history::one_game;

const GAMES: usize = 50_000;
const EXPORTS: usize = 20;

/// Copies the one real game, and its room, until there are `?1` of each.
const MULTIPLY: [&str; 2] = [
    "INSERT INTO games (id, person1, aborted, record)
     SELECT 'copy' || n, person1, 0, json_set(record, '$.id', 'copy' || n)
     FROM (SELECT * FROM games LIMIT 1), count",
    "INSERT INTO rooms (seq, code, watch_code, person1, open, ticking, snapshot)
     SELECT seq, 'code' || n, 'watch' || n, person1, 0, 0, snapshot
     FROM (SELECT * FROM rooms LIMIT 1), count",
];
const COUNT: &str =
    "WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n + 1 < ?1)";

pub async fn exports(bench: &mut Bench<'_>) -> Result<()> {
    let (games, (data, token)) = (GAMES / bench.shrink, one_game(bench.rig).await?);
    let db = Connection::open(data.path().join("cuatro.db"))?;
    for copy in MULTIPLY {
        db.execute(&format!("{COUNT} {copy}"), [games as u32])?;
    }
    drop(db);

    let site = bench.without_limits(data.path())?;
    let http = site.target.http().as_player(&token);
    let mut files = Vec::new();
    let growth_mib = async {
        let before = site.process.resident_kib()?;
        files = try_join_all((0..EXPORTS).map(|_| http.download("/api/me/export"))).await?;
        Ok((site.process.peak_kib()? - before) / 1024.0)
    };
    let row = format!("{EXPORTS} exports of {games} games (MiB more at the peak)");
    bench.beside_a_game(&site, &row, growth_mib).await?;
    for file in files {
        #[derive(Deserialize)]
        struct Export {
            games: Vec<IgnoredAny>,
        }
        let exported = serde_json::from_slice::<Export>(&file.concat())?.games.len();
        ensure!(exported == games, "{exported} games were exported, not {games}");
    }
    bench.report.add("that player's open rooms (ms)", FIGURE, open_rooms_ms(&http).await?);
    Ok(())
}

async fn open_rooms_ms(http: &Http) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..20 {
        times.push(timed_ms(async { Ok(http.get::<IgnoredAny>("/api/me/rooms").await?) }).await?);
    }
    Ok(times.into_iter().collect::<Samples>().median())
}

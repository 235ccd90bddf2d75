//! Renaming, revoking and deleting a player who has a long past, with a bystander's game beside it.

use std::{net::SocketAddr, path::Path};

use anyhow::{Result, ensure};
use cuatro_bench::{Client, Launch, Load, Opponent, Pace, Table, Target, cluster::Database};
use cuatro_protocol::Level;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    report::Report,
    rig::{Rig, scratch},
};

const PAST: u32 = 50_000;
/// With fewer, a room's next move would fall due before its last was stored, and queue behind it.
const BYSTANDERS: usize = 40;

/// Copies the player's one room and one game, and rates each copy, in SQL that both stores take.
fn past() -> String {
    let copies = format!(
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {PAST})"
    );
    format!(
        "{copies} INSERT INTO rooms (seq, code, watch_code, person1, open, ticking, snapshot)
         SELECT seq, 'code' || n, 'watch' || n, person1, false, false, snapshot
         FROM (SELECT * FROM rooms WHERE person1 IS NOT NULL LIMIT 1) AS one, copies;
         {copies} INSERT INTO games (id, person1, aborted, record)
         SELECT 'game' || n, person1, false, record FROM (SELECT * FROM games LIMIT 1) AS one, copies;
         {copies} INSERT INTO rating_changes (game, player, nth, rated_ms, value_before, value_after, provisional)
         SELECT 'game' || n, person1, n, n, 1500, 1500, false FROM (SELECT * FROM games LIMIT 1) AS one, copies;
         ANALYZE"
    )
}

pub async fn run(rig: &Rig) -> Result<()> {
    let (binary, mut report) = (rig.binary()?, Report::default());
    for _ in 0..rig.rounds {
        let data = scratch()?;
        let server = Launch::cuatro(&binary, data.path(), 0).start()?;
        let open = || rusqlite::Connection::open(data.path().join("cuatro.db"));
        let seed = || Ok(open()?.execute_batch(&past())?);
        measure([server.address; 2], seed, "SQLite", &mut report).await?;
        let left: u32 = open()?.query_row(LEFT, (), |row| row.get(0))?;
        ensure!(left == 0, "{left} games were not deleted");

        let database = Database::start()?;
        let node = || {
            let launch = Launch::cuatro(&binary, Path::new("unused"), 0);
            launch.args(["--database", &database.url()]).start()
        };
        let nodes = [node()?, node()?];
        let seed = || database.sql(&past()).map(drop);
        measure([nodes[0].address, nodes[1].address], seed, "PostgreSQL", &mut report).await?;
        ensure!(database.sql(LEFT)? == "0", "some games were not deleted");
    }
    report.print();
    Ok(())
}

const LEFT: &str = "SELECT count(*) FROM games WHERE id LIKE 'game%'";

/// The player's room is at the first node, and they ask the second.
async fn measure(
    [owner, asked]: [SocketAddr; 2],
    seed: impl FnOnce() -> Result<()>,
    store: &str,
    report: &mut Report,
) -> Result<()> {
    let (target, asked) = (Target::cuatro(vec![owner]), Target::cuatro(vec![asked]));
    let mut table = Table::open(&target, Opponent::Machine(Level::Easy), 0).await?;
    while table.finished().is_empty() {
        table.play().await?;
        table.ready().await?;
    }
    seed()?;
    let player = asked.http().as_player(table.host_token());
    let link: Value = player.post("/api/me/pairing", &json!({})).await?;
    let phone: Value = asked.http().post("/api/pairing", &json!({ "code": link["code"] })).await?;
    let token = phone["token"].as_str().map(str::to_owned);
    let mut phone = Client::join(&target, table.state().code, token).await?;
    let devices: Value = player.get("/api/me/devices").await?;
    let revoke =
        format!("/api/me/devices/{}", devices["devices"][1]["id"].as_str().unwrap_or("none"));
    let call = async |method, path: &str, body: &str| {
        let (status, _) = player.request(method, path, body.into()).await?;
        ensure!(status.is_success(), "{path}: {status}");
        Ok(())
    };
    let mut add = |row, since: Instant| report.add(row, store, since.elapsed().as_secs_f64() * 1e3);

    let start = Instant::now();
    call(Method::PATCH, "/api/me", r#"{"name": "Renamed"}"#).await?;
    phone.until(|state| state.players[0].as_ref().is_some_and(|own| own.name == "Renamed")).await?;
    add("a new name shows in the player's room (ms)", start);

    let start = Instant::now();
    call(Method::DELETE, &revoke, "").await?;
    let Err(_closed) = phone.listen().await;
    add("a revoked device's socket closes (ms)", start);

    let tables = Table::open_many(&target, Opponent::Person, BYSTANDERS).await?;
    let bystanders = Load::start(tables, Pace::PerSecond(200.0));
    bystanders.every_table_moves().await;
    let deletion = async {
        let start = Instant::now();
        call(Method::DELETE, "/api/me", "").await?;
        add("the deletion (ms)", start);
        bystanders.every_table_moves().await;
        anyhow::Ok(())
    };
    let (deleted, window) = bystanders.during(deletion).await;
    bystanders.stop().await?;
    report.add("a bystander's slowest move meanwhile (ms)", store, window.latency_ms.quantile(1.0));
    deleted
}

//! The teacher's table and report for a term of 10,000 games, beside a term of 100.

use anyhow::{Result, ensure};
use cuatro_bench::{Launch, Target};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    report::Report,
    rig::{Rig, scratch},
};

const PUPILS: u32 = 100;
const ASSIGNMENTS: u32 = 12;
const TERMS: [(&str, u32); 2] = [("100 games", 100), ("10,000 games", 10_000)];

/// Both sides of each game, reviewed, and a wrong and a right try by everyone at every task.
fn term(games: u32) -> String {
    format!(
        "WITH RECURSIVE sides (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM sides WHERE n + 1 < 2 * {games})
         INSERT INTO pupil_games (player, ended_ms, game, seat, half_points, helped, accuracy, mistakes)
         SELECT player, n / 2, lower(hex(randomblob(10))), n % 2, n % 3, false, n % 101,
                'missed_block opened_door deep'
         FROM sides JOIN pupils ON number = 1 + n % {PUPILS};
         INSERT INTO homework_tries (assignment, player, task, outcome, line, at_ms)
         SELECT assignment, player, assignment_tasks.number, outcome, '4', 1
         FROM assignment_tasks, pupils, (SELECT 'failed' AS outcome UNION SELECT 'solved')"
    )
}

pub async fn run(rig: &Rig) -> Result<()> {
    let (binary, mut report) = (rig.binary()?, Report::default());
    for (column, games) in (0..rig.rounds).flat_map(|_| TERMS) {
        let data = scratch()?;
        let server = Launch::cuatro(&binary, data.path(), 0).start()?;
        let target = Target::cuatro(vec![server.address]);
        let teacher = target.http().as_player(&target.new_player().await?);
        let class: Value = teacher.post("/api/classes", &json!({"name": "4B"})).await?;
        let path = |rest| format!("/api/classes/{}/{rest}", class["id"].as_str().unwrap_or("none"));
        let names: Vec<_> = (1..=PUPILS).map(|nth| format!("Pupil {nth}")).collect();
        let _: Value = teacher.post(&path("pupils"), &json!({ "names": names })).await?;
        for _ in 0..ASSIGNMENTS {
            let drawn: Value = teacher.get(&path("puzzles")).await?;
            let ids: Vec<_> = (0..5).map(|nth| &drawn["puzzles"][nth]["id"]).collect();
            let homework = json!({"title": "Homework", "puzzles": ids});
            let _: Value = teacher.post(&path("assignments"), &homework).await?;
        }
        rusqlite::Connection::open(data.path().join("cuatro.db"))?.execute_batch(&term(games))?;

        for (row, route) in [("the table (ms)", "progress"), ("the .xlsx (ms)", "report.xlsx")] {
            let start = Instant::now();
            let (status, _) = teacher.get_raw(&path(route)).await?;
            ensure!(status.is_success(), "{route}: {status}");
            report.add(row, column, start.elapsed().as_secs_f64() * 1e3);
        }
        let table: Value = teacher.get(&path("progress")).await?;
        ensure!(table["rows"][0]["games"] == 2 * games / PUPILS, "the table has lost games");
    }
    for row in ["the table (ms)", "the .xlsx (ms)"] {
        report.add_ratio([row, "ratio"], [row, TERMS[1].0], [row, TERMS[0].0]);
    }
    report.print();
    Ok(())
}

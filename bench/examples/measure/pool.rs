//! What people's rooms feel of a full machine's pool, on the same core.

use std::{cell::Cell, convert::Infallible, time::Duration};

use anyhow::{Result, bail, ensure};
use cuatro_bench::{Finished, Http, Load, Opponent, Pace, Table};
use cuatro_protocol::{Level, api::Review};
use futures::future::select_all;
use tokio::time::sleep;

use crate::{
    compare::{ROOMS, STEADY},
    report::Report,
    rig::{Contender, Measured, Rig},
};

/// Games against Hard, and people waiting for a review: many more than the pool has threads.
const RIVALS: usize = 16;

pub async fn run(rig: &Rig) -> Result<()> {
    let mut report = Report::default();
    for _ in 0..rig.rounds.min(3) {
        let server = rig.start(Contender::Cuatro)?;
        let mut people = Table::open_many(&server.target, Opponent::Person, ROOMS).await?;
        // Flat out first, to have games to review.
        rig.measure(&server, &mut people, Pace::FlatOut).await?;
        add(&mut report, "pool idle", &rig.measure(&server, &mut people, STEADY).await?);

        let hard = Opponent::Machine(Level::Hard);
        let mut rivals = Table::open_many(&server.target, hard, RIVALS).await?;
        let alone = rig.measure(&server, &mut rivals, Pace::FlatOut).await?;
        let rivals = Load::start(rivals, Pace::FlatOut);
        add(&mut report, "full of Hard", &rig.measure(&server, &mut people, STEADY).await?);
        rivals.stop().await?;
        report.add("Hard's moves a second a core", "full of Hard", 1e6 / alone.cpu_us_a_move());

        let games: Vec<_> = people.iter().flat_map(Table::finished).cloned().collect();
        let next = Cell::new(0);
        let reviewers = (0..RIVALS).map(|_| Box::pin(review(server.target.http(), &games, &next)));
        let measured = tokio::select! {
            measured = rig.measure(&server, &mut people, STEADY) => measured?,
            (Err(error), ..) = select_all(reviewers) => return Err(error),
        };
        add(&mut report, "full of reviews", &measured);
    }
    report.print();
    Ok(())
}

fn add(report: &mut Report, column: &str, measured: &Measured) {
    let latency_ms = &measured.window.latency_ms;
    report.add("move to rival at 5,000 moves/s, p50 (ms)", column, latency_ms.median());
    report.add("move to rival at 5,000 moves/s, p99 (ms)", column, latency_ms.quantile(0.99));
    report.add("the server's core in use (%)", column, measured.core_percent());
}

/// Asks for one review after another, as the review page does.
async fn review(http: &Http, games: &[Finished], next: &Cell<usize>) -> Result<Infallible> {
    while let Some(game) = games.get(next.replace(next.get() + 1)) {
        let path = format!("/api/games/{}/review", game.id);
        let review: Review = loop {
            let (status, body) = http.get_raw(&path).await?;
            match status.as_u16() {
                200 => break serde_json::from_slice(&body)?,
                202 => {}
                503 => sleep(Duration::from_millis(100)).await,
                _ => bail!("{path}: {status}"),
            }
        };
        let reviewed: String = review.moves.iter().map(|turn| turn.column.digit()).collect();
        ensure!(reviewed == game.moves, "{path} reviews {reviewed}, not {}", game.moves);
    }
    bail!("every game is reviewed, so the pool is not full")
}

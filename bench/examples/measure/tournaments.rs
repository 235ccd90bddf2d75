//! What a large tournament costs on one core, and whether a class meets the default limits.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use cuatro_bench::{Class, Launch, Target, arena::result_costs};
use cuatro_protocol::{
    Clock,
    api::ServerInfo,
    tournament::{NewTournament, TournamentFormat},
};
use tokio::time::sleep;

use crate::{
    report::Report,
    rig::{Contender, Rig, scratch},
};

const CLOCK: Clock = Clock::new(600, 5);
const CLASS: usize = 60;
/// A brisk person's time for a move.
const THINK: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Options {
    /// Only these cases
    #[arg(long, value_delimiter = ',')]
    only: Vec<Case>,
    /// In the Swiss and in the arena
    #[arg(long, default_value_t = 1000)]
    entrants: usize,
    /// The rounds of the Swiss
    #[arg(long, default_value_t = 9)]
    swiss_rounds: u32,
    /// How long the arena is measured, after as long a warm-up
    #[arg(long, default_value_t = 60)]
    arena_s: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Case {
    // It comes first, before any other case has confined this process and its children to one core.
    Spreadsheet,
    Swiss,
    Arena,
    Results,
    Class,
}

pub async fn run(rig: &Rig, options: &Options) -> Result<()> {
    let mut report = Report::default();
    let mut cases = Case::value_variants().to_vec();
    cases.retain(|case| options.only.is_empty() || options.only.contains(case));
    for case in cases {
        match case {
            Case::Spreadsheet => spreadsheet(rig, &mut report).await?,
            Case::Swiss => swiss(rig, options, &mut report).await?,
            Case::Arena => arena(rig, options, &mut report).await?,
            Case::Results => results(rig, &mut report).await?,
            Case::Class => class(rig, &mut report).await?,
        }
    }
    report.print();
    Ok(())
}

fn swiss_of(rounds: u32) -> NewTournament {
    let mut asked = NewTournament::new("Swiss", TournamentFormat::Swiss, CLOCK);
    (asked.rounds, asked.break_s) = (Some(rounds), Some(0));
    asked
}

/// Each round is held back by a pause, so that the host's request spans its pairing and its save.
async fn swiss(rig: &Rig, options: &Options, report: &mut Report) -> Result<()> {
    let server = rig.start(Contender::Cuatro)?;
    let asked = swiss_of(options.swiss_rounds);
    let mut class = Class::gather(&server.target, &asked, options.entrants, THINK / 10).await?;
    for round in 1..=options.swiss_rounds {
        let (began, cpu, mut worst) = (Instant::now(), server.process.cpu()?, Duration::ZERO);
        let paired = tokio::select! {
            paired = class.host(if round == 1 { "start" } else { "resume" }) => paired?,
            Err(error) = pester(&server.target, &mut worst) => return Err(error),
        };
        report.add("a Swiss round paired and stored (s)", "cuatro", began.elapsed().as_secs_f64());
        report.add(
            "the server's CPU meanwhile (s)",
            "cuatro",
            (server.process.cpu()? - cpu).as_secs_f64(),
        );
        report.add(
            "a bystander's slowest request meanwhile (ms)",
            "cuatro",
            1e3 * worst.as_secs_f64(),
        );
        ensure!(
            (paired.round, paired.playing as usize) == (round, options.entrants / 2),
            "not all were paired"
        );
        let paused = class.host("pause").await?;
        class.until(|now| now.seq >= paused.seq && now.playing == 0).await?;
    }
    Ok(())
}

async fn pester(target: &Target, worst: &mut Duration) -> Result<Infallible> {
    loop {
        let asked = Instant::now();
        let _: ServerInfo = target.http().get("/api/server").await?;
        *worst = asked.elapsed().max(*worst);
        sleep(Duration::from_millis(10)).await;
    }
}

/// Everyone plays, and follows the first 100 of the standings.
async fn arena(rig: &Rig, options: &Options, report: &mut Report) -> Result<()> {
    let server = rig.start(Contender::Cuatro)?;
    let asked = NewTournament::new("Arena", TournamentFormat::Arena, CLOCK);
    let mut class = Class::gather(&server.target, &asked, options.entrants, THINK).await?;
    class.host("start").await?;
    let window = Duration::from_secs(options.arena_s);
    sleep(window).await;
    let (began, cpu) = (Instant::now(), server.process.cpu()?);
    let last = class.until(|_| began.elapsed() >= window).await?;
    let share = (server.process.cpu()? - cpu).as_secs_f64() / began.elapsed().as_secs_f64();
    report.add("an arena's share of a core (%)", "cuatro", 100.0 * share);
    report.add("its games under way", "cuatro", last.playing.into());
    Ok(())
}

async fn results(rig: &Rig, report: &mut Report) -> Result<()> {
    const AFTER: [&str; 2] = ["after 500 games", "after 5,000"];
    const ROWS: [&str; 4] = [
        "bytes written for a result",
        "CPU for a result (ms)",
        "bytes to a phone for a result, in an arena of 60",
        "bytes to a socket that takes the whole tournament",
    ];
    for _ in 0..rig.rounds {
        let server = rig.start(Contender::Cuatro)?;
        let costs = result_costs(&server.target, server.process.id(), &[500, 5000]).await?;
        for (cost, after) in costs.iter().zip(AFTER) {
            let figures = [cost.written, cost.cpu_ms, cost.to_page, cost.to_program];
            ROWS.iter().zip(figures).for_each(|(row, figure)| report.add(row, after, figure));
        }
    }
    for row in &ROWS[..2] {
        report.add_ratio([row, "ratio"], [row, AFTER[1]], [row, AFTER[0]]);
    }
    Ok(())
}

/// A Swiss of 15 rounds, none of whose games has been reviewed. The server has every core.
async fn spreadsheet(rig: &Rig, report: &mut Report) -> Result<()> {
    let data = scratch()?;
    let server = Launch::cuatro(&rig.binary()?, data.path(), 0).start()?;
    let target = Target::cuatro(vec![server.address]);
    let mut class = Class::gather(&target, &swiss_of(15), CLASS, Duration::ZERO).await?;
    class.host("start").await?;
    class.until(|_| false).await?;
    let games = class.audit().await?;
    let (began, cpu) = (Instant::now(), server.cpu()?);
    class.spreadsheet().await?;
    let row = format!("a spreadsheet of {games} games, with their reviews (s)");
    report.add(&row, "cuatro", began.elapsed().as_secs_f64());
    report.add("the server's CPU for it (s)", "cuatro", (server.cpu()? - cpu).as_secs_f64());
    Ok(())
}

/// With the limits on. Any refusal fails it.
async fn class(rig: &Rig, report: &mut Report) -> Result<()> {
    let data = scratch()?;
    let serve = ["serve", "--listen", "127.0.0.1:0", "--log-level", "warn", "--data"];
    let server = rig.pinned(Launch::new(rig.binary()?).args(serve).args([data.path()]))?;
    let target = Target::cuatro(vec![server.address]);
    let mut class = Class::gather(&target, &swiss_of(5), CLASS, THINK / 20).await?;
    class.host("start").await?;
    class.until(|_| false).await?;
    report.add(
        "games of 60 behind one address, with no refusal",
        "cuatro",
        class.audit().await? as f64,
    );
    let began = Instant::now();
    class.spreadsheet().await?;
    report.add("their spreadsheet, with its reviews (s)", "cuatro", began.elapsed().as_secs_f64());
    Ok(())
}

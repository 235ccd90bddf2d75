//! What a crowd, or one greedy caller, costs, and what a bystander's game feels of it.
//!
//! The server may use every core, as a real one does, and shares them with the generator.

mod searches;
mod sockets;
mod store;

use std::{path::Path, time::Duration};

use anyhow::Result;
use clap::{Args, ValueEnum};
use cuatro_bench::{Launch, Load, Opponent, Pace, Process, Table, Target};
use tokio::time::Instant;

use crate::{report::Report, rig::Rig};

/// Few and slow enough to stay within the rate limits.
const BYSTANDERS: usize = 10;
const BYSTANDERS_PACE: Pace = Pace::PerSecond(100.0);
const FIGURE: &str = "figure";

#[derive(Args)]
pub struct Options {
    /// Only these cases
    #[arg(long, value_delimiter = ',')]
    only: Vec<Case>,
    /// Divides every crowd by this much, for a quick trial
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10))]
    shrink: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Case {
    Quiet,
    Reviews,
    Analyses,
    Hard,
    Hover,
    Fragments,
    Exports,
}

struct Bench<'a> {
    rig: &'a Rig,
    shrink: usize,
    report: Report,
}

/// A server on trial.
struct Site {
    process: Process,
    target: Target,
}

pub async fn run(rig: &Rig, options: &Options) -> Result<()> {
    let mut bench = Bench { rig, shrink: options.shrink as usize, report: Report::default() };
    let mut cases = Case::value_variants().to_vec();
    cases.retain(|case| options.only.is_empty() || options.only.contains(case));
    for _ in 0..rig.rounds.min(3) {
        for case in &cases {
            match case {
                Case::Quiet => sockets::quiet(&mut bench).await?,
                Case::Reviews => searches::reviews(&mut bench).await?,
                Case::Analyses => searches::analyses(&mut bench).await?,
                Case::Hard => searches::hard(&mut bench).await?,
                Case::Hover => sockets::hover(&mut bench).await?,
                Case::Fragments => sockets::fragments(&mut bench).await?,
                Case::Exports => store::exports(&mut bench).await?,
            }
        }
    }
    bench.report.print();
    Ok(())
}

impl Bench<'_> {
    fn without_limits(&self, data: &Path) -> Result<Site> {
        Site::start(&Launch::cuatro(&self.rig.binary()?, data, 0))
    }

    fn with_limits(&self, data: &Path) -> Result<Site> {
        Site::start(&Launch::with_limits(&self.rig.binary()?, data, 0))
    }

    /// Runs `case` while bystanders play, and reports its figure beside their latency.
    async fn beside_a_game(
        &mut self,
        site: &Site,
        row: &str,
        case: impl Future<Output = Result<f64>>,
    ) -> Result<()> {
        let tables = Table::open_many(&site.target, Opponent::Person, BYSTANDERS).await?;
        let bystanders = Load::start(tables, BYSTANDERS_PACE);
        let whole = async {
            let figure = case.await;
            // Counts the moves that the case held up to its end.
            bystanders.every_table_moves().await;
            figure
        };
        let (figure, window) = bystanders.during(whole).await;
        bystanders.stop().await?;
        self.report.add(row, FIGURE, figure?);
        self.report.add(row, "a bystander's move, p50 (ms)", window.latency_ms.median());
        self.report.add(row, "p99 (ms)", window.latency_ms.quantile(0.99));
        Ok(())
    }
}

impl Site {
    fn start(launch: &Launch) -> Result<Self> {
        let process = launch.start()?;
        Ok(Self { target: Target::cuatro(vec![process.address]), process })
    }

    /// How many cores the server uses while `work` lasts.
    async fn cores_during(&self, work: impl Future<Output = Result<()>>) -> Result<f64> {
        let before = self.process.cpu()?;
        let elapsed = timed(work).await?;
        Ok((self.process.cpu()? - before).div_duration_f64(elapsed))
    }
}

async fn timed<T>(work: impl Future<Output = Result<T>>) -> Result<Duration> {
    let start = Instant::now();
    work.await?;
    Ok(start.elapsed())
}

async fn timed_ms<T>(work: impl Future<Output = Result<T>>) -> Result<f64> {
    Ok(timed(work).await?.as_secs_f64() * 1e3)
}

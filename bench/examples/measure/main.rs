//! The benchmarks. `bench/run` builds and runs them; docs/ has the methods and the figures.

mod boards;
mod book;
mod class;
mod cluster;
mod compare;
mod crowd;
mod days;
mod failover;
#[path = "../../../engine/tests/common/mod.rs"]
mod games;
mod history;
mod levels;
mod lobby;
mod pool;
mod ratings;
mod report;
mod rig;
mod scale;
mod soak;
mod solver;
mod solver_peer;
mod tournaments;
mod veteran;

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;
use clap::{Parser, Subcommand};
use cuatro_bench::{Load, Opponent, Pace, Table, Target, kills};

use rig::Rig;

#[derive(Parser)]
#[command(name = "bench/run", about = "Benchmarks of the server and the engine. Linux only.")]
struct Cli {
    #[command(flatten)]
    rig: Rig,
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(Subcommand)]
enum Benchmark {
    /// `compare`, `scale` and `pool`, one after the other
    Speed,
    /// CPU, latency, fan-out and memory, beside Bun storing its moves, and servers that store nothing
    Compare(compare::Options),
    /// CPU a move and memory a room, with 800 rooms and with 8,000
    Scale,
    /// Latency between people while Hard, or reviews, fill the machine's pool
    Pool,
    /// A class's reviews, and other crowds and greedy callers, each beside a bystander's game
    Crowd(crowd::Options),
    /// The live list, my games and a leaderboard, with 10,000 stored games and with 1,000,000
    History,
    /// The bytes of the list of seeks and of the live list, whole and as changes
    Lobby,
    /// A rated game between newcomers, beside 300 changes of other people's ratings and beside 300,000
    Ratings,
    /// Idle memory and the inbox, with 100 games at days a move and with 100,000
    Days,
    /// Renaming, revoking and deleting a player with 50,000 rooms and games, on both stores
    Veteran,
    /// The teacher's table and report, for a term of 100 games and of 10,000
    Class,
    /// SIGKILLs under load: nothing acknowledged is lost, and nothing is scored twice
    Kills {
        /// How many
        #[arg(long, default_value_t = 100)]
        kills: u32,
        /// Rooms at play, half of them against the machine
        #[arg(long, default_value_t = 200)]
        rooms: usize,
        /// Decides the moments
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Many connections for a long time, with play and churn, under a memory cap
    Soak(soak::Options),
    /// A move's cost in a cluster, on its owner and through another node
    Cluster,
    /// PostgreSQL's CPU a move, beside --baseline's
    Database,
    /// Three nodes through deaths, freezes and restarts, with every client's history checked
    Chaos(failover::Chaos),
    /// Three nodes on saturated cores for --seconds, in which none may fail over
    Calm(failover::Calm),
    /// A Swiss and an arena of 1,000, and a class of 60 against the default limits
    Tournaments(tournaments::Options),
    /// The solver's speed, beside BitBully and `connect-four-ai`
    Solver,
    /// Reviews and the slowest analyses, beside BitBully with its book of 12 discs
    Book(book::Options),
    /// The solver on two threads and on one
    Threads,
    /// The time of Hard's and Perfect's moves and of a review, and how often Hard is right
    Levels,
    /// The CPU of a review on 6 × 5 and on 8 × 7, and from which move it is exact
    Boards,
    /// Plays on servers of your own that run already, with --no-rate-limits
    Load {
        /// One server, or the nodes of one cluster
        #[arg(required = true)]
        addresses: Vec<SocketAddr>,
        /// Rooms at play
        #[arg(long, default_value_t = 1000)]
        rooms: usize,
        /// Moves a second in all [default: flat out]
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        rate: Option<u32>,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Cli { rig, benchmark } = Cli::parse();
    match benchmark {
        Benchmark::Speed => {
            compare::run(&rig, &compare::Options::default()).await?;
            scale::run(&rig).await?;
            pool::run(&rig).await
        }
        Benchmark::Compare(options) => compare::run(&rig, &options).await,
        Benchmark::Scale => scale::run(&rig).await,
        Benchmark::Pool => pool::run(&rig).await,
        Benchmark::Days => days::run(&rig).await,
        Benchmark::Crowd(options) => crowd::run(&rig, &options).await,
        Benchmark::History => history::run(&rig).await,
        Benchmark::Lobby => lobby::run(&rig).await,
        Benchmark::Ratings => ratings::run(&rig).await,
        Benchmark::Veteran => veteran::run(&rig).await,
        Benchmark::Class => class::run(&rig).await,
        Benchmark::Soak(options) => soak::run(&rig, &options).await,
        Benchmark::Kills { kills, rooms, seed } => {
            let kills::Survived { moves, rejoins, games, scored } =
                kills::run(&rig.binary()?, kills, rooms, seed).await?;
            println!(
                "{kills} kills, {rejoins} reconnections: none of {moves} acknowledged moves lost, \
                 {games} games stored as told, the {scored} against the machine scored once each"
            );
            Ok(())
        }
        Benchmark::Tournaments(options) => tournaments::run(&rig, &options).await,
        Benchmark::Solver => solver::run(&rig),
        Benchmark::Book(options) => book::run(&rig, &options).await,
        Benchmark::Threads => solver::threads(&rig),
        Benchmark::Levels => levels::run(&rig),
        Benchmark::Boards => boards::run(&rig),
        Benchmark::Cluster => cluster::costs(&rig).await,
        Benchmark::Database => cluster::database(&rig).await,
        Benchmark::Chaos(options) => failover::chaos(&rig, &options),
        Benchmark::Calm(options) => failover::calm(&rig, &options),
        Benchmark::Load { addresses, rooms, rate } => {
            let pace = rate.map_or(Pace::FlatOut, |rate| Pace::PerSecond(rate.into()));
            load(&Target::cuatro(addresses), rooms, pace, rig.window()).await
        }
    }
}

async fn load(target: &Target, rooms: usize, pace: Pace, duration: Duration) -> Result<()> {
    let load = Load::start(Table::open_many(target, Opponent::Person, rooms).await?, pace);
    let window = load.watch(duration).await;
    load.stop().await?;
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| window.latency_ms.quantile(share));
    println!("{:.0} moves/s; p50 {p50:.2} ms, p99 {p99:.2} ms, worst {worst:.2} ms", window.rate());
    Ok(())
}

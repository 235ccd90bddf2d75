//! How a cluster takes disasters, and that it fails over only then.

use std::{num::NonZero, thread};

use anyhow::{Context, Result, ensure};
use clap::Args;
use cuatro_bench::cluster::{
    calm,
    chaos::{self, Disaster, Plan},
};

use crate::{report::Report, rig::Rig};

#[derive(Args)]
pub struct Chaos {
    /// Rooms at play, each with a spectator
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Decides the disasters' order and length, and the clients' choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only these disasters, such as `death,freeze`
    #[arg(long, value_delimiter = ',', value_parser = disaster)]
    only: Vec<Disaster>,
    /// Put PgBouncer, in transaction mode, before the database
    #[arg(long)]
    pgbouncer: bool,
    /// Take the fence out of the run's database, which must make the checker fail
    #[arg(long)]
    unfenced: bool,
}

#[derive(Args)]
pub struct Calm {
    /// Rooms at play, each with a spectator
    #[arg(long, default_value_t = 8)]
    games: usize,
    /// Threads that spin meanwhile, for each core. 0 if something else fills the machine
    #[arg(long, default_value_t = 8)]
    busy: usize,
}

fn disaster(name: &str) -> Result<Disaster> {
    let named = |it: &&Disaster| format!("{it:?}").eq_ignore_ascii_case(name);
    Disaster::ALL.iter().find(named).copied().with_context(|| format!("try {:?}", Disaster::ALL))
}

fn plan(rig: &Rig, games: usize) -> Result<Plan> {
    Ok(Plan {
        binary: rig.binary()?,
        games,
        disasters: Disaster::ALL,
        rounds: rig.rounds,
        seed: 1,
        haproxy: true,
        pgbouncer: false,
        fenced: true,
    })
}

/// The other benchmarks keep to one thread, and these need several.
fn on_every_core<T: Send>(run: impl AsyncFnOnce() -> Result<T> + Send) -> Result<T> {
    let run = || tokio::runtime::Runtime::new()?.block_on(run());
    thread::scope(|scope| scope.spawn(run).join()).ok().context("the run panicked")?
}

pub fn chaos(rig: &Rig, options: &Chaos) -> Result<()> {
    let disasters = match &options.only[..] {
        [] => Disaster::ALL,
        only => only.to_vec().leak(),
    };
    let (mut report, mut moves, mut games) = (Report::default(), 0, 0);
    for (haproxy, way) in [(true, "through HAProxy"), (false, "directly")] {
        let Chaos { seed, pgbouncer, unfenced, .. } = *options;
        let usual = plan(rig, options.games)?;
        let plan = Plan { disasters, seed, haproxy, pgbouncer, fenced: !unfenced, ..usual };
        let survived = on_every_core(async || chaos::run(&plan).await)?;
        (moves, games) = (moves + survived.moves, games + survived.games);
        for (disaster, rounds) in &survived.pauses {
            let row = format!("{disaster:?}");
            for pauses in rounds {
                report.add(
                    &row,
                    &format!("longest pause, {way} (s)"),
                    pauses.in_play.as_secs_f64(),
                );
                if !haproxy && matches!(disaster, Disaster::Death | Disaster::Freeze) {
                    let wait = pauses.at_a_healthy_node.as_secs_f64();
                    report.add(&row, "longest wait at a healthy node, directly (s)", wait);
                }
            }
        }
    }
    report.print();
    println!(
        "\nNone of {moves} moves was lost or told two ways, and {games} games count once each."
    );
    Ok(())
}

pub fn calm(rig: &Rig, options: &Calm) -> Result<()> {
    // They end with this process.
    for _ in 0..options.busy * thread::available_parallelism().map_or(1, NonZero::get) {
        thread::spawn(|| {
            loop {
                std::hint::spin_loop();
            }
        });
    }
    let (plan, duration) = (plan(rig, options.games)?, rig.window());
    let calm::Calm { moves, leases_lost, changes_of_owner, nodes_marked_down, longest_pause } =
        on_every_core(async || calm::run(&plan, duration).await)?;
    println!(
        "In {duration:?} and {moves} moves: {leases_lost} leases lost, {changes_of_owner} changes of \
         owner, {nodes_marked_down} nodes marked down. The longest pause was {longest_pause:.2?}."
    );
    ensure!(leases_lost + changes_of_owner + nodes_marked_down == 0, "a needless failover");
    Ok(())
}

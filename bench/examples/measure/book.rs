//! What people wait for, with the opening books: ours beside BitBully's "12-ply-dist".

use anyhow::{Result, bail, ensure};
use clap::Args;
use cuatro_bench::{Http, Launch, Target};
use cuatro_engine::{Column, Level, Position, Solver, internal, internal::deep_book::DeepBook};
use cuatro_protocol::api::Review;
use rand::seq::IndexedRandom;
use rustix::time::{ClockId, clock_gettime};

use crate::{
    games::{NEVER, duel, move_string, position, seeded, wins},
    report::Report,
    rig::{Rig, scratch},
    solver_peer::{Peer, bitbully},
};

/// The size of BitBully's table, which cannot be chosen.
const TABLE_MIB: usize = 96;
/// The slowest analysis that anyone has come across.
const KNOWN_SLOW: &str = "12712116";
const OFF_CENTRE: [usize; 4] = [0, 1, 5, 6];
const NAMES: [&str; 2] = ["cuatro (ms)", "BitBully (ms)"];

#[derive(Args)]
pub struct Options {
    /// Games of each kind to review, and positions of each size to analyse
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    samples: u64,
    /// Only the reviews of Easy against Easy
    #[arg(long)]
    beginners: bool,
}

pub async fn run(rig: &Rig, options: &Options) -> Result<()> {
    println!("The deep book holds {} scores.", DeepBook::built_in().known());
    let mut report = Report::default();
    let beginners = "mean review with its reasons, Easy against Easy";
    let games = duels(Level::Easy, Level::Easy, options.samples);
    race(rig, &mut report, beginners, async || reviews(rig, &games).await).await?;
    if !options.beginners {
        let stronger = "mean review with its reasons, Medium against Hard";
        let games = duels(Level::Medium, Level::Hard, options.samples);
        race(rig, &mut report, stronger, async || reviews(rig, &games).await).await?;
        let slowest = "slowest analysis, off centre, 8 to 13 discs";
        race(rig, &mut report, slowest, async || analyses(rig, options.samples)).await?;
    }
    report.print();
    Ok(())
}

/// `round` gives our seconds and BitBully's.
async fn race(
    rig: &Rig,
    report: &mut Report,
    row: &str,
    round: impl AsyncFn() -> Result<[f64; 2]>,
) -> Result<()> {
    for _ in 0..rig.rounds {
        for (name, seconds) in NAMES.into_iter().zip(round().await?) {
            report.add(row, name, seconds * 1e3);
        }
    }
    report.add_ratio([row, "ours, as a multiple"], [row, NAMES[0]], [row, NAMES[1]]);
    Ok(())
}

/// One more than `count`, since the first only warms up.
fn duels(level: Level, rival: Level, count: u64) -> Vec<String> {
    let seeds = [count].into_iter().chain(0..count);
    seeds.map(|seed| move_string(&duel(level, rival, seed))).collect()
}

/// The mean CPU time of a whole server for a review, and of BitBully for its scores alone. Both keep
/// their tables from game to game, as a server does.
async fn reviews(rig: &Rig, games: &[String]) -> Result<[f64; 2]> {
    rig.move_to(rig.server_core)?;
    let mut command = bitbully()?;
    command.args(["--book", "--keep-table"]);
    let (mut peer, data) = (Peer::start(command)?, scratch()?);
    let launch = Launch::cuatro(&rig.binary()?, data.path(), 0);
    let server = rig.pinned(launch.args(["--table-mib", &TABLE_MIB.to_string()]))?;
    let target = Target::cuatro(vec![server.address]);

    let mut times = Vec::new();
    for moves in games {
        let before = server.cpu()?;
        let review = review(target.http(), moves).await?;
        let ours = (server.cpu()? - before).as_secs_f64();
        // From the last move backwards, which is the quicker way for both.
        let position = |ply| if ply == 0 { "-" } else { &moves[..ply] }.to_owned();
        let (theirs, scores) = peer.solve(&Vec::from_iter((0..moves.len()).rev().map(position)))?;
        let our_scores = review.moves.iter().rev().flat_map(|step| &step.column_scores).flatten();
        ensure!(our_scores.eq(&scores), "{moves}: BitBully scores it {scores:?}");
        times.push([ours, theirs]);
    }
    let counted = &times[1..];
    Ok([0, 1].map(|nth| counted.iter().map(|it| it[nth]).sum::<f64>() / counted.len() as f64))
}

async fn review(http: &Http, moves: &str) -> Result<Review> {
    let path = format!("/api/analysis/review?moves={moves}");
    loop {
        match http.get_raw(&path).await? {
            (status, body) if status == 200 => return Ok(serde_json::from_slice(&body)?),
            (status, _) if status == 202 => {}
            (status, body) => bail!("{path}: {status} {body:?}"),
        }
    }
}

/// Each solver's longest CPU time for the scores of a position's columns, from an empty table.
fn analyses(rig: &Rig, samples: u64) -> Result<[f64; 2]> {
    rig.move_to(rig.server_core)?;
    let mut command = bitbully()?;
    command.arg("--book");
    let (mut peer, mut solver) = (Peer::start(command)?, Solver::new(TABLE_MIB));
    let cpu = || std::time::Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
    let positions = (8..=13).flat_map(|ply| (0..samples).map(move |n| off_centre(ply, n)));
    let mut worst = [0.0_f64; 2];
    for moves in positions.chain([KNOWN_SLOW.to_owned()]) {
        internal::clear(&mut solver);
        let before = cpu()?;
        let columns = solver.columns(position(&moves), &NEVER)?;
        let ours = (cpu()? - before).as_secs_f64();
        let (theirs, scores) = peer.solve(std::slice::from_ref(&moves))?;
        ensure!(columns.iter().flatten().eq(&scores), "{moves}: BitBully scores it {scores:?}");
        worst = [worst[0].max(ours), worst[1].max(theirs)];
    }
    Ok(worst)
}

/// Random moves in the four outer columns, with no win ever on offer.
fn off_centre(ply: u8, seed: u64) -> String {
    let (mut rng, mut line) = (seeded(seed << 8 | u64::from(ply)), vec![Position::default()]);
    while line.len() <= ply.into() {
        let play = |index: usize| line[line.len() - 1].play(Column::ALL[index]).ok();
        let quiet: Vec<_> =
            OFF_CENTRE.into_iter().filter_map(play).filter(|&it| wins(it).is_empty()).collect();
        match quiet.choose(&mut rng) {
            Some(&next) => line.push(next),
            None => line.truncate(1),
        }
    }
    move_string(&line)
}

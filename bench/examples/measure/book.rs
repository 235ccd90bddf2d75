//! What people wait for, with the opening books: ours beside BitBully's "12-ply-dist".

use anyhow::{Result, ensure};
use clap::Args;
use cuatro_bench::Samples;
use cuatro_engine::{Column, Level, Position, Solver, internal, internal::deep_book::DeepBook};
use rand::seq::IndexedRandom;
use rustix::time::{ClockId, clock_gettime};

use crate::{
    games::{NEVER, duel, move_string, position, seeded, wins},
    report::Report,
    rig::Rig,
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
}

pub fn run(rig: &Rig, options: &Options) -> Result<()> {
    rig.move_to(rig.server_core)?;
    println!("The deep book holds {} scores.", DeepBook::built_in().known());
    let mut command = bitbully()?;
    command.arg("--book");
    let (mut peer, mut solver) = (Peer::start(command)?, Solver::new(TABLE_MIB));

    let reviews = |level, rival| -> Vec<_> {
        (0..options.samples).map(|seed| review(&move_string(&duel(level, rival, seed)))).collect()
    };
    let analyses = (8..=13).flat_map(|ply| (0..options.samples).map(move |n| off_centre(ply, n)));
    let analyses = analyses.chain([KNOWN_SLOW.to_owned()]).map(|moves| vec![moves]).collect();
    let mean: fn(&[f64]) -> f64 = |times| times.iter().sum::<f64>() / times.len() as f64;
    let worst: fn(&[f64]) -> f64 = |times| times.iter().copied().collect::<Samples>().quantile(1.0);
    let rows = [
        ("mean review, Easy against Easy", reviews(Level::Easy, Level::Easy), mean),
        ("mean review, Medium against Hard", reviews(Level::Medium, Level::Hard), mean),
        ("slowest analysis, off centre, 8 to 13 discs", analyses, worst),
    ];

    let mut report = Report::default();
    for (row, batches, summary) in rows {
        for _ in 0..rig.rounds.min(3) {
            let mut times_ms = [Vec::new(), Vec::new()];
            for batch in &batches {
                let (ours, theirs) = (analyse(&mut solver, batch)?, peer.solve(batch)?);
                ensure!(ours.1 == theirs.1, "{batch:?}: ours {ours:?}, BitBully's {theirs:?}");
                times_ms[0].push(ours.0 * 1e3);
                times_ms[1].push(theirs.0 * 1e3);
            }
            for (name, times) in NAMES.into_iter().zip(times_ms) {
                report.add(row, name, summary(&times));
            }
        }
        report.add_ratio([row, "ours, as a multiple"], [row, NAMES[0]], [row, NAMES[1]]);
    }
    report.print();
    Ok(())
}

/// The position before each move of a game, from the last backwards.
fn review(moves: &str) -> Vec<String> {
    let before = |ply| if ply == 0 { "-" } else { &moves[..ply] }.to_owned();
    (0..moves.len()).rev().map(before).collect()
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

/// The CPU seconds, from an empty table, and the scores of every open column.
fn analyse(solver: &mut Solver, batch: &[String]) -> Result<(f64, Vec<i8>)> {
    let positions: Vec<_> = batch.iter().map(|moves| position(moves.trim_matches('-'))).collect();
    let cpu = || std::time::Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
    internal::clear(solver);
    let (start, mut scores) = (cpu()?, Vec::new());
    for position in positions {
        scores.extend(solver.columns(position, &NEVER)?.into_iter().flatten());
    }
    Ok(((cpu()? - start).as_secs_f64(), scores))
}

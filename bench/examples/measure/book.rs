//! What people wait for, with the opening books: ours beside BitBully's "12-ply-dist".

use anyhow::{Result, ensure};
use clap::Args;
use cuatro_bench::Samples;
use cuatro_engine::{
    Column, Level, Position, Solver,
    internal::{self, budget, coach, deep_book::DeepBook},
};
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
    /// Only the reviews of Easy against Easy
    #[arg(long)]
    beginners: bool,
}

pub fn run(rig: &Rig, options: &Options) -> Result<()> {
    rig.move_to(rig.server_core)?;
    println!("The deep book holds {} scores.", DeepBook::built_in().known());
    let mut command = bitbully()?;
    command.arg("--book");
    let (mut peer, mut solver) = (Peer::start(command)?, Solver::new(TABLE_MIB));

    let reviews = |level, rival| -> Vec<_> {
        (0..options.samples)
            .map(|seed| Job::Review(move_string(&duel(level, rival, seed))))
            .collect()
    };
    let analyses = (8..=13).flat_map(|ply| (0..options.samples).map(move |n| off_centre(ply, n)));
    let analyses = analyses.chain([KNOWN_SLOW.to_owned()]).map(Job::Analysis).collect();
    let mean: fn(&[f64]) -> f64 = |times| times.iter().sum::<f64>() / times.len() as f64;
    let worst: fn(&[f64]) -> f64 = |times| times.iter().copied().collect::<Samples>().quantile(1.0);
    let rows = [
        (
            "mean review with its reasons, Easy against Easy",
            reviews(Level::Easy, Level::Easy),
            mean,
        ),
        (
            "mean review with its reasons, Medium against Hard",
            reviews(Level::Medium, Level::Hard),
            mean,
        ),
        ("slowest analysis, off centre, 8 to 13 discs", analyses, worst),
    ];

    let mut report = Report::default();
    for (row, jobs, summary) in
        rows.into_iter().take(if options.beginners { 1 } else { usize::MAX })
    {
        for _ in 0..rig.rounds {
            let mut times_ms = [Vec::new(), Vec::new()];
            for job in &jobs {
                let (ours, theirs) = (job.time(&mut solver)?, peer.solve(&job.positions())?);
                ensure!(ours.1 == theirs.1, "{job:?}: ours {ours:?}, BitBully's {theirs:?}");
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

/// What someone waits for, with its moves.
#[derive(Debug)]
enum Job {
    Review(String),
    Analysis(String),
}

impl Job {
    /// What the peer scores. For a review it is the position before each move, from the last backwards.
    fn positions(&self) -> Vec<String> {
        match self {
            Self::Review(moves) => {
                let before = |ply| if ply == 0 { "-" } else { &moves[..ply] }.to_owned();
                (0..moves.len()).rev().map(before).collect()
            }
            Self::Analysis(moves) => vec![moves.clone()],
        }
    }

    /// The CPU seconds, from an empty table, and the scores of every open column of those positions.
    fn time(&self, solver: &mut Solver) -> Result<(f64, Vec<i8>)> {
        let cpu = || std::time::Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
        internal::clear(solver);
        let start = cpu()?;
        let scores = match self {
            Self::Review(moves) => review(solver, moves)?,
            Self::Analysis(moves) => vec![solver.column_scores(position(moves), &NEVER)?],
        };
        Ok(((cpu()? - start).as_secs_f64(), scores.into_iter().rev().flatten().flatten().collect()))
    }
}

/// All the searches of the server's review: the scores, which it gives, and then reasons and plans.
fn review(solver: &mut Solver, moves: &str) -> Result<Vec<Vec<Option<i8>>>> {
    let positions: Vec<_> = (0..moves.len()).map(|ply| position(&moves[..ply])).collect();
    let scores = budget::score_game(solver, &positions, &NEVER, |_| {})?;
    let columns = moves.bytes().map(|digit| Column::ALL[usize::from(digit - b'1')]);
    let played: Vec<_> = columns.zip(scores.iter().map(Vec::as_slice)).collect();
    let explained = coach::explain_game(solver, positions[0].board(), &played, 0, &NEVER)?;
    for ((reason, (column, _)), position) in explained.reasons.iter().zip(played).zip(positions) {
        if let Some(reason) = reason {
            coach::plan(solver, position, column, reason, &NEVER)?;
        }
    }
    Ok(scores)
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

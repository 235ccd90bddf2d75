//! How long people wait for Hard, for Perfect and for a review, and how often Hard is right.

use std::time::Instant;

use anyhow::Result;
use cuatro_bench::Samples;
use cuatro_engine::{Level, Position, Solver, internal};

use crate::{
    games::{NEVER, SETS, duel, estimate, outcomes_kept, seeded, solved_set},
    report::Report,
    rig::Rig,
};

const GAMES: u64 = 200;
/// The table of a server with 1 GiB of memory.
const TABLE_MIB: usize = 128;

pub fn run(rig: &Rig) -> Result<()> {
    rig.move_to(rig.server_core)?;
    let (mut solver, mut rng) = (Solver::new(TABLE_MIB), seeded(1));
    let (mut hard, mut perfect, mut reviews) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let mut game: Vec<Position> = duel(Level::Hard, Level::Medium, seed);
        game.pop();
        for &position in &game {
            hard.push(timed_ms(|| Ok(estimate(position, Level::Hard, &mut rng)))?);
            // Other rooms share the table, so nothing can be counted on to be in it.
            internal::clear(&mut solver);
            perfect.push(timed_ms(|| Ok(solver.best_move(position, &mut rng, &NEVER)?))?);
        }
        internal::clear(&mut solver);
        let mut backwards = game.iter().rev().map(|&position| solver.columns(position, &NEVER));
        reviews.push(timed_ms(|| Ok(backwards.try_for_each(|scores| scores.map(drop))?))?);
    }

    let mut report = Report::default();
    for (row, times) in [("Hard's move", hard), ("Perfect's move", perfect), ("a review", reviews)]
    {
        let times: Samples = times.into_iter().collect();
        for (column, share) in [("median (ms)", 0.5), ("p99 (ms)", 0.99), ("worst (ms)", 1.0)] {
            report.add(row, column, times.quantile(share));
        }
        report.add(row, "samples", times.count() as f64);
    }
    report.print();

    let mut report = Report::default();
    for (set, solved) in SETS.into_iter().filter_map(|set| Some((set, solved_set(set)?))) {
        report.add("wins and draws that Hard keeps (%)", set, outcomes_kept(&mut solver, &solved));
    }
    report.print();
    Ok(())
}

fn timed_ms<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

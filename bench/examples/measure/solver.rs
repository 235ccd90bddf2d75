//! Our solver beside BitBully and `connect-four-ai`: one thread, no book, tables of one size.

use std::{num::NonZero, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use cuatro_engine::{Solver, internal};

use crate::{
    games::{NEVER, position, solved_lines},
    report::Report,
    rig::{Rig, built},
    solver_peer::{Peer, bitbully},
};

/// A row: the set, how many of its positions, and how many are solved on one table.
type Trial = (&'static str, usize, usize);

const AGAINST_BITBULLY: [Trial; 4] =
    [("L2_R2", 1000, 1000), ("L2_R2", 1000, 1), ("L1_R2", 50, 1), ("L1_R3", 20, 1)];
const AGAINST_THE_CRATE: [Trial; 4] =
    [("L2_R1", 1000, 1000), ("L2_R1", 1000, 1), ("L1_R1", 1000, 1000), ("L1_R1", 1000, 1)];

const OURS: &str = "cuatro (ms)";

pub fn run(rig: &Rig) -> Result<()> {
    rig.move_to(rig.server_core)?;
    // Neither peer lets its table's size be chosen, so ours takes theirs.
    race(rig, Peer::start(bitbully()?)?, "BitBully (ms)", 96, &AGAINST_BITBULLY)?;
    let the_crate = Command::new(built("peers/release/examples/connect-four-ai")?);
    race(rig, Peer::start(the_crate)?, "`connect-four-ai` (ms)", 64, &AGAINST_THE_CRATE)
}

/// Two threads against one, with no book.
pub fn threads(rig: &Rig) -> Result<()> {
    const COUNT: usize = 20;
    let solved = solved_lines("L1_R3").context("the benchmark needs the solved positions")?;
    let mut solvers = [1, 2].map(|threads| {
        let threads = NonZero::new(threads).expect("not zero");
        Solver::new(96).without_book().with_threads(threads)
    });
    let (names, mut report) = (["one thread", "two threads"], Report::default());
    for _ in 0..rig.rounds.min(3) {
        let (mut seconds, mut nodes) = ([0.0; 2], [0; 2]);
        for (moves, score) in &solved[..COUNT] {
            for (index, solver) in solvers.iter_mut().enumerate() {
                let before = internal::nodes(solver);
                seconds[index] += checked(solve(solver, std::slice::from_ref(moves))?, &[*score])?;
                nodes[index] += internal::nodes(solver) - before;
            }
        }
        for (index, name) in names.into_iter().enumerate() {
            report.add("a position (ms)", name, seconds[index] * 1e3 / COUNT as f64);
            report.add("its nodes (millions)", name, nodes[index] as f64 / 1e6 / COUNT as f64);
        }
        report.add("times as fast", names[1], seconds[0] / seconds[1]);
    }
    report.print();
    Ok(())
}

fn race(rig: &Rig, mut peer: Peer, name: &str, table_mib: usize, trials: &[Trial]) -> Result<()> {
    let (mut solver, mut report) = (Solver::new(table_mib).without_book(), Report::default());
    for &(set, count, together) in trials {
        let solved = solved_lines(set).context("the benchmark needs the solved positions")?;
        let table = if together == 1 { "cleared each time" } else { "kept" };
        let row = format!("{set}, first {count}, table {table}");
        for _ in 0..rig.rounds.min(3) {
            let (mut ours, mut theirs) = (0.0, 0.0);
            for batch in solved[..count].chunks(together) {
                let (moves, scores): (Vec<_>, Vec<_>) = batch.iter().cloned().unzip();
                ours += checked(solve(&mut solver, &moves)?, &scores).context(OURS)?;
                theirs += checked(peer.solve(&moves)?, &scores).context(name.to_owned())?;
            }
            report.add(&row, OURS, ours * 1e3 / count as f64);
            report.add(&row, name, theirs * 1e3 / count as f64);
        }
        report.add_ratio([&row, "times as fast"], [&row, name], [&row, OURS]);
    }
    report.print();
    Ok(())
}

/// The seconds that a batch took, and its scores.
type Answer = (f64, Vec<i8>);

fn checked((seconds, scores): Answer, published: &[i8]) -> Result<f64> {
    ensure!(scores == published, "scored {scores:?}, not {published:?}");
    Ok(seconds)
}

fn solve(solver: &mut Solver, moves: &[String]) -> Result<Answer> {
    let positions: Vec<_> = moves.iter().map(|moves| position(moves)).collect();
    internal::clear(solver);
    let start = Instant::now();
    let scores: Result<_, _> = positions.iter().map(|&each| solver.score(each, &NEVER)).collect();
    Ok((start.elapsed().as_secs_f64(), scores?))
}

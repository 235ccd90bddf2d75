//! What a review costs on the other two boards, and from which move it is exact.

use std::{sync::atomic::AtomicBool, time::Duration};

use anyhow::Result;
use cuatro_bench::Samples;
use cuatro_engine::{
    Column, Position, Solver,
    internal::{
        self, Board, Strength, budget,
        coach::{explain_game, plan},
        spar,
    },
};

use crate::{games::seeded, report::Report, rig::Rig};

const GAMES: u64 = 60;
/// The table that a server with 2 GiB of memory has for each of these boards.
const TABLE_MIB: usize = 32;

pub fn run(rig: &Rig) -> Result<()> {
    rig.move_to(rig.server_core)?;
    let (mut solver, mut report) = (internal::solver_with_tables(1, TABLE_MIB), Report::default());
    for board in [Board::SMALL, Board::BIG] {
        let (mut times, mut firsts, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        for seed in 0..GAMES {
            let (positions, columns) = game(board, seed);
            internal::clear(&mut solver);
            let start = thread_cpu()?;
            let first_judged = review(&mut solver, &positions, &columns)?;
            times.push((thread_cpu()? - start).as_secs_f64() * 1e3);
            firsts.push(first_judged as f64 + 1.0);
            lengths.push(columns.len() as f64);
        }
        let unjudged = firsts.iter().zip(&lengths).filter(|(first, moves)| first > moves).count();
        let [times, firsts, lengths] = [times, firsts, lengths].map(Samples::from_iter);
        let row = &board.to_string();
        for (column, share) in [("median CPU (ms)", 0.5), ("p95 (ms)", 0.95), ("worst (ms)", 1.0)] {
            report.add(row, column, times.quantile(share));
        }
        report.add(row, "median first exact move", firsts.median());
        report.add(row, "median moves", lengths.median());
        report.add(row, "games with no move judged", unjudged as f64);
    }
    report.print();
    Ok(())
}

/// A game between sparring rivals of strengths 3 to 8: each move, and the position before it.
fn game(board: Board, seed: u64) -> (Vec<Position>, Vec<Column>) {
    let strength = Strength::new(3 + (seed % 6) as u8).expect("a strength");
    let (mut rng, mut position) = (seeded(seed), board.empty());
    let (mut positions, mut columns) = (Vec::new(), Vec::new());
    while let Some(thought) = spar(position, strength, &mut rng, || {}) {
        positions.push(position);
        columns.push(thought.column);
        position = position.play(thought.column).expect("a legal move");
    }
    (positions, columns)
}

/// Does the searches of the server's review, and gives the index of the first judged move.
fn review(solver: &mut Solver, positions: &[Position], columns: &[Column]) -> Result<usize> {
    let stop = AtomicBool::new(false);
    let solved = budget::score_game(solver, positions, &stop, |_| {})?;
    let first = columns.len() - solved.len();
    let scores = std::iter::repeat_n(&[][..], first).chain(solved.iter().map(Vec::as_slice));
    let moves: Vec<_> = columns.iter().copied().zip(scores).collect();
    let explained = explain_game(solver, positions[0].board(), &moves, first as u8, &stop)?;
    for (ply, reason) in explained.reasons.iter().enumerate() {
        if let Some(reason) = reason {
            plan(solver, positions[ply], columns[ply], reason, &stop)?;
        }
    }
    Ok(first)
}

fn thread_cpu() -> Result<Duration> {
    let stat = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(stat.split(' ').next().unwrap_or_default().parse()?))
}

//! Shows progress on standard error while one position takes long to solve.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cuatro_engine::Solver;
use cuatro_engine::internal::{NODES_BETWEEN_CHECKS, pausing};

/// This many checks take a second or two of searching.
const CHECKS_BETWEEN_LINES: u64 = 8192;

/// How often the search of the present position has paused, on any thread.
static CHECKS: AtomicU64 = AtomicU64::new(0);

/// A solver that shows its progress.
pub fn solver(table_mib: u16) -> Solver {
    pausing(Solver::new(table_mib.into()), count)
}

fn count() {
    let checks = CHECKS.fetch_add(1, Relaxed) + 1;
    if !checks.is_multiple_of(CHECKS_BETWEEN_LINES) {
        return;
    }
    let millions = checks * NODES_BETWEEN_CHECKS / 1_000_000;
    let line = format!("Still solving: {millions} million positions so far. Ctrl-C stops.");
    if io::stderr().is_terminal() {
        eprint!("\r{line}");
    } else if checks.is_power_of_two() {
        // A log gets a line each time the work doubles.
        eprintln!("{line}");
    }
}

/// Held while one position is solved. Dropping it wipes the line, and starts the count again.
pub struct Shown;

impl Drop for Shown {
    fn drop(&mut self) {
        if CHECKS.swap(0, Relaxed) >= CHECKS_BETWEEN_LINES && io::stderr().is_terminal() {
            eprint!("\r{:72}\r", "");
        }
    }
}

//! `cuatro solve`: the exact score of each position.

use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use cuatro_engine::{SolveError, Solver};

use crate::positions;

/// Larger tables help only in openings searched without the book.
pub const DEFAULT_TABLE_MIB: u16 = 64;
/// More than solving the empty board can fill.
pub const MAX_TABLE_MIB: i64 = 16_384;
const MAX_THREADS: i64 = 256;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | cuatro solve
  echo - | cuatro solve --columns        the worth of each first move
  cuatro solve --no-book --threads 4 < positions.txt

Only the first word of a line is read. A bad or finished position is reported with its
line number, the rest goes on, and the exit status is 1.";

/// Options of `cuatro solve`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Add the seven columns' scores, with x for a full column
    #[arg(long)]
    columns: bool,
    /// Search even the positions that the opening book holds
    #[arg(long)]
    no_book: bool,
    /// Memory for positions already searched, in MiB
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TABLE_MIB)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_TABLE_MIB))]
    table_mib: u16,
    /// Threads that search each position together, on one table
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: u16,
}

/// Prints `MOVES SCORE` for each move string on standard input.
pub fn run(args: Args) -> ExitCode {
    let threads = NonZero::new(args.threads.into()).unwrap_or(NonZero::<usize>::MIN);
    let mut solver = Solver::new(args.table_mib.into()).with_threads(threads);
    if args.no_book {
        solver = solver.without_book();
    }
    let never = AtomicBool::new(false);
    positions::answer_each(|position| {
        if !args.columns {
            return solver.score(position, &never).map(|score| score.to_string());
        }
        let scores = solver.columns(position, &never)?;
        let best = scores.into_iter().flatten().max().ok_or(SolveError::GameOver)?;
        let fields = scores.map(|score| score.map_or("x".to_owned(), |score| score.to_string()));
        Ok(format!("{best} {}", fields.join(",")))
    })
}

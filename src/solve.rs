//! `cuatro solve`: the exact score of each position.

use std::fmt;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use cuatro_engine::SolveError;
use cuatro_engine::internal::Board;
use serde::Serialize;

use crate::positions::{self, Format};
use crate::progress;

/// Larger tables help only in openings searched without the book.
pub const DEFAULT_TABLE_MIB: u16 = 64;
/// More than solving the empty board can fill.
pub const MAX_TABLE_MIB: i64 = 16_384;
const MAX_THREADS: i64 = 256;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | cuatro solve
  echo - | cuatro solve --columns        the worth of each first move
  echo - | cuatro solve --board 6x5      a smaller board is a draw
  cuatro solve --no-book --threads 4 < positions.txt";

/// Options of `cuatro solve`.
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", positions::HELP))]
pub struct Args {
    /// The size of the board, from 4x4 to 8x7
    #[arg(long, value_name = "COLUMNSxROWS", default_value_t)]
    board: Board,
    /// Print a JSON object for each line, refused ones too
    #[arg(long)]
    json: bool,
    /// Add each column's score, with x for a full column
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

#[derive(Serialize)]
struct Solved {
    score: i8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<Option<i8>>,
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.score)?;
        for (index, score) in self.columns.iter().enumerate() {
            f.write_str(if index == 0 { " " } else { "," })?;
            match score {
                Some(score) => write!(f, "{score}")?,
                None => f.write_str("x")?,
            }
        }
        Ok(())
    }
}

/// Prints `MOVES SCORE` for each move string on standard input.
pub fn run(args: Args) -> ExitCode {
    let threads = NonZero::new(args.threads.into()).unwrap_or(NonZero::<usize>::MIN);
    let mut solver = progress::solver(args.table_mib).with_threads(threads);
    if args.no_book {
        solver = solver.without_book();
    }
    let never = AtomicBool::new(false);
    let format = if args.json { Format::Json } else { Format::Words };
    positions::answer_each(args.board, format, |position| {
        let _shown = progress::Shown;
        if !args.columns {
            return Ok(Solved { score: solver.score(position, &never)?, columns: Vec::new() });
        }
        let columns = solver.column_scores(position, &never)?;
        let score = columns.iter().flatten().copied().max().ok_or(SolveError::GameOver)?;
        Ok(Solved { score, columns })
    })
}

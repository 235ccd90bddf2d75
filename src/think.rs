//! `cuatro think`: the machine's move in each position.

use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use cuatro_engine::{Level, SolveError, Solver, think};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{positions, solve};

const EXAMPLES: &str = "\
Examples:
  echo 4453 | cuatro think --level hard
  echo - | cuatro think --level perfect        the best first move
  cuatro think --level medium --seed 7 < positions.txt

Only the first word of a line is read. A bad or finished position is reported with its
line number, the rest goes on, and the exit status is 1.";

/// Options of `cuatro think`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How well to play
    #[arg(long, value_enum, ignore_case = true)]
    level: LevelName,
    /// Start the run's one random stream here, to get the same moves again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LevelName {
    Easy,
    Medium,
    Hard,
    Perfect,
}

/// Prints `MOVES COLUMN DEPTH NODES` for each move string on standard input.
pub fn run(args: Args) -> ExitCode {
    let mut rng = args.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
    let mut solver = None;
    let never = AtomicBool::new(false);
    positions::answer_each(|position| {
        let mut estimate = |level| think(position, level, &mut rng).ok_or(SolveError::GameOver);
        let thought = match args.level {
            LevelName::Easy => estimate(Level::Easy),
            LevelName::Medium => estimate(Level::Medium),
            LevelName::Hard => estimate(Level::Hard),
            LevelName::Perfect => solver
                .get_or_insert_with(|| Solver::new(solve::DEFAULT_TABLE_MIB.into()))
                .best_move(position, &mut rng, &never),
        };
        thought.map(|thought| format!("{} {} {}", thought.column, thought.depth, thought.nodes))
    })
}

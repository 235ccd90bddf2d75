//! `cuatro think`: the machine's move in each position.

use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use cuatro_engine::internal::{Board, Strength, spar};
use cuatro_engine::{Level, SolveError, think};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::positions::{self, Format};
use crate::{progress, solve};

const EXAMPLES: &str = "\
Examples:
  echo 4453 | cuatro think --level hard
  echo - | cuatro think --level perfect        the best first move
  echo 4453 | cuatro think --strength 3        the sparring rival's move
  cuatro think --level medium --seed 7 < positions.txt";

/// Options of `cuatro think`.
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", positions::HELP))]
pub struct Args {
    /// How well to play
    #[arg(long, value_enum, ignore_case = true, required_unless_present = "strength")]
    level: Option<LevelName>,
    /// Play as the sparring rival instead, from 1 (below a novice) to 10 (Hard)
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = strength)]
    strength: Option<Strength>,
    /// The size of the board, from 4x4 to 8x7
    #[arg(long, value_name = "COLUMNSxROWS", default_value_t)]
    board: Board,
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

fn strength(text: &str) -> Result<Strength, &'static str> {
    text.parse().ok().and_then(Strength::new).ok_or("a strength is a whole number from 1 to 10")
}

/// Prints `MOVES COLUMN DEPTH NODES` for each move string on standard input.
pub fn run(args: Args) -> ExitCode {
    let mut rng = args.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
    let mut solver = None;
    let never = AtomicBool::new(false);
    positions::answer_each(args.board, Format::Words, |position| {
        let _shown = progress::Shown;
        let mut estimate = |level| think(position, level, &mut rng).ok_or(SolveError::GameOver);
        let thought = match (args.level, args.strength) {
            (_, Some(strength)) => {
                spar(position, strength, &mut rng, || {}).ok_or(SolveError::GameOver)
            }
            (Some(LevelName::Easy), _) => estimate(Level::Easy),
            (Some(LevelName::Medium), _) => estimate(Level::Medium),
            (Some(LevelName::Hard), _) => estimate(Level::Hard),
            (Some(LevelName::Perfect) | None, _) => solver
                .get_or_insert_with(|| progress::solver(solve::DEFAULT_TABLE_MIB))
                .best_move(position, &mut rng, &never),
        };
        thought.map(|thought| format!("{} {} {}", thought.column, thought.depth, thought.nodes))
    })
}

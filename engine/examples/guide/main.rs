//! Trains the guide that orders the solver's moves, from the solver's own searches.
//!
//! `sample` measures how long each move's proof is under the built-in guide, and `train` fits new
//! weights to such samples. Repeating the two improves the guide. See docs/programmers/solver.md.

mod sample;
mod train;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use clap::Parser;

/// Train the guide that orders the solver's moves
#[derive(Parser)]
enum Command {
    /// Print samples: lines of MOVES TARGET and the nodes in each move's proof, 0 for none
    Sample {
        /// How long to sample for
        #[arg(long)]
        seconds: u64,
        /// The random seed; use another for each run
        #[arg(long)]
        seed: u64,
        /// The fewest discs in a position to start from; early ones are slow to sample
        #[arg(long, default_value_t = 10)]
        from_ply: u8,
        /// Leave out proofs with fewer nodes
        #[arg(long, default_value_t = 12)]
        least_nodes: u64,
    },
    /// Fit weights to the samples on standard input
    Train {
        /// Where to write the weights
        output: PathBuf,
        /// Passes over the samples
        #[arg(long, default_value_t = 8)]
        epochs: u32,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Sample { seconds, seed, from_ply, least_nodes } => {
            sample::run(Duration::from_secs(seconds), seed, from_ply, least_nodes)?;
        }
        Command::Train { output, epochs } => {
            fs::write(output, train::run(&io::read_to_string(io::stdin())?, epochs)?)?;
        }
    }
    Ok(())
}

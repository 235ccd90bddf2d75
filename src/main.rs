//! The `cuatro` command line.

mod positions;
mod solve;
mod think;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the machine's move for each move string on standard input
    ///
    /// A move string is the columns played, such as 4453, or - for the empty board.
    /// Each answer is a line of MOVES COLUMN DEPTH NODES.
    Think(think::Args),
    /// Print the exact score of each move string on standard input
    ///
    /// A move string is the columns played, such as 4453, or - for the empty board.
    /// Each answer is a line of MOVES SCORE, for the side to move: 0 is a draw, a win is 22
    /// minus the discs that the winner plays in all, and a loss is the negative of that.
    Solve(solve::Args),
}

fn main() -> ExitCode {
    match Cli::parse().command {
        Command::Think(args) => think::run(args),
        Command::Solve(args) => solve::run(args),
    }
}

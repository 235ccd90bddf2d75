//! `cuatro watch`.

use std::process::ExitCode;

use cuatro_client::terminal::{Start, read_room};

use crate::terminal;

pub const EXAMPLES: &str = "\
Examples:
  cuatro watch --server HOST:4444           The live list
  cuatro watch --tv                         The most watched game
  cuatro watch http://HOST:4444/r/K7QM2XPD  One room
  cuatro watch K7QM-2XPD > game.txt         Write every move, until Ctrl-C";

#[derive(clap::Args)]
pub struct Args {
    /// A room's code or link [default: choose from the live list]
    #[arg(value_name = "CODE or LINK")]
    room: Vec<String>,
    /// Follow the most watched game
    #[arg(long, conflicts_with = "room")]
    tv: bool,
    #[command(flatten)]
    terminal: terminal::Args,
}

pub fn run(args: Args) -> ExitCode {
    let otherwise = if args.tv { Start::Tv } else { Start::Live };
    args.terminal.run(&args.room, read_room, |code| code.map_or(otherwise, Start::Watch))
}

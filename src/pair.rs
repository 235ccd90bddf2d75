//! `cuatro pair`.

use std::process::ExitCode;

use cuatro_client::terminal::{Start, read_pairing};

use crate::terminal;

pub const EXAMPLES: &str = "\
Examples:
  cuatro pair --server HOST:4444             Show a code that makes a browser this player
  cuatro pair K7QM-2XPD --server HOST:4444   Become the player whose browser shows that code
  cuatro pair 'http://HOST:4444/pair#K7QM2XPD' --yes";

#[derive(clap::Args)]
pub struct Args {
    /// The other device's pairing code or link [default: show one for it]
    #[arg(value_name = "CODE or LINK")]
    code: Vec<String>,
    /// Do not ask before becoming that player
    #[arg(long, requires = "code")]
    yes: bool,
    #[command(flatten)]
    terminal: terminal::Args,
}

pub fn run(mut args: Args) -> ExitCode {
    // The command's last line is its result, and closing a full screen would erase it.
    args.terminal.plain = true;
    args.terminal.run(&args.code, read_pairing, |code| {
        code.map_or(Start::ShowPairing, |code| Start::UsePairing { code, agreed: args.yes })
    })
}

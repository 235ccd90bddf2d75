//! `cuatro play`.

use std::process::ExitCode;

use clap::{ArgGroup, builder::PossibleValuesParser};
use cuatro_client::{
    protocol::{Board, Clock, Level},
    terminal::{Entry, Lang, Start, parse_clock, read_entry},
};

use crate::terminal;

pub const EXAMPLES: &str = "\
Examples:
  cuatro play                                 The menu; needs no server
  cuatro play --level hard                    Your saved game against Hard
  cuatro play --invite --clock 3+2            Show a new room's code and QR
  cuatro play http://HOST:4444/r/K7QM2XPD     Take an invitation's free seat
  cuatro play K7QM-2XPD --server HOST:4444    The same, by its code
  printf '4\\n3\\n' | cuatro play --level easy  Two moves from a script";

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("game").args(["room", "level", "same_screen", "invite", "quick", "sparring", "puzzles", "daily"])),
    group(ArgGroup::new("online").args(["invite", "quick"])),
)]
pub struct Args {
    /// A room's code or link, to take its free seat; a tournament's, to enter it; or your key
    #[arg(value_name = "CODE or LINK")]
    room: Vec<String>,
    /// Play the machine
    #[arg(long, value_parser = PossibleValuesParser::new(Level::KNOWN.iter().map(|l| l.as_str())))]
    level: Option<String>,
    /// Play the unscored sparring rival, from 1 to 10 [default: as you left it]
    #[arg(long, value_name = "STRENGTH", value_parser = clap::value_parser!(u32).range(1..=10))]
    sparring: Option<Option<u32>>,
    /// Solve puzzles at your level
    #[arg(long)]
    puzzles: bool,
    /// Solve today's puzzle
    #[arg(long)]
    daily: bool,
    /// Play someone at this keyboard
    #[arg(long)]
    same_screen: bool,
    /// Open a room for someone to join
    #[arg(long)]
    invite: bool,
    /// Play whoever is waiting
    #[arg(long)]
    quick: bool,
    /// Minutes a side plus seconds a move, like 3+2, or 45s+1 [default: none; any with --quick]
    #[arg(long, requires = "online", value_parser = clock)]
    clock: Option<Clock>,
    /// Let the live list and TV show the invitation's game
    #[arg(long, requires = "invite", conflicts_with_all = ["room", "level", "same_screen", "quick"])]
    listed: bool,
    /// 6x5, 7x6 or 8x7. The levels and the puzzles are always 7x6
    #[arg(long, default_value_t, value_parser = terminal::board, conflicts_with_all = ["room", "level", "puzzles", "daily"])]
    board: Board,
    #[command(flatten)]
    terminal: terminal::Args,
}

fn clock(text: &str) -> Result<Clock, String> {
    parse_clock(text).ok_or_else(|| Lang::English.bad_clock())
}

pub fn run(mut args: Args) -> ExitCode {
    args.terminal.board = args.board;
    args.terminal.run(&args.room, read_entry, |entry| match (entry, args.level) {
        (Some(Entry::Code(code)), _) => Start::Sit(code),
        (Some(Entry::Key(key)), _) => Start::UseKey(key),
        (_, Some(level)) => Start::Against(Level::from_word(&level)),
        _ if args.sparring.is_some() => Start::Sparring(args.sparring.flatten()),
        _ if args.puzzles || args.daily => Start::Puzzles { daily: args.daily },
        _ if args.same_screen => Start::SameScreen,
        _ if args.invite => Start::Invite { clock: args.clock, listed: args.listed },
        _ if args.quick => Start::Quick(args.clock),
        _ => Start::Menu,
    })
}

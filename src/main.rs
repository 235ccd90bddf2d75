//! The `cuatro` command line.

mod admin;
mod backup;
mod bot;
mod check;
mod completions;
mod copy;
mod location;
mod matches;
mod pair;
mod play;
mod positions;
mod program;
mod progress;
mod restore;
mod serve;
mod solve;
mod terminal;
mod think;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};

/// A move's allocations are made on one thread and freed on another, which this does cheaply.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  cuatro                  Run the server, and print the address to open
  cuatro play             Play in this terminal
  cuatro help serve       Say more about one command";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of serve")]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server; this is also what `cuatro` alone does
    #[command(after_help = serve::EXAMPLES)]
    Serve(Box<serve::Args>),
    /// Play in this terminal: the machine, someone beside you, or someone online
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    /// Watch a room, the live list or TV in this terminal
    #[command(after_help = watch::EXAMPLES)]
    Watch(watch::Args),
    /// Be the same player in this terminal and on another device
    #[command(after_help = pair::EXAMPLES)]
    Pair(pair::Args),
    /// Moderate a server that you run
    #[command(after_help = admin::EXAMPLES)]
    Admin(admin::Args),
    /// Copy the database to a new file, even while the server runs
    #[command(after_help = backup::EXAMPLES)]
    Backup(backup::Args),
    /// Put a backup into a data folder
    #[command(after_help = restore::EXAMPLES)]
    Restore(restore::Args),
    /// Say whether a database or a backup is sound
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Copy a data folder into an empty PostgreSQL database, to start a cluster from it
    #[command(after_help = copy::EXAMPLES)]
    Copy(copy::Args),
    /// Print the machine's move for each move string on standard input
    ///
    /// A move string is the columns played, such as 4453, or - for the empty board.
    /// Each answer is a line of MOVES COLUMN DEPTH NODES.
    Think(think::Args),
    /// Print the exact score of each move string on standard input
    ///
    /// A move string is the columns played, such as 4453, or - for the empty board.
    /// Each answer is a line of MOVES SCORE, for the side to move: 0 is a draw, and a loss is the
    /// negative of a win. On a board of C cells, a win with the game's Nth disc scores
    /// (C + 2 - N) / 2, rounded down: on 7x6, 22 minus the discs that the winner plays in all.
    Solve(solve::Args),
    /// Keep a program online, for people to challenge
    #[command(after_help = bot::EXAMPLES)]
    Bot(bot::Args),
    /// Play two programs or levels against each other, and measure them
    #[command(after_help = matches::EXAMPLES)]
    Match(matches::Args),
    /// Print the script that lets a shell complete these commands
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| without_passwords(error).exit());
    match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Serve(args) => serve::run(*args),
        Command::Play(args) => play::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Pair(args) => pair::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Admin(args) => admin::run(args),
        Command::Backup(args) => backup::run(args),
        Command::Restore(args) => restore::run(args),
        Command::Check(args) => check::run(args),
        Command::Copy(args) => copy::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Match(args) => matches::run(args),
        Command::Think(args) => think::run(args),
        Command::Solve(args) => solve::run(args),
    }
}

/// clap quotes an argument that is out of place, and a database's URL may hold a password.
fn without_passwords(error: clap::Error) -> clap::Error {
    let said = error.to_string();
    if error.use_stderr() && ["'postgres://", "'postgresql://"].iter().any(|url| said.contains(url))
    {
        let advice = "a database's URL goes after --database, or in CUATRO_DATABASE";
        return Cli::command().error(ErrorKind::UnknownArgument, advice);
    }
    error
}

//! `cuatro match`: two players against each other, with no server.

mod elo;
mod game;
mod judge;
mod player;
mod report;
mod workers;

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    num::NonZero,
    path::PathBuf,
    process::ExitCode,
    time::Instant,
};

use clap::{ValueHint, builder::NonEmptyStringValueParser};

use self::{game::Schedule, report::Report, workers::Workers};
use crate::program::Limits;

pub const EXAMPLES: &str = "\
Examples:
  cuatro match hard medium
  cuatro match --games 1000 'python3 mine.py' hard
  cuatro match --seed 1 --json --out games.jsonl ./new ./old

A program reads a move string, or - for the empty board, and prints a column from 1 to 7.
It keeps running, one copy for each job. If it fails to answer, it forfeits that game.";

/// What a shell reports for a process ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    /// easy, medium, hard, perfect, or a program's command line in quotes
    #[arg(value_parser = NonEmptyStringValueParser::new(), value_hint = ValueHint::CommandString)]
    a: String,
    /// Its rival, given in the same way
    #[arg(value_parser = NonEmptyStringValueParser::new(), value_hint = ValueHint::CommandString)]
    b: String,
    /// How many games to play; each opening is played once from each side
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Decides the openings and the levels' choices [default: random, and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from the empty board instead of the fair openings
    #[arg(long)]
    empty_board: bool,
    #[command(flatten)]
    limits: Limits,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// Leave out the solver's report on each side's moves
    #[arg(long)]
    no_solver: bool,
    /// Write every game to this file, as a line of JSON each
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> ExitCode {
    match play_and_report(&args) {
        Ok(status) => status,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play_and_report(args: &Args) -> io::Result<ExitCode> {
    let unwritable = |error: io::Error| {
        let path = args.out.clone().unwrap_or_default();
        io::Error::other(format!("cannot write {}: {error}", path.display()))
    };
    // Created first, so that a bad path costs no match.
    let out = args.out.as_ref().map(File::create).transpose().map_err(unwritable)?;
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let schedule = Schedule::new(args.games as usize, seed, !args.empty_board);
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let workers = Workers::new(args.jobs.map_or(cores, |jobs| jobs.get().into()))?;
    let names = [args.a.as_str(), args.b.as_str()];

    let started = Instant::now();
    let games = game::play_all(&workers, &schedule, names, args.limits);
    let mut report = Report::new(names, &schedule, &games, workers.count(), started.elapsed());
    let written = out.map_or(Ok(()), |file| write_games(file, &games));
    if !args.no_solver {
        report.add_accuracy(judge::judge_all(&workers, &games));
    }

    let mut stdout = io::stdout().lock();
    match args.json {
        true => writeln!(stdout, "{}", serde_json::to_string_pretty(&report)?)?,
        false => write!(stdout, "{report}")?,
    }
    written.map_err(unwritable)?;
    Ok(if workers.interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn write_games(file: File, games: &[game::Game]) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    for game in games {
        writeln!(file, "{}", serde_json::to_string(game)?)?;
    }
    file.flush()
}

//! `cuatro match`: two players against each other, or a league of more, with no server.

mod elo;
mod game;
mod judge;
mod league;
mod player;
mod report;
mod workers;

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    num::NonZero,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use clap::{ValueHint, builder::NonEmptyStringValueParser};
use cuatro_engine::internal::Board;
use serde::Serialize;

use self::{game::Schedule, league::LeagueTable, player::Player, report::Report, workers::Workers};
use crate::program::Limits;

pub const EXAMPLES: &str = "\
Examples:
  cuatro match hard medium
  cuatro match --games 1000 'python3 mine.py' hard
  cuatro match --seed 1 --json --out games.jsonl ./new ./old
  cuatro match --games 4 --out league.jsonl --html league.html bots/*

A program reads a move string, or - for the empty board, and prints a column, counted from 1.
It keeps running, one copy for each job. If it fails to answer, it forfeits that game.";

/// What a shell reports for a process ended by Ctrl-C.
const INTERRUPTED: u8 = 130;
/// The status for a command line that cannot be run, as clap gives it.
const USAGE: u8 = 2;
const MOST_PLAYERS: usize = 200;
const MOST_GAMES: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Each is easy, medium, hard, perfect, or a program's command line in quotes. Three or more
    /// play a league
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    #[arg(value_parser = NonEmptyStringValueParser::new(), value_hint = ValueHint::CommandString)]
    players: Vec<String>,
    /// How many games each pair plays; each opening is played once from each side
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// Decides the openings and the levels' choices [default: random, and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The size of the board, from 4x4 to 8x7. Programs find it in CUATRO_BOARD
    #[arg(long, value_name = "COLUMNSxROWS", default_value_t)]
    board: Board,
    /// Start from the empty board instead of the fair openings, which only 7x6 has
    #[arg(long)]
    empty_board: bool,
    #[command(flatten)]
    limits: Limits,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// Leave out the solver's report on each player's moves
    #[arg(long)]
    no_solver: bool,
    /// Write every game to this file, as a line of JSON each. A league goes on from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Write a report with a cross-table and replays
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn refusal(&self) -> Option<String> {
        let (count, board) = (self.players.len(), self.board);
        let is_perfect =
            |name: &String| matches!(Player::new(name, self.limits), Player::Perfect(_));
        if !(2..=MOST_PLAYERS).contains(&count) {
            Some(format!("give from 2 to {MOST_PLAYERS} players"))
        } else if count * (count - 1) / 2 * self.games as usize > MOST_GAMES as usize {
            Some(format!("that is over {MOST_GAMES} games; give fewer --games"))
        } else if board.cell_count() > 42 && self.players.iter().any(is_perfect) {
            Some(format!("perfect cannot solve the opening on {board}; use hard"))
        } else if self.html.is_some() && self.html == self.out {
            Some("--html and --out need a file each".into())
        } else {
            None
        }
    }
}

pub fn run(args: Args) -> ExitCode {
    if let Some(why) = args.refusal() {
        eprintln!("cuatro: {why}");
        return USAGE.into();
    }
    match play_and_report(&args) {
        Ok(status) => status,
        // The reader, such as `head`, has closed the pipe because it has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play_and_report(args: &Args) -> io::Result<ExitCode> {
    let (is_league, out) = (args.players.len() > 2, args.out.as_deref());
    // Files are opened first, so that a bad path is reported before the match is played.
    let create = |path: &Path| File::create(path).map_err(unwritable(path));
    let html =
        args.html.as_deref().map(|path| create(path).map(|file| (file, path))).transpose()?;
    let resumed = || out.filter(|_| is_league).and_then(league::seed_in);
    let seed = args.seed.or_else(resumed).unwrap_or_else(|| rand::random::<u32>().into());
    let fair = !args.empty_board && args.board == Board::CLASSIC;
    let schedule = Schedule::new(args.games as usize, seed, fair, args.board);
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let workers = Workers::new(args.jobs.map_or(cores, |jobs| jobs.get().into()))?;

    let (games, report, written) = if let [a, b] = &args.players[..] {
        let file = out.map(|path| create(path).map(|file| (file, path))).transpose()?;
        let (names, started) = ([a.as_str(), b.as_str()], Instant::now());
        let games = game::play_all(&workers, &schedule, names, args.limits);
        let report = Report::new(names, &schedule, &games, workers.count(), started.elapsed());
        let written = file.map(|(file, path)| write_games(file, &games).map_err(unwritable(path)));
        (games, Some(report), written)
    } else {
        (league::play_all(&workers, &schedule, &args.players, args.limits, out)?, None, None)
    };
    let judge = || judge::judge_all(&workers, args.board, args.players.len(), &games);
    let accuracy = if args.no_solver { None } else { judge() };
    let table = LeagueTable::new(league::names(&args.players), &schedule, &games, accuracy.clone());
    let page = html.map(|(mut file, path)| {
        let page = league::html::page(&table, args.board, &games);
        file.write_all(page.as_bytes()).map_err(unwritable(path))
    });
    match report {
        Some(mut report) => {
            report.add_accuracy(accuracy);
            print(&report, args.json)?;
        }
        None => print(&table, args.json)?,
    }
    written.into_iter().chain(page).collect::<io::Result<()>>()?;
    Ok(if workers.interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn print(result: &(impl Display + Serialize), json: bool) -> io::Result<()> {
    match json {
        true => writeln!(io::stdout(), "{}", serde_json::to_string_pretty(result)?),
        false => write!(io::stdout(), "{result}"),
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("cannot write {}: {error}", path.display()))
}

fn write_games(file: File, games: &[game::Game]) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    for game in games {
        writeln!(file, "{}", serde_json::to_string(game)?)?;
    }
    file.flush()
}

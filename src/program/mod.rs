//! A program that plays by lines: it reads a move string, or `-`, and prints a column.

mod fault;
mod process;

use std::{
    ffi::OsString,
    time::{Duration, Instant},
};

use cuatro_engine::{Column, Position, internal::Board};

pub use self::fault::{Fault, FaultKind};
use self::process::Process;

const MOVE_TIME: Duration = Duration::from_secs(5);
const BANK_TIME: Duration = Duration::from_secs(60);

/// How long a program may take.
#[derive(Clone, Copy, Default, clap::Args)]
#[group(skip)]
pub struct Limits {
    /// The seconds that a program may take for a move [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub move_time: Option<Duration>,
    /// The extra seconds for a program's first move, in which it starts up
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub start_time: Duration,
    /// The extra seconds in a game for a program that asks, as Kaggle's agents do
    /// [default: 60, or 0 with --move-time]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub bank_time: Option<Duration>,
}

impl Limits {
    /// What a program's bank holds when a game begins.
    pub fn bank(self) -> Duration {
        let usual = if self.move_time.is_some() { Duration::ZERO } else { BANK_TIME };
        self.bank_time.unwrap_or(usual)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|s| (0.0..=86_400.0).contains(s));
    seconds.map(Duration::from_secs_f64).ok_or("give 0 to 86400 seconds, like 5 or 0.25")
}

/// A legal move, and how long it took. The time of a process's first move is `None`, since it
/// includes starting up.
pub struct TimedMove {
    pub column: Column,
    pub took: Option<Duration>,
}

/// Started when it is first asked, and again after each fault. Dropping it ends its processes.
pub struct Program {
    command: Vec<OsString>,
    pub limits: Limits,
    process: Option<Process>,
}

impl Program {
    /// `command` is the program and its arguments, and is not empty.
    pub fn new(command: Vec<OsString>, limits: Limits) -> Self {
        Self { command, limits, process: None }
    }

    /// A command line, as the system's shell reads it.
    pub fn in_shell(line: &str, limits: Limits) -> Self {
        let shell = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        Self::new(shell.into_iter().chain([line]).map(OsString::from).collect(), limits)
    }

    /// The program's move after `moves`, which lead to the unfinished `position`. Dropping the
    /// future ends the process, so that its late answer is never taken for the next one. Time over
    /// a move's own comes out of `bank`.
    pub async fn ask(
        &mut self,
        moves: &str,
        position: Position,
        bank: &mut Duration,
    ) -> Result<TimedMove, Fault> {
        let question = if moves.is_empty() { "-" } else { moves };
        let fault = |kind, printed| Fault { kind, position: question.into(), printed };
        let running = self.process.is_some();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.command, position.board())
                .map_err(|error| fault(FaultKind::CannotStart(error.to_string()), String::new()))?,
        };
        let start_up = if running { Duration::ZERO } else { self.limits.start_time };
        let limit = self.limits.move_time.unwrap_or(MOVE_TIME) + start_up;
        let asked = Instant::now();
        let line = process.exchange(question, limit, *bank).await;
        *bank = bank.saturating_sub(asked.elapsed().saturating_sub(limit));
        let took = running.then(|| asked.elapsed());
        let line = line.map_err(|(kind, printed)| fault(kind, printed))?;
        match column_in(&line, question, position.board()) {
            None => Err(fault(FaultKind::NoColumn(position.board().columns()), line)),
            Some(column) if position.play(column).is_err() => {
                Err(fault(FaultKind::FullColumn, line))
            }
            Some(column) => {
                self.process = Some(process);
                Ok(TimedMove { column, took })
            }
        }
    }
}

/// Reads a column alone, or a line of `cuatro think` about the position that was asked.
fn column_in(line: &str, question: &str, board: Board) -> Option<Column> {
    let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
    let column = match words[..] {
        [column] => column,
        [moves, column, _depth, _nodes] if moves == question => column,
        _ => return None,
    };
    board.column(column.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_a_column_or_a_line_of_think_about_the_same_position() {
        for line in ["3", " 3\r", "\u{feff}3", "44 3 5 1200"] {
            assert_eq!(column_in(line, "44", Board::CLASSIC), Column::new(3), "{line}");
        }
        // `44 1` is a line of `cuatro solve`, whose second word is a score.
        for line in ["0", "8", "33", "3.0", "column 3", "3 4", "44 1", "4 3 5 1200"] {
            assert_eq!(column_in(line, "44", Board::CLASSIC), None, "{line}");
        }
    }
}

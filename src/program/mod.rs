//! A program that plays by lines: it reads a move string, or `-`, and prints a column.

mod fault;
mod process;

use std::{
    ffi::OsString,
    time::{Duration, Instant},
};

use cuatro_engine::{Column, Position};

pub use self::fault::{Fault, FaultKind};
use self::process::Process;

/// How long a program may take.
#[derive(Clone, Copy, clap::Args)]
#[group(skip)]
pub struct Limits {
    /// The seconds that a program may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub move_time: Duration,
    /// The extra seconds for a program's first move, in which it starts up
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub start_time: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|s| (0.0..=86_400.0).contains(s));
    seconds.map(Duration::from_secs_f64).ok_or("give 0 to 86400 seconds, like 5 or 0.25")
}

/// A legal move, and how long it took. The time of a process's first move is `None`, since it
/// includes starting up.
pub struct Answer {
    pub column: Column,
    pub took: Option<Duration>,
}

/// Started when it is first asked, and again after each fault. Dropping it ends its processes.
pub struct Program {
    command: Vec<OsString>,
    limits: Limits,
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
    /// future ends the process, so that its late answer is never taken for the next one.
    pub async fn ask(&mut self, moves: &str, position: Position) -> Result<Answer, Fault> {
        let question = if moves.is_empty() { "-" } else { moves };
        let fault = |kind, printed| Fault { kind, position: question.into(), printed };
        let running = self.process.is_some();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.command)
                .map_err(|error| fault(FaultKind::CannotStart(error.to_string()), String::new()))?,
        };
        let start_up = if running { Duration::ZERO } else { self.limits.start_time };
        let asked = Instant::now();
        let line = process.exchange(question, self.limits.move_time + start_up).await;
        let took = running.then(|| asked.elapsed());
        let line = line.map_err(|(kind, printed)| fault(kind, printed))?;
        match column_in(&line, question) {
            None => Err(fault(FaultKind::NoColumn, line)),
            Some(column) if position.play(column).is_err() => {
                Err(fault(FaultKind::FullColumn, line))
            }
            Some(column) => {
                self.process = Some(process);
                Ok(Answer { column, took })
            }
        }
    }
}

/// Reads a column alone, or a line of `cuatro think` about the position that was asked.
fn column_in(line: &str, question: &str) -> Option<Column> {
    let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
    let column = match words[..] {
        [column] => column,
        [moves, column, _depth, _nodes] if moves == question => column,
        _ => return None,
    };
    Column::new(column.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_a_column_or_a_line_of_think_about_the_same_position() {
        for line in ["3", " 3\r", "\u{feff}3", "44 3 5 1200"] {
            assert_eq!(column_in(line, "44"), Column::new(3), "{line}");
        }
        // `44 1` is a line of `cuatro solve`, whose second word is a score.
        for line in ["0", "8", "33", "3.0", "column 3", "3 4", "44 1", "4 3 5 1200"] {
            assert_eq!(column_in(line, "44"), None, "{line}");
        }
    }
}

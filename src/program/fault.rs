//! What a program did wrong, as a sentence for its author.

use std::{fmt, process::ExitStatus, time::Duration};

/// How much of a program's output a message quotes.
const QUOTED_CHARS: usize = 60;
/// What a shell exits with when it cannot find a command.
const NOT_FOUND: i32 = 127;

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The line that it was sent.
    pub position: String,
    pub printed: String,
}

#[derive(Clone, Debug)]
pub enum FaultKind {
    CannotStart(String),
    /// It closed its output, and then exited with this status or went on running.
    Ended(Option<ExitStatus>),
    TimedOut(Duration),
    /// It asked for its bank, and was still thinking after this long.
    OutOfTime(Duration),
    /// It printed without end, or more lines than it was asked for.
    TooMuchOutput,
    /// Its answer is not a number up to this one.
    NoColumn(u8),
    FullColumn,
}

impl Fault {
    /// Whether there is no such program, so that starting it again is no use.
    pub fn is_missing(&self) -> bool {
        match self.kind {
            FaultKind::CannotStart(_) => true,
            FaultKind::Ended(Some(status)) => status.code() == Some(NOT_FOUND),
            _ => false,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let empty = if self.position == "-" { " (the empty board)" } else { "" };
        write!(f, "in position {}{empty} it printed ", self.position)?;
        // Debug formatting escapes control characters, which a terminal would obey.
        match self.printed.char_indices().nth(QUOTED_CHARS) {
            _ if self.printed.is_empty() => write!(f, "nothing"),
            Some((end, _)) => write!(f, "{:?}…", &self.printed[..end]),
            None => write!(f, "{:?}", self.printed),
        }?;
        match &self.kind {
            FaultKind::CannotStart(cause) => write!(f, ": it cannot be started: {cause}"),
            _ if self.is_missing() => write!(f, ": the command was not found"),
            FaultKind::Ended(Some(status)) if status.success() => {
                write!(f, " and exited; a program keeps reading lines until its input ends")
            }
            FaultKind::Ended(Some(status)) => write!(f, " and crashed ({status})"),
            FaultKind::Ended(None) => write!(f, " and closed its output"),
            FaultKind::TimedOut(limit) => write!(
                f,
                " and gave no answer in {} s; end each answer with a newline, and flush it",
                limit.as_secs_f64()
            ),
            FaultKind::OutOfTime(limit) => write!(
                f,
                " and was still thinking after {:.1} s; see --move-time and --bank-time",
                limit.as_secs_f64()
            ),
            FaultKind::TooMuchOutput => {
                write!(f, ", which is more than one answer; print notes to standard error")
            }
            FaultKind::NoColumn(last) => write!(f, ", which is not a column from 1 to {last}"),
            FaultKind::FullColumn => write!(f, ", and that column is full"),
        }
    }
}

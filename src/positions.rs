//! The input of `think` and `solve`: one position a line, answered line by line.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Write};
use std::process::ExitCode;

use cuatro_engine::Position;

/// Stands for the empty board, whose move string has no characters.
const EMPTY_BOARD: &str = "-";
/// Editors on Windows put it first in a file, and `cat` carries it to later lines.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Prints `MOVES ANSWER` for each position on standard input. A line that has no answer is
/// reported on standard error, and makes the exit status 1 once the rest are done.
pub fn answer_each<E: Display>(answer: impl FnMut(Position) -> Result<String, E>) -> ExitCode {
    match answer_lines(io::stdin().lock(), io::stdout().lock(), answer) {
        Ok(status) => status,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

fn answer_lines<E: Display>(
    input: impl BufRead,
    mut output: impl Write,
    mut answer: impl FnMut(Position) -> Result<String, E>,
) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (line, number) in input.split(b'\n').zip(1_u64..) {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let Some(word) = line.trim_start_matches(BYTE_ORDER_MARK).split_whitespace().next() else {
            continue;
        };
        let answered = Position::from_moves(if word == EMPTY_BOARD { "" } else { word })
            .map_err(|error| error.to_string())
            .and_then(|position| answer(position).map_err(|error| error.to_string()));
        match answered {
            Ok(answered) => writeln!(output, "{word} {answered}")?,
            Err(message) => {
                eprintln!("line {number}: {message}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

//! The input of `think` and `solve`: one position a line, answered line by line.

use std::fmt::Display;
use std::io::{self, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use cuatro_engine::Position;
use encoding_rs_io::DecodeReaderBytes;

/// Stands for the empty board, whose move string has no characters.
const EMPTY_BOARD: &str = "-";
/// Editors on Windows put it first in a file, and `cat` carries it to later lines.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Far more than any move string. The rest of a line is dropped, so memory stays bounded.
const LINE_BYTES: usize = 4096;

/// Prints `MOVES ANSWER` for each position on standard input. A line that has no answer is
/// reported on standard error, and makes the exit status 1 once the rest are done.
pub fn answer_each<E: Display>(answer: impl FnMut(Position) -> Result<String, E>) -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("Type one move string a line, such as 4453. Ctrl-C ends.");
    }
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
    input: impl Read,
    mut output: impl Write,
    mut answer: impl FnMut(Position) -> Result<String, E>,
) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (line, number) in lines(input).zip(1_u64..) {
        let line = line?;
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

/// Lines that end in LF, CRLF or CR, in UTF-8 or in the UTF-16 that PowerShell writes.
fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = BufReader::new(DecodeReaderBytes::new(input)).bytes();
    let mut after_return = false;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let byte = match bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(error)),
                None if line.is_empty() => return None,
                None => break,
            };
            match (std::mem::replace(&mut after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => break,
                _ if line.len() < LINE_BYTES => line.push(byte),
                _ => {}
            }
        }
        Some(Ok(String::from_utf8_lossy(&line).into_owned()))
    })
}

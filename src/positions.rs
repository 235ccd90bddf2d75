//! The input of `think` and `solve`: one position a line, answered line by line.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use cuatro_engine::Position;
use cuatro_engine::internal::notation::{self, Cause};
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
    input: impl BufRead,
    mut output: impl Write,
    mut answer: impl FnMut(Position) -> Result<String, E>,
) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (line, number) in lines(decoded(input)?).zip(1_u64..) {
        let line = line?;
        let line = line.trim_start_matches(BYTE_ORDER_MARK).trim();
        if line.is_empty() {
            continue;
        }
        let answered = read_line(line, number).and_then(|(moves, position)| {
            Ok((moves, answer(position).map_err(|error| error.to_string())?))
        });
        match answered {
            Ok((moves, answered)) => writeln!(output, "{moves} {answered}")?,
            Err(message) => {
                eprintln!("line {number}: {message}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

/// A line's move string and position. A first word that is a move string is all that counts, so
/// that a file may have scores or notes after it. Any other line goes to the position reader.
fn read_line(line: &str, number: u64) -> Result<(String, Position), String> {
    let word = line.split_whitespace().next().unwrap_or_default();
    match Position::from_moves(if word == EMPTY_BOARD { "" } else { word }) {
        Ok(position) => {
            if word.len() <= 2 && word != line {
                warn_of_a_list(line, word, number);
            }
            Ok((word.into(), position))
        }
        Err(error) => match notation::read(line) {
            Ok(reading) if reading.moves.is_empty() => Err(error.to_string()),
            // A heading such as "Feb" spells columns too.
            Ok(reading) if !line.contains(|c: char| c.is_numeric()) => {
                Err(format!("{error}; if the letters are columns, write {}", reading.moves))
            }
            Ok(reading) => Ok((reading.moves, reading.position)),
            // A score after a bad move string must not be blamed for it.
            Err(_) if word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) => {
                Err(error.to_string())
            }
            Err(why) => Err(why.to_string()),
        },
    }
}

/// `4 4 5 3` is answered as `4`, which is seldom what was meant.
fn warn_of_a_list(line: &str, word: &str, number: u64) {
    let meant = match notation::read(line) {
        Ok(list) if list.moves.len() > word.len() => format!("write {}", list.moves),
        Err(why) if why.cause != Cause::NotAColumn && line.split_whitespace().count() > 2 => {
            why.to_string()
        }
        _ => return,
    };
    eprintln!("line {number}: warning: only {word} is read; for the whole list, {meant}");
}

/// The input as UTF-8; PowerShell writes UTF-16. The decoder waits for three bytes before it gives
/// any, and `4\n` has two, so it only gets input that starts as UTF-16's byte-order mark does.
fn decoded<'a>(mut input: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match input.fill_buf()? {
        [0xfe | 0xff, ..] => Box::new(DecodeReaderBytes::new(input)),
        _ => Box::new(input),
    })
}

/// Lines that end in LF, CRLF or CR.
fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = BufReader::new(input).bytes();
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

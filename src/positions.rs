//! The input of `think` and `solve`: one position a line, answered line by line.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use cuatro_engine::internal::{Board, notation};
use cuatro_engine::{Position, SolveError, Solver};
use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;

/// Stands for the empty board, whose move string has no characters.
const EMPTY_BOARD: &str = "-";
/// Editors on Windows put it first in a file, and `cat` carries it to later lines.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most that is read of a line, far more than any move string. The rest is dropped, so memory
/// stays bounded.
const LINE_BYTES: usize = 4096;

/// The end of both commands' help.
pub const HELP: &str = "\
A line is a move string, which a score or a note may follow, or a list such as 4 4 5 3.
A bad or finished position is reported with its line number, the rest goes on, and the
exit status is 1.";

/// How answers and refusals are written.
#[derive(Clone, Copy)]
pub enum Format {
    /// `MOVES ANSWER`, and refusals on standard error.
    Words,
    /// One object for each line, refused ones too.
    Json,
}

/// Answers each position on standard input. A line that has no answer makes the exit status 1 once
/// the rest are done.
pub fn answer_each<A: Display + Serialize>(
    board: Board,
    format: Format,
    answer: impl FnMut(Position) -> Result<A, SolveError>,
) -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("Type one move string a line, such as 4433. Ctrl-C ends.");
    }
    match answer_lines(board, format, answer) {
        Ok(status) => status,
        // The reader, such as `head`, has closed the pipe because it has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply<'a, A> {
    Answered {
        moves: String,
        #[serde(flatten)]
        answer: A,
    },
    Refused {
        input: &'a str,
        error: String,
    },
}

fn answer_lines<A: Display + Serialize>(
    board: Board,
    format: Format,
    mut answer: impl FnMut(Position) -> Result<A, SolveError>,
) -> io::Result<ExitCode> {
    let (mut status, mut output) = (ExitCode::SUCCESS, io::stdout().lock());
    for (line, number) in lines(decoded(io::stdin().lock())?).zip(1_u64..) {
        let line = line?;
        let input = line.trim_start_matches(BYTE_ORDER_MARK).trim();
        if input.is_empty() {
            continue;
        }
        let reply = read_line(input, board).and_then(|(moves, position)| {
            let answer = answer(position).map_err(|error| error.to_string())?;
            Ok(Reply::Answered { moves, answer })
        });
        let reply = reply.unwrap_or_else(|error| {
            status = ExitCode::FAILURE;
            Reply::Refused { input, error }
        });
        match (format, &reply) {
            (Format::Json, _) => writeln!(output, "{}", serde_json::to_string(&reply)?)?,
            (Format::Words, Reply::Answered { moves, answer }) => {
                let moves = if moves.is_empty() { EMPTY_BOARD } else { moves };
                writeln!(output, "{moves} {answer}")?;
            }
            (Format::Words, Reply::Refused { error, .. }) => eprintln!("line {number}: {error}"),
        }
    }
    Ok(status)
}

/// A line's move string and position. A move string may have a score or a note after it. Any other
/// line goes to the position reader, which reads it whole or refuses it.
fn read_line(line: &str, board: Board) -> Result<(String, Position), String> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (moves, rest) = (if word == EMPTY_BOARD { "" } else { word }, rest.trim());
    match board.position(moves) {
        Ok(position) if moves.is_empty() || !may_be_more_moves(moves, rest, board) => {
            Ok((moves.into(), position))
        }
        Ok(position) => {
            let is_its_score =
                Solver::book_score(position).is_some_and(|it| rest.parse() == Ok(it));
            match notation::read(line, board) {
                Ok(list) if is_its_score && list.moves != moves => Err(format!(
                    "this may be a list, or a position and its score; write {} or {moves}",
                    list.moves
                )),
                Ok(reading) => Ok((reading.moves, reading.position)),
                Err(_) if is_its_score => Ok((moves.into(), position)),
                Err(why) => Err(why.to_string()),
            }
        }
        Err(error) => match notation::read(line, board) {
            Ok(reading) if reading.moves.is_empty() => Err(error.to_string()),
            // A heading such as "Feb" also spells columns, so letters alone are not taken as moves.
            Ok(reading) if !line.contains(|c: char| c.is_numeric()) => {
                Err(format!("{error}; if the letters are columns, write {}", reading.moves))
            }
            Ok(reading) => Ok((reading.moves, reading.position)),
            // If the move string is bad, report that, and not the score that follows it.
            Err(_) if word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) => {
                Err(error.to_string())
            }
            Err(why) => Err(why.to_string()),
        },
    }
}

/// Whether what follows a move string may go on with it, as in `4 4 5 3` or `4453 2677`.
fn may_be_more_moves(moves: &str, rest: &str, board: Board) -> bool {
    let words: Vec<&str> = rest.split_whitespace().collect();
    let Some(next) = words.first() else { return false };
    if moves.len() <= 2 {
        let is_loss = next.parse::<i8>().is_ok_and(i8::is_negative);
        return !is_loss
            && rest.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
    }
    let is_column = |c: char| c.to_digit(10).is_some_and(|it| board.column(it as u8).is_some());
    let in_equal_groups = next.len() == moves.len();
    let one_by_one = words.len() > 1 && words.iter().all(|word| word.len() == 1);
    words.iter().all(|word| word.chars().all(is_column)) && (in_equal_groups || one_by_one)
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

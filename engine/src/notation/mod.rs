//! Reads a position from what people type and paste: a list of moves, a record, a link, a line of our own
//! commands' output, or a picture of the board. Text with two meanings is refused, never guessed.

mod link;
mod list;
mod output;
mod picture;
mod record;
mod unreadable;

pub use unreadable::{Cause, Unreadable};

use self::record::Record;
use crate::{Board, MovesErrorKind, Position};

/// The longest text that is read. A picture in emoji, with a frame, takes under half of it.
pub const MAX_BYTES: usize = 4096;

/// A position that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// A move string that leads to it.
    pub moves: String,
    /// The position, which may be a finished one.
    pub position: Position,
    /// False for a picture: `moves` is then one order that gives those discs.
    pub order_known: bool,
    /// Whether a link, a record or a picture shows that seat 2, with the yellow discs, played first.
    pub seat_two_started: bool,
}

/// The position that `text` stands for on `board`. No text, or `-`, is the empty board.
///
/// # Errors
/// If the text is no position, could be more than one, or is of another board.
pub fn read(text: &str, board: Board) -> Result<Reading, Unreadable> {
    read_any(text, board).map_err(|fault| fault.on(board))
}

/// The board that `text` says it is of, as a link's `board=8x7` or a record's `[Board "8x7"]` does.
pub fn named_board(text: &str) -> Option<Board> {
    (text.len() <= MAX_BYTES).then(|| board_name(&normalised(text))?.parse().ok())?
}

fn board_name(text: &str) -> Option<String> {
    if let Some(record) = Record::find(&lines(text)) {
        return record.board_name().map(|name| name.replace('x', "×"));
    }
    let text = text.to_lowercase();
    let marks = ["?board=", "&board=", "[board \"", "\"board\":\"", "\"board\": \""];
    let (_, rest) = marks.iter().find_map(|mark| text.split_once(mark))?;
    let name: String =
        rest.chars().take_while(|c| c.is_ascii_digit() || "x×".contains(*c)).collect();
    name.contains(['x', '×']).then(|| name.replace('x', "×"))
}

fn read_any(text: &str, board: Board) -> Result<Reading, Unreadable> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLong.into());
    }
    let text = normalised(text);
    if let Some(name) = board_name(&text).filter(|name| name.parse() != Ok(board)) {
        return Err(Unreadable::new(Cause::BoardSize, name));
    }
    let lines = lines(&text);
    if let Some(record) = Record::find(&lines) {
        let reading = played(list::moves(&record.moves()?, board)?, board)?;
        return Ok(Reading { seat_two_started: record.seat_two_started(), ..reading });
    }
    if let Some(link) = link::find(&lines)? {
        let seat_two_started = link::names_seat_two(link);
        return Ok(Reading { seat_two_started, ..read_moves(&link::moves(link)?, board)? });
    }
    // Our terminal prints the moves under the board, and they say more than the picture.
    if let Some(moves) = labelled(&lines)? {
        let reading = read_moves(&moves, board)?;
        let seat_two_started = picture::starts_with_seat_two(&lines, &reading.moves, board);
        return Ok(Reading { seat_two_started, ..reading });
    }
    match picture::read(&lines, board) {
        Some(reading) => reading,
        None => read_moves(&lines.join("\n"), board),
    }
}

fn read_moves(text: &str, board: Board) -> Result<Reading, Unreadable> {
    let lines: Vec<&str> = text.lines().collect();
    let outputs = lines.iter().filter_map(|line| output::moves(line, board)).collect::<Vec<_>>();
    match outputs[..] {
        [] => played(list::moves(text, board)?, board),
        [moves] if lines.len() == 1 => played(list::moves(moves, board)?, board),
        _ => Err(Cause::SeveralPositions.into()),
    }
}

/// Plays a string of digits.
fn played(moves: String, board: Board) -> Result<Reading, Unreadable> {
    match board.position(&moves) {
        Ok(position) => Ok(Reading { moves, position, order_known: true, seat_two_started: false }),
        Err(error) => {
            let cause = match error.kind() {
                MovesErrorKind::NotAColumn => Cause::NotAColumn,
                MovesErrorKind::ColumnFull => Cause::ColumnFull,
                MovesErrorKind::GameOver => Cause::GameOver,
            };
            let number = error.move_number();
            Err(Unreadable::at(cause, number, &moves[number - 1..number]))
        }
    }
}

/// Undoes what keyboards, word processors and chat apps do to text.
fn normalised(text: &str) -> String {
    let plain = |c| match c {
        // Marks of byte order, direction and emoji style.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2066}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => None,
        // Full-width forms, from East Asian keyboards.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '‘' | '’' | '“' | '”' | '«' | '»' | '`' => Some('"'),
        '\r' | '\n' => Some('\n'),
        '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Leaves out blank lines, a copied terminal session's commands and a chat message's code fences.
fn lines(text: &str) -> Vec<&str> {
    let is_blank = |line: &str| line.trim_matches([' ', '"']).is_empty();
    text.lines().filter(|line| !is_blank(line) && !line.starts_with("$ ")).collect()
}

/// The words that introduce a list of moves, as in `Moves: 4453` or `{"moves": "4453"}`.
const LABELS: [&str; 9] = [
    "moves",
    "pos",
    "position",
    "sequence",
    "history",
    "jugadas",
    "movimientos",
    "posición",
    "posicion",
];

fn is_label(word: &str) -> bool {
    LABELS.contains(&word.to_lowercase().as_str())
}

/// The moves under the one label in `lines`, if there is one.
fn labelled(lines: &[&str]) -> Result<Option<String>, Unreadable> {
    let text = lines.join("\n");
    let mut values = text.match_indices([':', '=']).filter_map(|(at, _)| {
        let label = text[..at].trim_end_matches([' ', '"']);
        let label = label.rsplit(|c: char| !c.is_alphabetic()).next()?;
        is_label(label).then(|| value(&text[at + 1..]))
    });
    match (values.next(), values.next()) {
        (_, Some(_)) => Err(Cause::SeveralPositions.into()),
        (value, None) => Ok(value.map(String::from)),
    }
}

/// A value in quotes or brackets ends with them. Any other goes on to the next line of prose.
fn value(rest: &str) -> &str {
    let rest = rest.trim();
    let end = match rest.chars().next() {
        Some('"') => rest[1..].find('"').map(|at| at + 2),
        Some('[') => rest.find(']').map(|at| at + 1),
        _ => rest.match_indices('\n').map(|(at, _)| at).find(|&at| is_prose(&rest[at + 1..])),
    };
    &rest[..end.unwrap_or(rest.len())]
}

/// Whether `text` starts with a word that no list of moves has.
fn is_prose(text: &str) -> bool {
    let word = text.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    !word.is_empty() && !list::knows(&word.to_lowercase())
}

//! Lists of moves: `4453`, `[4, 4, 5, 3]`, `1. 4 4 2. 5 3`, `d1 d2 e1 c1`, `ddec`, `R4 Y4`.

use super::{Cause, Unreadable};
use crate::Board;

const SEPARATORS: &str = ",;:|/-_>→.()[]\"'*";
/// Marks of a good, bad or winning move.
const ANNOTATIONS: [char; 4] = ['!', '?', '+', '#'];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];
const FILLERS: [&str; 4] = ["col", "column", "columna", "plays"];
const PLAYERS: [&str; 14] = [
    "r",
    "y",
    "x",
    "o",
    "red",
    "yellow",
    "black",
    "white",
    "rojo",
    "rojas",
    "amarillo",
    "amarillas",
    "🔴",
    "🟡",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    /// A run of digits.
    Digits(&'a str),
    /// A column's letter, with the digits right after it, which are its row.
    Cell(char, &'a str),
    /// `2.`, `2)` or `2:`.
    MoveNumber(usize),
    Player(&'a str),
}

/// Whether a word in lower case can be part of a list.
pub fn knows(word: &str) -> bool {
    FILLERS.contains(&word) || PLAYERS.contains(&word) || word.chars().all(is_column_letter)
}

fn is_column_letter(c: char) -> bool {
    matches!(c, 'a'..='h')
}

/// The digits of the columns played. Whether they are legal is for the caller to find.
pub fn moves(text: &str, board: Board) -> Result<String, Unreadable> {
    let text = without_notes(&text.to_lowercase());
    let tokens = tokens(&text)?;
    check_numbers(&tokens)?;
    check_players(&tokens)?;
    let groups: Vec<&str> = tokens
        .iter()
        .filter_map(|token| if let Token::Digits(digits) = token { Some(*digits) } else { None })
        .collect();
    match (tokens.iter().any(|token| matches!(token, Token::Cell(..))), groups.first()) {
        (false, _) => from_digits(&groups, &text, board),
        (true, None) => from_cells(&tokens, board),
        (true, Some(_)) => {
            // The list mixes digits and letters. The error names whichever kind came second.
            let plays = || tokens.iter().filter(|token| discs(token) > 0);
            let kind = plays().next().map(std::mem::discriminant);
            let same = plays().take_while(|token| Some(std::mem::discriminant(*token)) == kind);
            let before: Vec<&Token> = same.collect();
            let found = match plays().nth(before.len()) {
                Some(Token::Cell(letter, _)) => letter.to_string(),
                _ => groups[0].into(),
            };
            let number = before.into_iter().map(discs).sum::<usize>() + 1;
            Err(Unreadable::at(Cause::NotAColumn, number, found))
        }
    }
}

/// Drops what a game record adds to its moves: `[Tag "…"]` lines, `{comments}` and the result.
fn without_notes(text: &str) -> String {
    let is_tag = |line: &&str| {
        let inside = line.trim().strip_prefix('[').and_then(|line| line.strip_suffix("\"]"));
        inside.is_some_and(|inside| inside.starts_with(char::is_alphabetic))
    };
    let mut text = text.lines().filter(|line| !is_tag(line)).collect::<Vec<_>>().join("\n");
    // Braces around the whole text are a list's, as in C.
    while let Some(open) = text.rfind('{')
        && let Some(length) = text[open..].find('}')
    {
        let inside = text[open + 1..open + length].to_owned();
        let whole = text.trim().len() == length + 1;
        text.replace_range(open..=open + length, if whole { &inside } else { " " });
    }
    match text.trim_end().rsplit_once(char::is_whitespace) {
        Some((moves, last)) if RESULTS.contains(&last) => moves.into(),
        None if RESULTS.contains(&text.trim_end()) => String::new(),
        _ => text,
    }
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, Unreadable> {
    // In `4.4.5.3` and `4:4:5:3` the marks only separate.
    let numbered = text.trim().contains(|c: char| c.is_whitespace() || c.is_alphabetic());
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let length = match first {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            _ => first.len_utf8(),
        };
        let before = &text[..text.len() - rest.len()];
        let (word, after) = rest.split_at(length);
        rest = after;
        if first.is_ascii_digit() {
            let marked = after.starts_with(['.', ')', ':']) && is_move_number(before, after);
            match tokens.last_mut() {
                Some(Token::Cell(_, row)) if before.ends_with(is_column_letter) => *row = word,
                _ if numbered && marked => {
                    tokens.push(Token::MoveNumber(word.parse().unwrap_or(usize::MAX)));
                }
                _ => tokens.push(Token::Digits(word)),
            }
        } else if PLAYERS.contains(&word) {
            tokens.push(Token::Player(word));
        } else if word.chars().all(is_column_letter) {
            tokens.extend(word.chars().map(|letter| Token::Cell(letter, "")));
        } else if !is_punctuation(word, first, before, after) {
            let number = tokens.iter().map(discs).sum::<usize>() + 1;
            return Err(Unreadable::at(Cause::NotAColumn, number, word));
        }
    }
    Ok(tokens)
}

/// Whether digits with a mark after them number a move. The mark may instead be a full stop or a
/// closing bracket.
fn is_move_number(before: &str, after: &str) -> bool {
    let closes =
        after.starts_with(')') && before.matches('(').count() > before.matches(')').count();
    !closes && after.contains(char::is_alphanumeric)
}

fn is_punctuation(word: &str, first: char, before: &str, after: &str) -> bool {
    // A hyphen joins two moves or stands alone. Before a digit only, it is a minus sign.
    let minus = first == '-'
        && after.starts_with(|c: char| c.is_ascii_digit())
        && !before.ends_with(char::is_alphanumeric);
    let annotates = ANNOTATIONS.contains(&first)
        && before.trim_end_matches(ANNOTATIONS).ends_with(char::is_alphanumeric)
        && !after.starts_with(char::is_alphanumeric);
    let separates = first.is_whitespace() || SEPARATORS.contains(first) && !minus;
    separates || annotates || FILLERS.contains(&word)
}

fn discs(token: &Token) -> usize {
    match token {
        Token::Digits(digits) => digits.len(),
        Token::Cell(..) => 1,
        Token::MoveNumber(_) | Token::Player(_) => 0,
    }
}

/// Numbers go up from 1, before every disc or before every pair. A list that starts later or skips
/// one has lost moves. `2... 3` repeats the number for the second player.
fn check_numbers(tokens: &[Token]) -> Result<(), Unreadable> {
    let (mut played, mut by_disc, mut by_pair) = (0, true, true);
    for token in tokens {
        if let Token::MoveNumber(number) = *token {
            by_disc &= number == played + 1;
            by_pair &= number == played / 2 + 1;
            if !by_disc && !by_pair {
                return Err(Unreadable::new(Cause::MoveNumbers, number));
            }
        }
        played += discs(token);
    }
    Ok(())
}

/// Where a list names players, it names one before each move, and they take turns.
fn check_players(tokens: &[Token]) -> Result<(), Unreadable> {
    let (mut played, mut named, mut last) = (0, 0, "");
    for token in tokens {
        if let Token::Player(player) = *token {
            if named != played {
                return Err(Unreadable::at(Cause::NotAColumn, played + 1, player));
            }
            if player == last {
                return Err(Unreadable::at(Cause::SamePlayerTwice, played + 1, player));
            }
            (named, last) = (named + 1, player);
        }
        played += discs(token);
    }
    match named {
        0 => Ok(()),
        _ if named == played => Ok(()),
        _ => Err(Unreadable::at(Cause::NotAColumn, named, last)),
    }
}

fn from_digits(groups: &[&str], text: &str, board: Board) -> Result<String, Unreadable> {
    let joined = groups.concat();
    let last_column = char::from(b'0' + board.columns());
    // In `4 4 5 3 10`, the last is one wrong move and not two.
    let is_single = |group: &&&str| group.len() == 1;
    if let Some(wide) = groups.iter().position(|group| group.len() == 2 && group.ends_with('0'))
        && groups.len() > 2
        && groups.iter().filter(is_single).count() == groups.len() - 1
    {
        return Err(Unreadable::at(Cause::NotAColumn, wide + 1, groups[wide]));
    }
    if joined.contains('0') && joined.chars().all(|digit| digit < last_column) {
        let from_one = joined.bytes().map(|digit| char::from(digit + 1)).collect();
        let move_number = joined.find('0').map(|index| index + 1);
        let fault = Unreadable { move_number, ..Cause::CountedFromZero.into() };
        return Err(fault.offering([from_one]));
    }
    if groups.len() < 2 || joined.contains(|digit| digit == '0' || digit > last_column) {
        return Ok(joined);
    }
    let (last, others) = (groups[groups.len() - 1], &groups[..groups.len() - 1]);
    if groups.iter().all(|group| group.len() == 1) {
        return match rows_of_a_table(text).filter(|moves| *moves != joined) {
            Some(moves) => Err(Unreadable::from(Cause::AmbiguousGroups).offering([moves, joined])),
            None => Ok(joined),
        };
    }
    if text.lines().count() == groups.len() {
        return Err(Cause::SeveralPositions.into());
    }
    let in_pairs = others.iter().all(|group| group.len() == 2) && last.len() <= 2;
    let other_meaning = match groups {
        _ if !in_pairs => Some(groups[0].to_owned()),
        // A position and its score.
        [moves, score] if score.len() == 1 => Some((*moves).to_owned()),
        _ => as_cells(&joined),
    };
    match other_meaning {
        Some(other) => Err(Unreadable::from(Cause::AmbiguousGroups).offering([joined, other])),
        None => Ok(joined),
    }
}

/// The moves of a table whose first column counts its lines, with no mark after the numbers.
fn rows_of_a_table(text: &str) -> Option<String> {
    let rows: Vec<String> =
        text.lines().map(|line| line.chars().filter(char::is_ascii_digit).collect()).collect();
    let counts = |(row, digit): (&String, char)| row.len() > 1 && row.starts_with(digit);
    let is_table = rows.len() > 1 && rows.iter().zip('1'..).all(counts);
    is_table.then(|| rows.iter().map(|row| &row[1..]).collect())
}

/// The columns, if each pair of digits is a column and the row where its disc lands.
fn as_cells(digits: &str) -> Option<String> {
    let (cells, rest) = digits.as_bytes().as_chunks::<2>();
    let mut moves = String::new();
    for &[column, row] in cells {
        moves.push(column.into());
        (usize::from(row - b'0') == moves.matches(char::from(column)).count()).then_some(())?;
    }
    rest.is_empty().then_some(moves)
}

fn from_cells(tokens: &[Token], board: Board) -> Result<String, Unreadable> {
    let rows = usize::from(board.rows());
    let mut moves = String::new();
    // The first disc lands at the bottom, so its row shows which way the rows count.
    let mut from_top = false;
    for token in tokens {
        let Token::Cell(letter, row) = *token else { continue };
        let column = char::from(letter as u8 - b'a' + b'1');
        if letter as u8 - b'a' >= board.columns() {
            return Err(Unreadable::at(Cause::NotAColumn, moves.len() + 1, letter));
        }
        from_top |= moves.is_empty() && row.parse() == Ok(rows);
        moves.push(column);
        let height = moves.matches(column).count();
        // A disc in a full column is the caller's to report.
        if height <= rows && !row.is_empty() {
            let lands = if from_top { rows + 1 - height } else { height };
            if row.parse() != Ok(lands) {
                return Err(Unreadable::at(Cause::WrongRow, moves.len(), format!("{letter}{row}")));
            }
        }
    }
    Ok(moves)
}

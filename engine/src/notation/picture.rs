//! Pictures of the board in text: letters, emoji, framed tables, and arrays of 0, 1 and 2.

use std::collections::{BTreeSet, HashSet};

use super::{Cause, Reading, Unreadable};
use crate::{Board, Column, Side};

const BLANK: char = ' ';
/// What stands for an empty cell. Where a picture has several, the later ones are discs.
const EMPTY: &str = " .·•_-0*□⬜⬛⚪⚫○";
/// What stands for seat 2's discs: our terminal's `o`, an array's `2`, and yellow.
const SEAT_TWO: &str = "o2y🟡🟨";
const RULERS: [&str; 3] = ["123456789", "012345678", "abcdefghi"];
/// Fewer lines or cells than this are more likely to be a list.
const FEWEST_ROWS: usize = 3;
const FEWEST_CELLS: usize = 4;

type Row = Vec<char>;

/// `None` if `lines` are no picture.
pub fn read(lines: &[&str], board: Board) -> Option<Result<Reading, Unreadable>> {
    let (columns, height) = (usize::from(board.columns()), usize::from(board.rows()));
    let rows = rows(lines, columns, height)?;
    let width = rows.iter().map(Vec::len).find(|&width| width != columns).unwrap_or(columns);
    Some(match (width, rows.len()) {
        size if size == (columns, height) => position(rows, board),
        (width, height) => Err(Unreadable::new(Cause::BoardSize, format!("{width}×{height}"))),
    })
}

/// Whether `lines` hold a picture in which the first disc of `moves` is seat 2's.
pub fn starts_with_seat_two(lines: &[&str], moves: &str, board: Board) -> bool {
    let first_disc = || {
        let rows = rows(lines, board.columns().into(), board.rows().into())?;
        let column = moves.chars().next()?.to_digit(10)?.checked_sub(1)?;
        rows.last()?.get(column as usize).copied()
    };
    first_disc().is_some_and(|disc| SEAT_TWO.contains(disc))
}

/// The picture's cells, from the top, without its frame, rulers and captions.
fn rows(lines: &[&str], width: usize, height: usize) -> Option<Vec<Row>> {
    let mut rows: Vec<Row> = lines.iter().map(|line| cells(line, width)).collect();
    let is_ruler = |row: &Row| {
        row.len() >= FEWEST_CELLS && RULERS.iter().any(|it| it.starts_with(&String::from_iter(row)))
    };
    rows.retain(|row| !is_ruler(row));

    // An array, or a picture that a one-line field has flattened.
    let flat = rows.concat();
    // A picture of 6 × 7 has as many cells as one of 7 × 6, and is not one.
    let is_other_size = rows.len() >= FEWEST_CELLS
        && rows.iter().all(|row| row.len() == rows[0].len())
        && rows[0].len() >= FEWEST_CELLS
        && rows[0].len() != width;
    if flat.len() == width * height && kinds(&flat).len() <= 3 && !is_other_size {
        return Some(flat.chunks(width).map(Vec::from).collect());
    }

    let is_numbered = |row: &Row| row.len() == width + 1 && row[0].is_ascii_digit();
    let numbers: Row = rows.iter().filter(|row| is_numbered(row)).map(|row| row[0]).collect();
    if kinds(&numbers).len() == height {
        rows.iter_mut().filter(|row| is_numbered(row)).for_each(|row| _ = row.remove(0));
    }
    let is_rule = |row: &Row| row.iter().all(|&c| "-=_+~‾".contains(c));
    // Four symbols are more often a caption or a line of a numbered list than a row.
    let is_narrow = rows.iter().all(|row| row.len() <= FEWEST_CELLS)
        && !lines.iter().any(|line| line.trim_start().starts_with("1."));
    let shortest = if is_narrow || width == FEWEST_CELLS { FEWEST_CELLS } else { FEWEST_CELLS + 1 };
    let is_caption = |row: &Row| row.len() < shortest || kinds(row).len() > 4;
    rows.retain(|row| !is_caption(row) && (row.len() == width || !is_rule(row)));
    // A rule as wide as the board looks like an empty row, which is never the last.
    if rows.len() > height {
        rows.pop_if(|row| is_rule(row));
    }
    if rows.len() > height && is_rule(&rows[0]) {
        rows.remove(0);
    }
    let symbols = kinds(&rows.concat());
    // The lines of a numbered list, such as `10. 1 2`, have few symbols too.
    let drawn = symbols.len() <= 5
        && symbols.iter().any(|&c| EMPTY.contains(c))
        && !lines
            .iter()
            .any(|line| ["1. ", "10."].iter().any(|it| line.trim_start().starts_with(it)));
    let full = symbols.len() <= 3 && rows.len() == height;
    (rows.len() >= FEWEST_ROWS && (drawn || full)).then_some(rows)
}

/// One symbol for each cell of a line.
fn cells(line: &str, width: usize) -> Row {
    // Arrays often have 1 and -1 for the sides. Our terminal has winning discs in capitals.
    let is_array = line.contains(['0', ',', '[']) || line.split_whitespace().any(|w| w == "-1");
    let line = if is_array { line.replace("-1", "2") } else { line.into() }.to_lowercase();
    let is_frame = |c: char| {
        c.is_whitespace() || "|[](){},;/\"'".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
    };
    // Between bars, commas or tabs, a cell may be left blank.
    for divider in ['|', '│', '┃', '║', ',', ';', '\t'] {
        let mut fields: Vec<Row> = line
            .split(divider)
            .map(|field| field.chars().filter(|&c| !is_frame(c)).collect())
            .collect();
        let mut label = Vec::new();
        if fields.len() == width + 2 && !",;\t".contains(divider) {
            fields.pop();
            label = fields.remove(0);
        }
        if fields.len() == width && fields.iter().all(|field| field.len() <= 1) {
            label.extend(fields.iter().map(|field| field.first().unwrap_or(&BLANK)));
            return label;
        }
    }
    line.chars().filter(|&c| !is_frame(c)).collect()
}

fn kinds(cells: &[char]) -> BTreeSet<char> {
    cells.iter().copied().collect()
}

fn position(mut rows: Vec<Row>, board: Board) -> Result<Reading, Unreadable> {
    let cells = rows.concat();
    let mut symbols = kinds(&cells);
    let commonest_on_top =
        || rows[0].iter().copied().max_by_key(|c| rows[0].iter().filter(|o| *o == c).count());
    let empty = EMPTY.chars().find(|c| symbols.contains(c));
    let empty = empty.or_else(|| commonest_on_top().filter(|_| symbols.len() > 2));
    symbols.retain(|&symbol| Some(symbol) != empty);
    let (one, other) = match Vec::from_iter(symbols)[..] {
        [] => (BLANK, BLANK),
        [one] => (one, '\0'),
        [two, one] if SEAT_TWO.contains(two) => (one, two),
        [one, other] => (one, other),
        ref all => return Err(Unreadable::new(Cause::BoardSymbols, String::from_iter(all))),
    };

    rows.reverse();
    let stacks = match stacks(&rows, empty, board) {
        // A program's array may have the bottom row first.
        Err(floating) if empty == Some('0') => {
            rows.reverse();
            stacks(&rows, empty, board).or(Err(floating))
        }
        stacks => stacks,
    }?;

    let count = |symbol| stacks.iter().flatten().filter(|&&disc| disc == symbol).count();
    if count(one).abs_diff(count(other)) > 1 {
        let (most, fewest) = (count(one).max(count(other)), count(one).min(count(other)));
        return Err(Unreadable::new(Cause::DiscCounts, format!("{most}:{fewest}")));
    }
    let started_by = |starter, rival| {
        (count(starter) >= count(rival)).then(|| order(&stacks, starter, board))?
    };
    match (started_by(one, other), started_by(other, one)) {
        // Player 1 is by definition the one who started.
        (Some(first), Some(second)) if first != second && (one, other) != ('1', '2') => {
            let sides = Unreadable::new(Cause::WhoStarted, format!("{one} {other}"));
            Err(sides.offering([first.moves, second.moves]))
        }
        (first, second) => first.or(second).ok_or(Cause::Unreachable.into()),
    }
}

/// Each column's discs, from rows that start at the bottom.
fn stacks(rows: &[Row], empty: Option<char>, board: Board) -> Result<Vec<Row>, Unreadable> {
    let stack = |column: Column| {
        let mut cells = rows.iter().map(|row| row[column.index()]);
        let stack = cells.by_ref().take_while(|&cell| Some(cell) != empty).collect();
        match cells.all(|cell| Some(cell) == empty) {
            true => Ok(stack),
            false => Err(Unreadable::new(Cause::FloatingDisc, column)),
        }
    };
    board.each_column().map(stack).collect()
}

/// An order of moves in which `starter` goes first and no line is made before the last disc.
fn order(stacks: &[Row], starter: char, board: Board) -> Option<Reading> {
    let discs: usize = stacks.iter().map(Vec::len).sum();
    let mut seen = HashSet::new();
    let mut open = vec![(String::new(), board.empty())];
    while let Some((moves, position)) = open.pop() {
        if moves.len() == discs {
            let seat_two_started = SEAT_TWO.contains(starter);
            return Some(Reading { moves, position, order_known: false, seat_two_started });
        }
        for column in board.each_column().rev() {
            if let Some(&disc) = stacks[column.index()].get(usize::from(position.height(column)))
                && (disc == starter) == (position.side_to_move() == Side::First)
                && let Ok(next) = position.play(column)
                && seen.insert(next)
            {
                open.push((format!("{moves}{column}"), next));
            }
        }
    }
    None
}

//! The board, large and small. The two sides' discs differ by shape before colour.

use cuatro_protocol::{Board, COLUMNS, Column, Seat};
use ratatui::{
    layout::Rect,
    style::{Color, Modifier},
};

use super::{
    canvas::{BOLD, Canvas, DIM, PLAIN},
    input::Target,
};
use crate::terminal::grid::Grid;

/// The width of a cell of the large board, including its gap.
const CELL_WIDTH: u16 = 6;
const CELL_HEIGHT: u16 = 3;
/// The row of the column numbers, under the waiting disc.
const RIM: u16 = CELL_HEIGHT;
/// The width that is reserved for a board. The classic one fills it.
pub const BOARD_WIDTH: u16 = COLUMNS as u16 * CELL_WIDTH + 3;

const FRAME: Color = Color::Indexed(25);
const CHUTE: Color = Color::Indexed(17);
const EDGE: Color = Color::Indexed(33);
const WHITE: Color = Color::Indexed(231);
const SOLID: [&str; 3] = ["▄███▄", "█████", " ▀▀▀ "];
const RING: [&str; 3] = ["▄▀▀▀▄", "█╱╱╱█", " ▀▀▀ "];
const LOW_SOLID: [&str; 2] = ["▄██▄", "▀██▀"];
const LOW_RING: [&str; 2] = ["▄▀▀▄", "▀▄▄▀"];

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    None,
    /// The newest disc.
    Last,
    /// On the board before the game began.
    Given,
    /// Part of a winning run.
    Winning,
    /// Outside the run, or waiting for its turn.
    Faded,
}

/// A side's colour, and its darker shade.
fn shades(seat: Seat) -> (Color, Color) {
    match seat {
        Seat::One => (Color::Indexed(203), Color::Indexed(131)),
        Seat::Two => (Color::Indexed(220), Color::Indexed(136)),
    }
}

/// The width and height of a cell. Those of 8 × 7 are smaller, so that it fits in 80 × 24.
fn cell(board: Board) -> (u16, u16) {
    let less = u16::from(board == Board::BIG);
    (CELL_WIDTH - less, CELL_HEIGHT - less)
}

/// The middle of a column of the large board.
pub fn centre(board: Board, column: Column) -> u16 {
    4 + u16::from(column.get() - 1) * cell(board).0
}

/// The top of a disc at rest in `row`; the waiting disc's is 0.
pub fn resting(board: Board, row: u8) -> u16 {
    RIM + 1 + u16::from(board.rows() - row) * cell(board).1
}

impl Canvas<'_> {
    /// The board with its discs. `aim` is the column whose number is lit.
    pub fn board(&mut self, grid: &Grid, runs: &[Vec<[u8; 2]>], aim: Option<Column>) {
        let (board, wall) = (grid.board, if self.colour { ' ' } else { '│' });
        let (width, end) = (cell(board).0, resting(board, 0));
        let inside = usize::from(width) * usize::from(board.columns()) + 1;
        for y in RIM..end {
            self.put(0, y, &format!("{wall}{:inside$}{wall}", ""), PLAIN.bg(FRAME));
        }
        if !self.colour {
            self.put(0, RIM, &format!("╭{}╮", "─".repeat(inside)), PLAIN);
        }
        for column in board.each_column() {
            let x = centre(board, column);
            let lit = if aim == Some(column) { Modifier::REVERSED } else { Modifier::empty() };
            self.put(x - 1, RIM, &format!(" {column} "), BOLD.fg(WHITE).add_modifier(lit));
            self.target(Rect::new(x - 2, 0, width, end), Target::Column(column));
            for y in RIM + 1..end {
                self.put(x - 2, y, &" ".repeat(usize::from(width) - 1), PLAIN.bg(CHUTE));
            }
            for row in 1..=board.rows() {
                let mark = match runs.iter().flatten().any(|&cell| cell == [column.get(), row]) {
                    true => Mark::Winning,
                    false if !runs.is_empty() => Mark::Faded,
                    false if grid.is_given(column, row) => Mark::Given,
                    false if grid.last == Some((column, row)) => Mark::Last,
                    false => Mark::None,
                };
                match grid.at(column, row) {
                    Some(seat) => self.disc(board, column, resting(board, row), seat, mark),
                    None => _ = self.put(x, resting(board, row) + 1, "·", PLAIN.fg(EDGE)),
                }
            }
        }
    }

    pub fn disc(&mut self, board: Board, column: Column, top: u16, seat: Seat, mark: Mark) {
        let (x, (bright, dark)) = (centre(board, column), shades(seat));
        let style = match mark {
            Mark::Faded if self.colour => PLAIN.fg(dark),
            Mark::Faded => DIM,
            _ => PLAIN.fg(bright),
        };
        let lines: &[&str] = match (seat, board == Board::BIG) {
            (Seat::One, false) => &SOLID,
            (Seat::Two, false) => &RING,
            (Seat::One, true) => &LOW_SOLID,
            (Seat::Two, true) => &LOW_RING,
        };
        for (y, line) in (top..).zip(lines) {
            self.put(x - 2, y, line, style);
        }
        let sign = match mark {
            Mark::Winning => " ★ ",
            Mark::Last => "•",
            Mark::Given => "=",
            Mark::None | Mark::Faded => return,
        };
        // The mark is cut out of a plain disc, and drawn between the stripes of a striped one.
        let style = match seat {
            Seat::One => style.bg(WHITE).add_modifier(Modifier::REVERSED),
            Seat::Two => BOLD.fg(WHITE),
        };
        let sign = if seat == Seat::One && board != Board::BIG { sign } else { sign.trim() };
        self.put(x - sign.chars().count() as u16 / 2, top + 1, sign, style);
    }

    /// A disc in one cell. Returns the column after it.
    pub fn small_disc(&mut self, x: u16, y: u16, seat: Seat) -> u16 {
        self.put(x, y, if seat == Seat::One { "●" } else { "⊘" }, BOLD.fg(shades(seat).0))
    }

    /// The board with one line for each row.
    pub fn small_board(&mut self, x: u16, y: u16, grid: &Grid) {
        let (board, inside) = (grid.board, 2 * u16::from(grid.board.columns()) + 1);
        let (frame, edge) = (PLAIN.fg(EDGE), "─".repeat(inside.into()));
        self.put(x, y, &format!("╭{edge}╮"), frame);
        for (y, row) in (y + 1..).zip((1..=board.rows()).rev()) {
            self.put(x, y, "│", frame);
            self.put(x + inside + 1, y, "│", frame);
            for column in board.each_column() {
                let x = x + 2 * u16::from(column.get());
                match grid.at(column, row) {
                    Some(seat) => self.small_disc(x, y, seat),
                    None => self.put(x, y, "·", DIM),
                };
            }
        }
        self.put(x, y + u16::from(board.rows()) + 1, &format!("╰{edge}╯"), frame);
    }
}

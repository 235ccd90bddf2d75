//! The board, large and small. The two sides' discs differ by shape before colour.

use cuatro_protocol::{COLUMNS, Column, ROWS, Seat};
use ratatui::{
    layout::Rect,
    style::{Color, Modifier},
};

use super::{
    canvas::{BOLD, Canvas, DIM, PLAIN},
    input::Target,
};
use crate::terminal::grid::Grid;

/// A cell of the large board, with its gap.
const CELL_WIDTH: u16 = 6;
const CELL_HEIGHT: u16 = 3;
/// The row of the column numbers, under the waiting disc.
const RIM: u16 = CELL_HEIGHT;
pub const BOARD_WIDTH: u16 = COLUMNS as u16 * CELL_WIDTH + 3;
const BOARD_END: u16 = RIM + 1 + ROWS as u16 * CELL_HEIGHT;

const FRAME: Color = Color::Indexed(25);
const CHUTE: Color = Color::Indexed(17);
const EDGE: Color = Color::Indexed(33);
const WHITE: Color = Color::Indexed(231);
const SOLID: [&str; 3] = ["▄███▄", "█████", " ▀▀▀ "];
const RING: [&str; 3] = ["▄▀▀▀▄", "█╱╱╱█", " ▀▀▀ "];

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

/// The middle of a column of the large board.
pub fn centre(column: Column) -> u16 {
    u16::from(column.get()) * CELL_WIDTH - 2
}

/// The top of a disc at rest in `row`; the waiting disc's is 0.
pub fn resting(row: u8) -> u16 {
    BOARD_END - u16::from(row) * CELL_HEIGHT
}

impl Canvas<'_> {
    /// The board with its discs. `aim` is the column whose number is lit.
    pub fn board(&mut self, grid: &Grid, runs: &[Vec<[u8; 2]>], aim: Option<Column>) {
        let (wall, inside) = (if self.colour { ' ' } else { '│' }, usize::from(BOARD_WIDTH) - 2);
        for y in RIM..BOARD_END {
            self.put(0, y, &format!("{wall}{:inside$}{wall}", ""), PLAIN.bg(FRAME));
        }
        if !self.colour {
            self.put(0, RIM, &format!("╭{}╮", "─".repeat(inside)), PLAIN);
        }
        for column in Column::ALL {
            let x = centre(column);
            let lit = if aim == Some(column) { Modifier::REVERSED } else { Modifier::empty() };
            self.put(x - 1, RIM, &format!(" {column} "), BOLD.fg(WHITE).add_modifier(lit));
            self.target(Rect::new(x - 2, 0, CELL_WIDTH, BOARD_END), Target::Column(column));
            for y in RIM + 1..BOARD_END {
                self.put(x - 2, y, "     ", PLAIN.bg(CHUTE));
            }
            for row in 1..=ROWS {
                let mark = match runs.iter().flatten().any(|&cell| cell == [column.get(), row]) {
                    true => Mark::Winning,
                    false if !runs.is_empty() => Mark::Faded,
                    false if grid.is_given(column, row) => Mark::Given,
                    false if grid.last == Some((column, row)) => Mark::Last,
                    false => Mark::None,
                };
                match grid.at(column, row) {
                    Some(seat) => self.disc(column, resting(row), seat, mark),
                    None => _ = self.put(x, resting(row) + 1, "·", PLAIN.fg(EDGE)),
                }
            }
        }
    }

    pub fn disc(&mut self, column: Column, top: u16, seat: Seat, mark: Mark) {
        let (x, (bright, dark)) = (centre(column), shades(seat));
        let style = match mark {
            Mark::Faded if self.colour => PLAIN.fg(dark),
            Mark::Faded => DIM,
            _ => PLAIN.fg(bright),
        };
        for (y, line) in (top..).zip(if seat == Seat::One { SOLID } else { RING }) {
            self.put(x - 2, y, line, style);
        }
        let sign = match mark {
            Mark::Winning => " ★ ",
            Mark::Last => "•",
            Mark::Given => "=",
            Mark::None | Mark::Faded => return,
        };
        // Cut out of a plain disc, and set among a striped one's stripes.
        let style = match seat {
            Seat::One => style.bg(WHITE).add_modifier(Modifier::REVERSED),
            Seat::Two => BOLD.fg(WHITE),
        };
        let sign = if seat == Seat::One { sign } else { sign.trim() };
        self.put(x - sign.chars().count() as u16 / 2, top + 1, sign, style);
    }

    /// A disc in one cell. Returns the column after it.
    pub fn small_disc(&mut self, x: u16, y: u16, seat: Seat) -> u16 {
        self.put(x, y, if seat == Seat::One { "●" } else { "⊘" }, BOLD.fg(shades(seat).0))
    }

    /// The board in 17 × 8 cells.
    pub fn small_board(&mut self, x: u16, y: u16, grid: &Grid) {
        let (frame, edge) = (PLAIN.fg(EDGE), "─".repeat(15));
        self.put(x, y, &format!("╭{edge}╮"), frame);
        for (y, row) in (y + 1..).zip((1..=ROWS).rev()) {
            self.put(x, y, "│", frame);
            self.put(x + 16, y, "│", frame);
            for column in Column::ALL {
                let x = x + 2 * u16::from(column.get());
                match grid.at(column, row) {
                    Some(seat) => self.small_disc(x, y, seat),
                    None => self.put(x, y, "·", DIM),
                };
            }
        }
        self.put(x, y + u16::from(ROWS) + 1, &format!("╰{edge}╯"), frame);
    }
}

//! A move string as cells to draw. It judges nothing: results come from the server.

use cuatro_protocol::{Board, Column, Seat, room::Game};

const MOST_COLUMNS: usize = Board::BIG.columns() as usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub board: Board,
    stacks: [Vec<Seat>; MOST_COLUMNS],
    /// The column and row of the newest disc.
    pub last: Option<(Column, u8)>,
    /// How many discs of each column were given, not played.
    given: [u8; MOST_COLUMNS],
}

impl Grid {
    /// Stops at the first illegal move, so that a bad move string cannot overflow a column.
    pub fn new(board: Board, starter: Seat, moves: &str) -> Self {
        let mut grid = Self { board, ..Self::default() };
        for (ply, column) in (0..).zip(moves.chars().map_while(|digit| board.column_of(digit))) {
            let stack = &mut grid.stacks[usize::from(column.get() - 1)];
            if stack.len() == usize::from(board.rows()) {
                break;
            }
            stack.push(starter.at_ply(ply));
            grid.last = Some((column, stack.len() as u8));
        }
        grid
    }

    /// The board after the first `discs` moves.
    pub fn after(board: Board, starter: Seat, moves: &str, discs: usize) -> Self {
        Self::new(board, starter, moves.get(..discs).unwrap_or(moves))
    }

    /// Marks the discs of `game`'s opening.
    pub fn with_given(self, game: &Game) -> Self {
        let opening = Self::after(self.board, game.starter, &game.moves, game.given.into());
        Self { given: opening.stacks.map(|stack| stack.len() as u8), ..self }
    }

    pub fn is_given(&self, column: Column, row: u8) -> bool {
        row <= self.given[usize::from(column.get() - 1)]
    }

    /// A column's discs, from the bottom.
    pub fn stack(&self, column: Column) -> &[Seat] {
        &self.stacks[usize::from(column.get() - 1)]
    }

    pub fn at(&self, column: Column, row: u8) -> Option<Seat> {
        self.stack(column).get(usize::from(row) - 1).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discs_alternate_from_the_starter_and_nonsense_ends_the_board() {
        let grid = Grid::new(Board::CLASSIC, Seat::Two, "443é5");
        assert_eq!(grid.stack(Column::CENTRE), [Seat::Two, Seat::One]);
        assert_eq!(grid.last, Some((Column::ALL[2], 1)));
        assert_eq!(
            Grid::new(Board::CLASSIC, Seat::One, &"4".repeat(300)).last,
            Some((Column::CENTRE, 6))
        );
    }
}

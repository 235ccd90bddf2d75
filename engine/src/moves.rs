//! Move strings: the columns played, in order, such as `4453`.

use std::fmt;

use crate::{Board, PlayError, Position};

/// The first move of a move string that cannot be played. Its message names that move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovesError {
    move_number: usize,
    written: char,
    kind: MovesErrorKind,
    columns: u8,
}

/// What is wrong with a move in a move string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovesErrorKind {
    /// It is not a digit from 1 to 7.
    NotAColumn,
    /// It would be the seventh disc of its column.
    ColumnFull,
    /// It comes after the end of the game.
    GameOver,
}

impl MovesError {
    /// Which move is at fault, counted from 1.
    pub fn move_number(&self) -> usize {
        self.move_number
    }

    /// What is wrong with it.
    pub fn kind(&self) -> MovesErrorKind {
        self.kind
    }
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { written, columns, .. } = self;
        write!(f, "move {}: ", self.move_number)?;
        match self.kind {
            // Debug formatting escapes control characters, which a terminal would obey.
            MovesErrorKind::NotAColumn => {
                write!(f, "{written:?} is not a column from 1 to {columns}")
            }
            MovesErrorKind::ColumnFull => write!(f, "column {written} is full"),
            MovesErrorKind::GameOver => write!(f, "the game is already over"),
        }
    }
}

impl std::error::Error for MovesError {}

impl Position {
    /// The position that a move string leads to. The last move may end the game.
    ///
    /// ```
    /// use cuatro_engine::Position;
    ///
    /// assert_eq!(Position::from_moves("4453").unwrap().ply(), 4);
    /// let error = Position::from_moves("4444444").unwrap_err();
    /// assert_eq!(error.to_string(), "move 7: column 4 is full");
    /// ```
    ///
    /// # Errors
    /// At the first character that is not a legal move.
    pub fn from_moves(moves: &str) -> Result<Self, MovesError> {
        Board::CLASSIC.position(moves)
    }
}

impl Board {
    /// The position that a move string leads to on this board. The last move may end the game.
    ///
    /// # Errors
    /// At the first character that is not a legal move.
    pub fn position(self, moves: &str) -> Result<Position, MovesError> {
        let mut position = self.empty();
        for (written, move_number) in moves.chars().zip(1..) {
            let fault = |kind| MovesError { move_number, written, kind, columns: self.columns() };
            let column = written
                .to_digit(10)
                .and_then(|digit| self.column(digit as u8))
                .ok_or(fault(MovesErrorKind::NotAColumn))?;
            position = position.play(column).map_err(|error| match error {
                PlayError::ColumnFull => fault(MovesErrorKind::ColumnFull),
                PlayError::GameOver => fault(MovesErrorKind::GameOver),
            })?;
        }
        Ok(position)
    }
}

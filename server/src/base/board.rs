//! Between the engine's words (sides, outcomes) and the protocol's (seats, results).

use cuatro_engine::{self as engine, MovesErrorKind, Outcome, Position, Side};
use cuatro_protocol::{Column, ErrorCode, Failure, GameResult, Mode, MoveFault, Reason, Seat};
use serde::{Deserialize, Serialize};

use super::score;

/// How a game ended. The rest of a result follows from its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub reason: Reason,
}

impl Ending {
    pub const ABORTED: Self = Self { winner: None, reason: Reason::Aborted };

    pub fn lost_by(loser: Seat, reason: Reason) -> Self {
        Self { winner: Some(loser.other()), reason }
    }

    /// The ending that the discs themselves make, if any.
    pub fn on(position: Position, starter: Seat) -> Option<Self> {
        let (winner, reason) = match position.outcome()? {
            Outcome::Win(Side::First) => (Some(starter), Reason::Line),
            Outcome::Win(Side::Second) => (Some(starter.other()), Reason::Line),
            Outcome::Draw => (None, Reason::FullBoard),
        };
        Some(Self { winner, reason })
    }

    /// The person's score, in the one mode that has scores. There they sit in seat 1 and start.
    pub fn score(self, mode: Mode, position: Position) -> Option<u32> {
        let discs = u32::from(position.ply()).div_ceil(2);
        (mode == Mode::Ai)
            .then(|| if self.winner == Some(Seat::One) { score::of_win(discs) } else { 0 })
    }

    pub fn result(self, mode: Mode, position: Position) -> GameResult {
        let cells =
            |run: Vec<engine::Cell>| run.iter().map(|cell| [cell.column, cell.row]).collect();
        GameResult {
            winner: self.winner,
            reason: self.reason,
            lines: position.winning_runs().into_iter().map(cells).collect(),
            score: self.score(mode, position),
            cause: None,
        }
    }
}

/// A move string that is known to be legal, with the position that it makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Moves {
    text: String,
    position: Position,
}

impl Moves {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn ply(&self) -> u8 {
        self.position.ply()
    }

    pub fn columns(&self) -> impl DoubleEndedIterator<Item = Column> {
        self.text.chars().filter_map(Column::from_digit)
    }

    /// Drops a disc and gives its row; None if the column is full or the game is over.
    pub fn push(&mut self, column: Column) -> Option<u8> {
        self.position = self.position.play(to_engine(column)).ok()?;
        self.text.push(column.digit());
        Some(self.position.height(to_engine(column)))
    }

    /// The game as it stood after `ply` discs.
    pub fn up_to(&self, ply: u8) -> Self {
        let mut earlier = Self::default();
        for column in self.columns().take(ply.into()) {
            earlier.push(column);
        }
        earlier
    }
}

impl Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl TryFrom<String> for Moves {
    type Error = Failure;

    fn try_from(text: String) -> Result<Self, Failure> {
        match Position::from_moves(&text) {
            Ok(position) => Ok(Self { text, position }),
            Err(error) => Err(Failure {
                code: ErrorCode::BadMoves,
                message: error.to_string(),
                move_number: error.move_number().try_into().ok(),
                move_fault: Some(match error.kind() {
                    MovesErrorKind::ColumnFull => MoveFault::ColumnFull,
                    MovesErrorKind::GameOver => MoveFault::GameOver,
                    _ => MoveFault::NotAColumn,
                }),
                reference: None,
                unreadable: None,
                cause: None,
            }),
        }
    }
}

pub fn to_engine(column: Column) -> engine::Column {
    engine::Column::ALL[usize::from(column.get() - 1)]
}

pub fn from_engine(column: engine::Column) -> Column {
    Column::ALL[usize::from(column.get() - 1)]
}

//! Converts between the engine's types (sides, outcomes) and the protocol's (seats, results).

use arrayvec::ArrayString;
use cuatro_engine::{self as engine, MovesErrorKind, Outcome, Position, Side};
use cuatro_protocol::{
    Board, BoardName, Column, ErrorCode, Failure, GameResult, Mode, MoveFault, Reason, Seat,
};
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

    /// The ending that the board shows, which is four in a row or a full board. None if play can go on.
    pub fn on(position: Position, starter: Seat) -> Option<Self> {
        let (winner, reason) = match position.outcome()? {
            Outcome::Win(Side::First) => (Some(starter), Reason::Line),
            Outcome::Win(Side::Second) => (Some(starter.other()), Reason::Line),
            Outcome::Draw => (None, Reason::FullBoard),
        };
        Some(Self { winner, reason })
    }

    /// The person's score in a game against a level, where they sit in seat 1 and start. Other modes have no score.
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

/// A move string that is known to be legal, with the position that it makes. It is stored as `4453`
/// on 7 × 6, and as `8x7:4453` on another board, so whatever holds moves also holds their board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    /// Room for a full 8 × 7 board. Each move copies its room, which this keeps off the heap.
    text: ArrayString<56>,
    position: Position,
}

impl Moves {
    pub fn empty(board: Board) -> Self {
        Self { text: ArrayString::new(), position: engine_board(board).empty() }
    }

    pub fn on(board: Board, text: String) -> Result<Self, Failure> {
        match engine_board(board).position(&text) {
            Ok(position) => {
                let text = ArrayString::from(&text).expect("legal moves are one digit a cell");
                Ok(Self { text, position })
            }
            Err(error) => Err(Failure {
                move_number: error.move_number().try_into().ok(),
                move_fault: Some(match error.kind() {
                    MovesErrorKind::ColumnFull => MoveFault::ColumnFull,
                    MovesErrorKind::GameOver => MoveFault::GameOver,
                    _ => MoveFault::NotAColumn,
                }),
                ..Failure::new(ErrorCode::BadMoves, error.to_string())
            }),
        }
    }

    pub fn board(&self) -> Board {
        let board = self.position.board();
        Board::new(board.columns(), board.rows()).expect("moves are only made on a room's board")
    }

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
        self.text.chars().filter_map(|digit| Board::BIG.column_of(digit))
    }

    /// Drops a disc and gives its row; None if the column is full or the game is over.
    pub fn push(&mut self, column: Column) -> Option<u8> {
        self.position = self.position.play(to_engine(column)).ok()?;
        self.text.push(column.digit());
        Some(self.position.height(to_engine(column)))
    }

    /// The game as it stood after `ply` discs.
    pub fn up_to(&self, ply: u8) -> Self {
        let mut earlier = Self::empty(self.board());
        for column in self.columns().take(ply.into()) {
            earlier.push(column);
        }
        earlier
    }
}

impl Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.board() {
            Board::CLASSIC => serializer.serialize_str(&self.text),
            board => serializer.collect_str(&format_args!("{board}:{}", self.text)),
        }
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let text = String::deserialize(deserializer)?;
        let (name, moves) = text.split_once(':').unwrap_or(("7x6", &text));
        let board = BoardName::from_word(name).board();
        let board = board.ok_or_else(|| Error::custom("an unknown board"))?;
        Self::on(board, moves.to_owned()).map_err(|failure| Error::custom(failure.message))
    }
}

/// Reads moves on 7 × 6.
impl TryFrom<String> for Moves {
    type Error = Failure;

    fn try_from(text: String) -> Result<Self, Failure> {
        Self::on(Board::CLASSIC, text)
    }
}

/// The board that a request names, which is 7 × 6 if it names none.
pub fn asked(name: Option<BoardName>) -> Result<Board, ErrorCode> {
    name.map_or(Some(Board::CLASSIC), BoardName::board).ok_or(ErrorCode::BadBoard)
}

/// Only 7 × 6 has a pool of fair openings. 6 × 5 needs none, since its empty board is a draw.
pub fn check_fair_start(board: Board) -> Result<(), Failure> {
    let why = "8x7 has no fair starts, since its openings cannot be solved.";
    if board == Board::BIG { Err(Failure::new(ErrorCode::BadBoard, why)) } else { Ok(()) }
}

pub fn engine_board(board: Board) -> engine::internal::Board {
    engine::internal::Board::new(board.columns(), board.rows()).expect("the engine has every board")
}

pub fn to_engine(column: Column) -> engine::Column {
    engine::internal::Board::BIG.column(column.get()).expect("no board is wider")
}

pub fn from_engine(column: engine::Column) -> Column {
    Board::BIG.column(column.get()).expect("no board is wider")
}

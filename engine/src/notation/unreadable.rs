//! Why a text is not one position.

use std::fmt;

use crate::Board;

/// How much of the offending text is kept.
const FOUND_CHARS: usize = 24;

/// A text that is no position, or could be more than one. It displays as an English sentence, and
/// its fields let a page say the same in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// What is wrong.
    pub cause: Cause,
    /// The move at fault, counted from 1, where one is.
    pub move_number: Option<usize>,
    /// The text at fault. Each cause says what it holds; otherwise it is empty.
    pub found: String,
    /// The legal move strings that the text may have meant, for the person to choose from.
    pub readings: Vec<String>,
    /// The board that it was read for.
    pub board: Board,
}

/// What is wrong with a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is over [`MAX_BYTES`](super::MAX_BYTES).
    TooLong,
    /// `found` stands where that move should.
    NotAColumn,
    /// That move goes in column `found`, which is full.
    ColumnFull,
    /// That move comes after the end of the game.
    GameOver,
    /// That move names the cell `found`, and its disc lands on another row.
    WrongRow,
    /// It has a column 0, and never the last column. The reading adds one to each.
    CountedFromZero,
    /// The move number `found` is out of sequence, or has the wrong count of moves before it.
    MoveNumbers,
    /// That move is marked with the same player, `found`, as the one before.
    SamePlayerTwice,
    /// Its digits are in groups, which may be moves, cells, a score or several positions.
    AmbiguousGroups,
    /// It holds more than one position.
    SeveralPositions,
    /// It is a link that does not carry the moves.
    LinkWithoutMoves,
    /// It is a link to the finished game whose id is `found`, which only its server has.
    GameLink,
    /// It is a link to the room whose code is `found`.
    RoomLink,
    /// It is of another board: `found`, such as `8×6`.
    BoardSize,
    /// The picture has more than two kinds of disc: `found`.
    BoardSymbols,
    /// The picture has a disc over an empty cell, in column `found`.
    FloatingDisc,
    /// The picture's sides have `found` discs, such as `5:2`.
    DiscCounts,
    /// No order of moves gives the picture.
    Unreachable,
    /// Either side may have started. `found` holds their two symbols, in the readings' order:
    /// seat 1's first.
    WhoStarted,
}

impl Cause {
    /// The name on the wire, which a page translates.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::TooLong => "too_long",
            Self::NotAColumn => "not_a_column",
            Self::ColumnFull => "column_full",
            Self::GameOver => "game_over",
            Self::WrongRow => "wrong_row",
            Self::CountedFromZero => "counted_from_zero",
            Self::MoveNumbers => "move_numbers",
            Self::SamePlayerTwice => "same_player_twice",
            Self::AmbiguousGroups => "ambiguous_groups",
            Self::SeveralPositions => "several_positions",
            Self::LinkWithoutMoves => "link_without_moves",
            Self::GameLink => "game_link",
            Self::RoomLink => "room_link",
            Self::BoardSize => "board_size",
            Self::BoardSymbols => "board_symbols",
            Self::FloatingDisc => "floating_disc",
            Self::DiscCounts => "disc_counts",
            Self::Unreachable => "unreachable",
            Self::WhoStarted => "who_started",
        }
    }
}

impl From<Cause> for Unreadable {
    fn from(cause: Cause) -> Self {
        let board = Board::default();
        Self { cause, move_number: None, found: String::new(), readings: Vec::new(), board }
    }
}

impl Unreadable {
    pub(super) fn new(cause: Cause, found: impl fmt::Display) -> Self {
        Self { found: found.to_string().chars().take(FOUND_CHARS).collect(), ..cause.into() }
    }

    pub(super) fn at(cause: Cause, move_number: usize, found: impl fmt::Display) -> Self {
        Self { move_number: Some(move_number), ..Self::new(cause, found) }
    }

    pub(super) fn offering(self, readings: impl IntoIterator<Item = String>) -> Self {
        Self { readings: readings.into_iter().collect(), ..self }
    }

    /// Notes the board, and keeps only the readings that are legal on it.
    pub(super) fn on(mut self, board: Board) -> Self {
        self.readings.retain(|moves| board.position(moves).is_ok());
        Self { board, ..self }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.move_number {
            write!(f, "move {number}: ")?;
        }
        // The text is escaped, because a terminal would obey control characters.
        let found = self.found.escape_debug();
        let (columns, rows) = (self.board.columns(), self.board.rows());
        match self.cause {
            Cause::TooLong => write!(f, "the text is too long to be a position"),
            Cause::NotAColumn => write!(f, "'{found}' is not a column from 1 to {columns}"),
            Cause::ColumnFull => write!(f, "column {found} is full"),
            Cause::GameOver => write!(f, "the game is already over"),
            Cause::WrongRow => write!(f, "a disc in that column does not land on {found}"),
            Cause::CountedFromZero => write!(f, "columns count from 1 here, and this has a 0"),
            Cause::MoveNumbers => write!(f, "the move number {found} is out of place"),
            Cause::SamePlayerTwice => write!(f, "{found} moves twice in a row"),
            Cause::AmbiguousGroups => write!(f, "these groups of digits have several meanings"),
            Cause::SeveralPositions => write!(f, "this holds several positions; give one"),
            Cause::LinkWithoutMoves => write!(f, "this link does not carry the moves"),
            Cause::GameLink => write!(f, "this link names a game, and does not carry its moves"),
            Cause::RoomLink => write!(f, "this link names a room, and does not carry its moves"),
            Cause::BoardSize => {
                write!(f, "this is of a {found} board, and the board here is {columns}×{rows}")
            }
            Cause::BoardSymbols => write!(f, "the picture has over two kinds of disc: {found}"),
            Cause::FloatingDisc => write!(f, "a disc in column {found} is over an empty cell"),
            Cause::DiscCounts => write!(f, "sides that take turns cannot have {found} discs"),
            Cause::Unreachable => write!(f, "no order of moves gives this picture"),
            Cause::WhoStarted => write!(f, "the picture does not say which of {found} started"),
        }?;
        match &self.readings[..] {
            [] => Ok(()),
            readings => write!(f, "; write {}", readings.join(" or ")),
        }
    }
}

impl std::error::Error for Unreadable {}

//! A board with its discs, and the rules for adding one.

use crate::bitboard::{self, BOARD, BOTTOM, DIRECTIONS};
use crate::{Cell, Column, Outcome, Side};

/// The discs on a board. The default is the empty board, and every value can arise in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the side to move.
    pub(crate) mover: u64,
    /// The discs of both sides.
    pub(crate) filled: u64,
}

/// Why a disc cannot be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    /// The column holds six discs.
    #[error("the column is full")]
    ColumnFull,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// The position after the side to move drops a disc in `column`.
    ///
    /// # Errors
    /// If the game is over, or else if the column is full.
    pub fn play(self, column: Column) -> Result<Self, PlayError> {
        if self.outcome().is_some() {
            return Err(PlayError::GameOver);
        }
        match self.playable() & column.cells() {
            0 => Err(PlayError::ColumnFull),
            cell => Ok(self.after(cell)),
        }
    }

    /// The number of discs on the board.
    #[inline(always)]
    pub fn ply(self) -> u8 {
        self.filled.count_ones() as u8
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn side_to_move(self) -> Side {
        if self.ply().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    /// The number of discs in `column`.
    pub fn height(self, column: Column) -> u8 {
        (self.filled & column.cells()).count_ones() as u8
    }

    /// Whose disc is in `cell`: `None` if it is empty or off the board.
    pub fn at(self, cell: Cell) -> Option<Side> {
        if self.mover & cell.bit() != 0 {
            Some(self.side_to_move())
        } else if self.rival() & cell.bit() != 0 {
            Some(self.side_to_move().rival())
        } else {
            None
        }
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(self) -> Option<Outcome> {
        if bitboard::has_four(self.rival()) {
            Some(Outcome::Win(self.side_to_move().rival()))
        } else {
            (self.filled == BOARD).then_some(Outcome::Draw)
        }
    }

    /// Each run of four or more discs, whole, from left to right or from the bottom up.
    ///
    /// ```
    /// let runs = cuatro_engine::Position::from_moves("112244553")?.winning_runs();
    /// assert_eq!(runs.len(), 1);
    /// assert_eq!(runs[0].len(), 5);
    /// # Ok::<(), cuatro_engine::MovesError>(())
    /// ```
    pub fn winning_runs(self) -> Vec<Vec<Cell>> {
        let discs = self.rival();
        let holds = |index: &u32| discs.checked_shr(*index).is_some_and(|rest| rest & 1 == 1);
        let mut runs = Vec::new();
        for step in DIRECTIONS {
            let mut starts = bitboard::fours(discs, step) & !(discs << step);
            while starts != 0 {
                let ray = (starts.trailing_zeros()..).step_by(step as usize);
                runs.push(ray.take_while(holds).map(Cell::from_bit_index).collect());
                starts &= starts - 1;
            }
        }
        runs
    }

    /// The same position with left and right swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { mover: bitboard::mirror(self.mover), filled: bitboard::mirror(self.filled) }
    }

    /// The discs of the side that moved last.
    #[inline(always)]
    pub(crate) fn rival(self) -> u64 {
        self.mover ^ self.filled
    }

    #[inline(always)]
    pub(crate) fn playable(self) -> u64 {
        bitboard::playable(self.filled)
    }

    /// The position after a disc lands on `cell`, which must be playable.
    #[inline(always)]
    pub(crate) fn after(self, cell: u64) -> Self {
        Self { mover: self.rival(), filled: self.filled | cell }
    }

    /// The playable cells that win at once.
    #[inline(always)]
    pub(crate) fn winning_moves(self) -> u64 {
        self.playable() & bitboard::threats(self.mover, self.filled)
    }

    /// A number that no other position has: the mover's discs, and a mark on top of each column.
    #[inline(always)]
    pub(crate) fn key(self) -> u64 {
        self.mover | (self.filled + BOTTOM)
    }

    /// The columns that have room, from left to right.
    pub(crate) fn open_columns(self) -> impl Iterator<Item = Column> {
        let playable = self.playable();
        Column::ALL.into_iter().filter(move |column| playable & column.cells() != 0)
    }
}

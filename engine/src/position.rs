//! A board with its discs, and the rules for adding one.

use crate::bitboard::{self, DIRECTIONS};
use crate::{Board, Cell, Column, Outcome, Side};

/// The discs on a board. The default is the empty board, and every value can arise in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the side to move.
    pub(crate) mover: u64,
    /// The discs of both sides.
    pub(crate) filled: u64,
    pub(crate) board: Board,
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
            (self.filled == self.board.cells()).then_some(Outcome::Draw)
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
        let board = self.board;
        Self { mover: board.mirror(self.mover), filled: board.mirror(self.filled), board }
    }

    /// Internal: the size of its board. Every documented way to make a position gives 7 × 6.
    #[doc(hidden)]
    pub fn board(self) -> Board {
        self.board
    }

    #[inline(always)]
    pub(crate) fn empty_cells(self) -> u8 {
        self.board.cell_count() - self.ply()
    }

    /// The discs of the side that moved last.
    #[inline(always)]
    pub(crate) fn rival(self) -> u64 {
        self.mover ^ self.filled
    }

    #[inline(always)]
    pub(crate) fn playable(self) -> u64 {
        self.board.playable(self.filled)
    }

    /// The position after a disc lands on `cell`, which must be playable.
    #[inline(always)]
    pub(crate) fn after(self, cell: u64) -> Self {
        Self { mover: self.rival(), filled: self.filled | cell, board: self.board }
    }

    /// The playable cells that win at once.
    #[inline(always)]
    pub(crate) fn winning_moves(self) -> u64 {
        self.playable() & self.mover_threats()
    }

    /// The free cells, playable or not, that would complete a line for the side to move.
    #[inline(always)]
    pub(crate) fn mover_threats(self) -> u64 {
        self.board.threats(self.mover, self.filled)
    }

    /// The free cells that would complete a line for the side that moved last.
    #[inline(always)]
    pub(crate) fn rival_threats(self) -> u64 {
        self.board.threats(self.rival(), self.filled)
    }

    /// The playable cells after which the rival cannot win at once.
    #[inline(always)]
    pub(crate) fn safe_moves(self) -> u64 {
        self.board.safe_moves(self.filled, self.rival_threats())
    }

    /// The rows that fall to the side to move when the columns fill up in pairs.
    #[inline(always)]
    pub(crate) fn mover_rows(self) -> u64 {
        if self.empty_cells() % 2 == 1 { self.board.last_rows() } else { self.board.other_rows() }
    }

    /// A number that no other position on its board has: the mover's discs, and a mark on top of
    /// each column.
    #[inline(always)]
    pub(crate) fn key(self) -> u64 {
        self.mover | (self.filled + self.board.bottom())
    }

    /// The columns that have room, from left to right.
    pub(crate) fn open_columns(self) -> impl Iterator<Item = Column> {
        let playable = self.playable();
        self.board.each_column().filter(move |column| playable & column.cells() != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every position that a game can reach, finished ones and mirror images included.
    fn count_positions(board: Board) -> usize {
        let unpack = |key: u64| {
            let below_mark = |byte: u8| byte.checked_ilog2().map_or(0, |height| (1 << height) - 1);
            let filled = u64::from_le_bytes(key.to_le_bytes().map(below_mark));
            Position { mover: key & filled, filled, board }
        };
        // A layer keeps one of each mirror pair.
        let (mut layer, mut count) = (vec![board.empty().key()], 0);
        while !layer.is_empty() {
            let mut next = Vec::new();
            for position in layer.into_iter().map(unpack) {
                count += if position == position.mirrored() { 1 } else { 2 };
                let children = board.each_column().filter_map(|column| position.play(column).ok());
                next.extend(children.map(|child| child.key().min(child.mirrored().key())));
            }
            next.sort_unstable();
            next.dedup();
            layer = next;
        }
        count
    }

    #[test]
    fn small_boards_have_as_many_positions_as_markus_boeck_counts() {
        let counts = ["4x4", "5x4", "5x5"].map(|name| count_positions(name.parse().unwrap()));
        assert_eq!(counts, [161_029, 3_945_711, 69_763_700]);
    }
}

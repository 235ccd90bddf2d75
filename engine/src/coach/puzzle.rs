//! The built-in puzzles, and the judging of an attempt.
//!
//! A record is 19 bytes: the moves of the position and then of the solution, three bits each from
//! the low end of 16 little-endian bytes; how many of them are the position's; the theme's index
//! in [`Kind::NAMED`]; and the rating in tens.

use std::sync::LazyLock;

use super::line::dropped;
use super::reason::Kind;
use crate::{Column, Outcome, Position};

pub const RECORD_BYTES: usize = 19;
const MOVE_BITS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub moves: Vec<Column>,
    /// For a win, the solver's moves and the defences between them. For a save, the one move.
    pub solution: Vec<Column>,
    /// The mistake that a wrong move would be.
    pub theme: Kind,
    pub rating: u16,
}

/// What an attempt has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Right so far, and this is the defence.
    Continue(Column),
    Solved,
    Failed,
}

/// Why a line cannot be an attempt at a puzzle. Each variant counts the line's moves from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line must end with a move of yours")]
    NoMove,
    #[error("move {0} of the line goes in a full column")]
    ColumnFull(usize),
    #[error("move {0} of the line is not the defence that was played")]
    OtherDefence(usize),
    #[error("move {0} of the line comes after the puzzle's end")]
    PastTheEnd(usize),
}

/// Every built-in puzzle, in order of [key](Puzzle::key).
pub fn all() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let (records, _) = include_bytes!("../../data/puzzles.bin").as_chunks();
        records.iter().map(Puzzle::from_record).collect()
    });
    &ALL
}

/// The built-in puzzle with this key.
pub fn find(key: u64) -> Option<&'static Puzzle> {
    all().binary_search_by_key(&key, Puzzle::key).ok().map(|index| &all()[index])
}

impl Puzzle {
    pub fn position(&self) -> Position {
        self.moves.iter().fold(Position::default(), |position, &column| dropped(position, column))
    }

    /// A key for the position and its mirror image. It stays the same when puzzles are added or
    /// removed.
    pub fn key(&self) -> u64 {
        let position = self.position();
        position.key().min(position.mirrored().key())
    }

    /// Whether the goal is to win, rather than to find the one move that does not lose.
    pub fn is_win(&self) -> bool {
        self.theme.is_missed_win()
    }

    /// How many discs the solution takes.
    pub fn discs(&self) -> u8 {
        self.solution.len().div_ceil(2) as u8
    }

    /// Judges all that was played since the puzzle's position, defences included.
    ///
    /// # Errors
    /// If no game against this puzzle could have given that line.
    pub fn judge(&self, line: &[Column]) -> Result<Progress, BadLine> {
        let (mut position, mut progress) = (self.position(), None);
        for (index, &column) in line.iter().enumerate() {
            if matches!(progress, Some(Progress::Solved | Progress::Failed)) {
                return Err(BadLine::PastTheEnd(index + 1));
            }
            position = position.play(column).map_err(|_| BadLine::ColumnFull(index + 1))?;
            let expected = self.solution[index] == column;
            progress = match self.solution.get(index + 1) {
                _ if index % 2 == 1 && expected => None,
                _ if index % 2 == 1 => return Err(BadLine::OtherDefence(index + 1)),
                _ if matches!(position.outcome(), Some(Outcome::Win(_))) => Some(Progress::Solved),
                _ if !expected => Some(Progress::Failed),
                Some(&defence) => Some(Progress::Continue(defence)),
                None => Some(Progress::Solved),
            };
        }
        progress.ok_or(BadLine::NoMove)
    }

    pub fn record(&self) -> [u8; RECORD_BYTES] {
        let columns = self.moves.iter().chain(&self.solution).rev();
        let packed = columns.fold(0, |bits, column| bits << MOVE_BITS | u128::from(column.get()));
        let mut record = [0; RECORD_BYTES];
        record[..16].copy_from_slice(&packed.to_le_bytes());
        let rest = [self.moves.len() as u8, self.theme as u8, (self.rating / 10) as u8];
        record[16..].copy_from_slice(&rest);
        record
    }

    fn from_record(&[packed @ .., ply, theme, rating]: &[u8; RECORD_BYTES]) -> Self {
        let packed = u128::from_le_bytes(packed);
        let column = |shift| Column::new((packed >> shift) as u8 & 0b111);
        let mut moves: Vec<_> = (0..u128::BITS).step_by(MOVE_BITS).map_while(column).collect();
        let solution = moves.split_off(ply.into());
        let (theme, rating) = (Kind::NAMED[usize::from(theme)], u16::from(rating) * 10);
        Self { moves, solution, theme, rating }
    }
}

//! What a review says of one move.

use crate::Column;

/// How a move compares with the best one in its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No column scores more.
    Best,
    /// The outcome is the same, but the win comes later or the loss sooner.
    Slower,
    /// A win became a draw.
    MissedWin,
    /// A win or a draw became a loss.
    Blunder,
}

impl Verdict {
    /// Judges the move `played`, given the [column scores](crate::Solver::columns) before it.
    /// A column with no score, which nobody can play, is a blunder.
    ///
    /// ```
    /// use cuatro_engine::{Column, Verdict};
    ///
    /// let empty_board = [-2, -1, 0, 1, 0, -1, -2].map(Some);
    /// assert_eq!(Verdict::of(&empty_board, Column::ALL[3]), Verdict::Best);
    /// assert_eq!(Verdict::of(&empty_board, Column::ALL[2]), Verdict::MissedWin);
    /// ```
    pub fn of(scores: &[Option<i8>], played: Column) -> Self {
        let Some(&Some(score)) = scores.get(played.index()) else {
            return Self::Blunder;
        };
        let best = scores.iter().flatten().copied().fold(score, i8::max);
        if score == best {
            Self::Best
        } else if score.signum() == best.signum() {
            Self::Slower
        } else if score == 0 {
            Self::MissedWin
        } else {
            Self::Blunder
        }
    }
}

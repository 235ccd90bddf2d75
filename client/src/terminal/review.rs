//! A finished game with the solver's verdict on each move.

use std::cmp::Ordering;

use cuatro_protocol::{
    Column, Seat,
    api::{FinishedGame, Review, Verdict},
};

use super::Lang;

/// A win's score is this, less the discs that the winner plays.
const SCORE_BASE: i32 = 22;

pub struct ReviewedGame {
    pub lang: Lang,
    pub game: FinishedGame,
    pub review: Review,
}

/// Where a column leads with best play, in the winner's discs from here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Win(i32),
    Draw,
    Loss(i32),
}

impl Outcome {
    pub fn of(score: i8, ply: usize) -> Self {
        let (score, ply) = (i32::from(score), ply as i32);
        match score.cmp(&0) {
            Ordering::Greater => Self::Win(SCORE_BASE - score - ply / 2),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(SCORE_BASE + score - (ply + 1) / 2),
        }
    }
}

impl ReviewedGame {
    pub fn name(&self, seat: Seat) -> String {
        self.lang.seat_name(self.game.mode, seat, self.game.players.each_ref().map(Some))
    }

    pub fn mover(&self, ply: usize) -> Seat {
        self.game.starter.at_ply(ply as u8)
    }

    pub fn best_columns(&self, ply: usize) -> Vec<Column> {
        let scores = self.review.moves[ply].scores;
        let best = scores.iter().max();
        let columns = Column::ALL.into_iter().zip(&scores);
        columns.filter(|&(_, score)| Some(score) == best).map(|(column, _)| column).collect()
    }

    /// The verdict on a move, and what was better.
    pub fn comment(&self, ply: usize) -> String {
        let lang = self.lang;
        let verdict = match self.review.moves[ply].verdict {
            Verdict::Best => return lang.verdict_best(),
            Verdict::Slower => lang.verdict_slower(),
            Verdict::MissedWin => lang.verdict_missed_win(),
            Verdict::Blunder => lang.verdict_blunder(),
            _ => String::new(),
        };
        let better: Vec<String> = self.best_columns(ply).iter().map(Column::to_string).collect();
        format!("{verdict} {}", lang.better_was(better.join(", "))).trim_start().into()
    }

    pub fn ending(&self) -> String {
        self.lang.ending(&self.game.result, None, |seat| self.name(seat))
    }

    pub fn deciding_line(&self) -> Option<String> {
        self.review.deciding_ply.map(|ply| self.lang.decided_by(u32::from(ply) + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_the_discs_still_to_play() {
        // After 121212 the starter wins with their fourth disc; after 12121 the other must block.
        assert_eq!(Outcome::of(18, 6), Outcome::Win(1));
        assert_eq!(Outcome::of(-18, 5), Outcome::Loss(1));
        assert_eq!(Outcome::of(1, 0), Outcome::Win(21));
        assert_eq!(Outcome::of(-1, 0), Outcome::Loss(21));
    }
}

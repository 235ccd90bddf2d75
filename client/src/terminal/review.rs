//! A finished game with the solver's verdict on each move.

use std::cmp::Ordering;

use cuatro_protocol::{
    Board, Column, Seat,
    api::{FinishedGame, Review, Verdict},
};

use super::{Lang, words::spelled};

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
    pub fn of(board: Board, score: i8, ply: usize) -> Self {
        // A win's score is this, less the discs that the winner plays.
        let base = i32::from(board.columns() * board.rows()) / 2 + 1;
        let (score, ply) = (i32::from(score), ply as i32);
        match score.cmp(&0) {
            Ordering::Greater => Self::Win(base - score - ply / 2),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(base + score - (ply + 1) / 2),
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
        let scores = &self.review.moves[ply].column_scores;
        let best = scores.iter().max().filter(|best| best.is_some());
        let columns = self.game.board.each_column().zip(scores);
        columns.filter(|&(_, score)| Some(score) == best).map(|(column, _)| column).collect()
    }

    /// The verdict on a move, and what was better.
    pub fn comment(&self, ply: usize) -> String {
        let lang = self.lang;
        let step = &self.review.moves[ply];
        if ply < self.game.given.into() {
            return lang.verdict_given();
        }
        let reason = step.reason.as_ref();
        if let Some((reason, plan)) = reason.and_then(|it| Some((it, it.plan.as_ref()?))) {
            return lang.plan(reason, plan, ply, matches!(self.best(ply), Outcome::Win(_)));
        }
        let named = reason.and_then(|reason| lang.reason(reason));
        let verdict = match step.verdict {
            Verdict::Unjudged => return lang.not_judged(),
            _ if named.is_some() => named.unwrap_or_default(),
            Verdict::Best if self.best(ply) == Outcome::Loss(1) => return lang.verdict_hopeless(),
            Verdict::Best if matches!(self.best(ply), Outcome::Loss(_)) => {
                return lang.verdict_longest();
            }
            Verdict::Best => return lang.verdict_best(),
            Verdict::Slower => lang.verdict_slower(),
            Verdict::MissedWin => lang.verdict_missed_win(),
            Verdict::Blunder => lang.verdict_blunder(),
            _ => String::new(),
        };
        let better: Vec<String> = self.best_columns(ply).iter().map(Column::to_string).collect();
        let deep = reason.filter(|it| it.cells.is_empty()).map(|_| lang.no_short_reason());
        let line = reason.map(|it| match it.kind.is_missed_win() {
            true => lang.the_line(spelled(&it.better)),
            false => lang.the_line(spelled(&format!("{}{}", step.column, it.line))),
        });
        let parts = [Some(verdict), deep, Some(lang.better_was(better.join(", "))), line];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_start().into()
    }

    fn best(&self, ply: usize) -> Outcome {
        let best = self.review.moves[ply].column_scores.iter().flatten().max();
        Outcome::of(self.game.board, best.copied().unwrap_or(0), ply)
    }

    /// Whether a move is a mistake of someone's choosing.
    pub fn is_mistake(&self, ply: usize) -> bool {
        let step = &self.review.moves[ply];
        let changed = matches!(step.verdict, Verdict::Blunder | Verdict::MissedWin);
        ply >= self.game.given.into() && (changed || step.reason.is_some())
    }

    /// The reader's own lesson, or else the loser's.
    fn lesson(&self) -> Option<(Seat, u8)> {
        let seat = match self.review.you[..] {
            [own] => own,
            _ => self.game.result.winner?.other(),
        };
        Some((seat, self.review.lesson_ply[seat.index()]?))
    }

    pub fn first_look(&self) -> Option<u8> {
        self.lesson().map(|(_, ply)| ply).or(self.review.deciding_ply)
    }

    /// The loser, if the game ended off the board in a position that was won for them.
    fn robbed(&self) -> Option<Seat> {
        let (last, loser) = (self.review.moves.last()?, self.game.result.winner?.other());
        let score = (*last.column_scores.get(usize::from(last.column.get() - 1))?)?;
        let moved_last = self.mover(self.review.moves.len() - 1) == loser;
        (if moved_last { score > 0 } else { score < 0 }).then_some(loser)
    }

    pub fn ending(&self) -> String {
        self.lang.ending(&self.game.result, None, |seat| self.name(seat))
    }

    /// The lines that follow the ending: the lesson first, and then the turning point.
    pub fn summary(&self) -> Vec<String> {
        let lang = self.lang;
        let robbed = self.robbed().map(|seat| lang.lost_while_winning(self.name(seat)));
        let lesson = self.lesson().map(|(seat, ply)| match self.review.you == [seat] {
            true => lang.your_lesson(u32::from(ply) + 1),
            false => lang.lesson_of(self.name(seat), u32::from(ply) + 1),
        });
        let decided = self.review.deciding_ply.map(|ply| lang.decided_by(u32::from(ply) + 1));
        let unjudged = match usize::from(self.review.judged_from) {
            0 => None,
            from if from >= self.review.moves.len() => Some(lang.none_judged()),
            from => Some(lang.judged_from(from + 1)),
        };
        [unjudged, robbed, lesson, decided].into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_the_discs_still_to_play() {
        // After 121212 the starter wins with their fourth disc; after 12121 the other must block.
        assert_eq!(Outcome::of(Board::CLASSIC, 18, 6), Outcome::Win(1));
        assert_eq!(Outcome::of(Board::CLASSIC, -18, 5), Outcome::Loss(1));
        assert_eq!(Outcome::of(Board::CLASSIC, 1, 0), Outcome::Win(21));
        assert_eq!(Outcome::of(Board::CLASSIC, -1, 0), Outcome::Loss(21));
    }
}

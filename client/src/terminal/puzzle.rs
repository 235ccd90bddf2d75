//! A puzzle as either user interface shows it.

use cuatro_protocol::{Column, Seat, coach::Goal, coach::Puzzle};

use super::{Lang, grid::Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PuzzleCommand {
    Drop(Column),
    Hint,
    Solution,
    Retry,
    Next,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Asking,
    Failed,
    Over,
}

pub struct PuzzleView {
    pub lang: Lang,
    pub puzzle: Puzzle,
    /// All that has been played since the puzzle's position.
    pub line: String,
    pub runs: Vec<Vec<[u8; 2]>>,
    pub stage: Stage,
    /// The result of the last command.
    pub news: String,
    pub aim: Column,
}

impl PuzzleView {
    pub fn new(lang: Lang, puzzle: Puzzle) -> Self {
        let (line, runs, news) = Default::default();
        Self { lang, puzzle, line, runs, stage: Stage::Asking, news, aim: Column::CENTRE }
    }

    pub fn grid(&self) -> Grid {
        Grid::new(
            cuatro_protocol::Board::CLASSIC,
            self.puzzle.starter,
            &format!("{}{}", self.puzzle.moves, self.line),
        )
    }

    pub fn seat(&self) -> Seat {
        self.puzzle.starter.at_ply(self.puzzle.moves.len() as u8)
    }

    pub fn goal(&self) -> String {
        match self.puzzle.goal {
            Goal::Win => self.lang.win_in(self.puzzle.discs),
            Goal::Save => self.lang.only_one_saves(),
            _ => self.lang.find_better(),
        }
    }

    /// What looking at the solution could cost now, if anything.
    pub fn cost_of_solution(&self) -> Option<String> {
        match self.stage {
            Stage::Over => None,
            // A failed daily puzzle can still be solved for the streak.
            _ if self.puzzle.daily => Some(self.lang.solution_costs_streak()),
            Stage::Asking => self.puzzle.rating.map(|_| self.lang.solution_costs_rating()),
            Stage::Failed => None,
        }
    }

    /// What can be done now besides dropping a disc, each with its words.
    pub fn commands(&self) -> Vec<(PuzzleCommand, String)> {
        let lang = self.lang;
        let (hint, solution) =
            ((PuzzleCommand::Hint, lang.do_hint()), (PuzzleCommand::Solution, lang.do_solution()));
        let (retry, next) =
            ((PuzzleCommand::Retry, lang.do_retry()), (PuzzleCommand::Next, lang.do_next()));
        match self.stage {
            Stage::Asking => vec![hint, solution],
            Stage::Failed => vec![retry, solution, next],
            Stage::Over => vec![next, retry],
        }
    }
}

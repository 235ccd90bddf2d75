//! A puzzle in plain lines.

use cuatro_protocol::{Board, Column, ROWS};

use super::{Plain, input::Word, room::glyph};
use crate::terminal::{
    commands::Command,
    flow::Flow,
    puzzle::{PuzzleCommand, PuzzleView, Stage},
    words::spelled,
};

const WORDS: [(PuzzleCommand, &[&str]); 3] = [
    (PuzzleCommand::Solution, &["solution", "solución", "solucion"]),
    (PuzzleCommand::Retry, &["retry", "reintentar"]),
    (PuzzleCommand::Next, &["next", "siguiente"]),
];

fn read(line: &str) -> Option<PuzzleCommand> {
    match Word::read(line, Board::CLASSIC) {
        Some(Word::Drop(column)) => Some(PuzzleCommand::Drop(column)),
        Some(Word::Do(Command::Hint)) => Some(PuzzleCommand::Hint),
        _ => WORDS.iter().find(|(_, all)| all.contains(&&*line.to_lowercase())).map(|it| it.0),
    }
}

impl Plain {
    pub(super) async fn ask_about(&mut self, view: &PuzzleView) -> Flow<PuzzleCommand> {
        let (lang, asking, commands) = (self.lang, view.stage == Stage::Asking, view.commands());
        match view.news.as_str() {
            "" => self.set_out(view),
            news => self.say(news),
        }
        let words = commands.iter().map(|(_, word)| word.to_lowercase());
        let words: Vec<_> = asking.then(|| lang.a_column()).into_iter().chain(words).collect();
        loop {
            self.say(&lang.type_one_of(words.join(&lang.or())));
            let line = self.answer().await?;
            match read(&line) {
                Some(drop @ PuzzleCommand::Drop(_)) if asking => return Ok(drop),
                Some(command) if commands.iter().any(|it| it.0 == command) => return Ok(command),
                _ if Word::read(&line, Board::CLASSIC) == Some(Word::Columns) => {
                    self.read_out(view)
                }
                _ => self.set_out(view),
            }
        }
    }

    fn set_out(&mut self, view: &PuzzleView) {
        let (lang, grid, seat) = (self.lang, view.grid(), view.seat());
        for row in (1..=ROWS).rev() {
            let cell = |column| grid.at(column, row).map_or(".", |seat| glyph(seat, false));
            self.say(&Column::ALL.map(cell).join(" "));
        }
        self.say(&spelled("1234567"));
        self.say(&lang.moves_so_far(format!("{}{}", view.puzzle.moves, view.line)));
        self.say(&format!("{} ({}). {}", lang.side_to_move(seat), glyph(seat, false), view.goal()));
        if let Some(cost) = view.cost_of_solution() {
            self.say(&cost);
        }
    }

    fn read_out(&mut self, view: &PuzzleView) {
        let (lang, grid) = (self.lang, view.grid());
        for column in Column::ALL {
            let discs: Vec<_> = grid.stack(column).iter().map(|&seat| glyph(seat, false)).collect();
            self.say(&match discs[..] {
                [] => lang.column_empty(column),
                _ => lang.column_holds(column, discs.join(", ")),
            });
        }
    }
}

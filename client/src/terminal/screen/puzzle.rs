//! A puzzle on the screen.

use cuatro_protocol::Column;

use super::{
    board::Mark,
    canvas::{ACCENT, BAD, BOLD, Canvas, Hint, PLAIN},
    input::{Input, Key, Target},
    room::{PANEL, PANEL_WIDTH},
};
use crate::terminal::puzzle::{PuzzleCommand, PuzzleView, Stage};

fn key_of(command: PuzzleCommand) -> Key {
    match command {
        PuzzleCommand::Hint => Key::Char('p'),
        PuzzleCommand::Solution => Key::Char('s'),
        PuzzleCommand::Retry => Key::Char('r'),
        PuzzleCommand::Next => Key::Char('n'),
        PuzzleCommand::Drop(_) => Key::Enter,
    }
}

/// Moves the waiting disc, or gives the command that an input stands for.
pub fn command(view: &mut PuzzleView, input: Input) -> Option<PuzzleCommand> {
    let beside = |step: i8| Column::new(view.aim.get().saturating_add_signed(step));
    let (aim, drops) = match input {
        Input::Key(Key::Left | Key::Char('a')) => (beside(-1), false),
        Input::Key(Key::Right | Key::Char('d')) => (beside(1), false),
        Input::Key(Key::Enter | Key::Down | Key::Char(' ')) => (Some(view.aim), true),
        Input::Point(Target::Column(column)) => (Some(column), false),
        Input::Click(Target::Column(column)) => (Some(column), true),
        Input::Key(key) => match view.commands().into_iter().find(|it| key_of(it.0) == key) {
            Some((PuzzleCommand::Solution, _)) => return give_up(view),
            Some((command, _)) => return Some(command),
            None => (key.digit().and_then(Column::new), true),
        },
        _ => (None, false),
    };
    view.aim = aim?;
    (drops && view.stage == Stage::Asking).then_some(PuzzleCommand::Drop(view.aim))
}

/// S lies between the keys that aim, so the first press only warns.
fn give_up(view: &mut PuzzleView) -> Option<PuzzleCommand> {
    match view.cost_of_solution().map(|cost| view.lang.press_s_again(cost)) {
        Some(warning) if view.news != warning => view.news = warning,
        _ => return Some(PuzzleCommand::Solution),
    }
    None
}

pub fn draw(canvas: &mut Canvas, view: &PuzzleView) {
    let (lang, asking) = (view.lang, view.stage == Stage::Asking);
    canvas.board(&view.grid(), &view.runs, asking.then_some(view.aim));
    if asking {
        canvas.disc(cuatro_protocol::Board::CLASSIC, view.aim, 0, view.seat(), Mark::None);
    }
    let title = if view.puzzle.daily { lang.daily_puzzle() } else { lang.puzzles() };
    canvas.put(PANEL, 0, &title, ACCENT);
    let x = canvas.small_disc(PANEL, 2, view.seat()) + 1;
    canvas.put(x, 2, &lang.side_to_move(view.seat()), PLAIN);
    let y = canvas.wrap(PANEL, 4, PANEL_WIDTH, &view.goal(), BOLD) + 1;
    let style = if view.stage == Stage::Failed { BAD } else { PLAIN };
    canvas.wrap(PANEL, y, PANEL_WIDTH, &view.news, style);

    let drop = asking.then(|| Hint::keys("1-7", lang.hint_drop()));
    let commands = view.commands().into_iter();
    let hints =
        commands.map(|(command, does)| Hint::key(lang, key_of(command), does.to_lowercase()));
    canvas.hints(drop.into_iter().chain(hints).chain(Hint::exits(lang)));
}

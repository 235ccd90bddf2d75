//! A review on the screen, one move at a time.

use cuatro_protocol::{Seat, api::Verdict};
use ratatui::{layout::Rect, style::Style};

use super::{
    board::{centre, resting},
    canvas::{ACCENT, BAD, BOLD, Canvas, DIM, FOOT, GOOD, Hint, PLAIN, SELECTED, WARNING, cells},
    input::{Input, Key, Target},
    room::{PANEL, PANEL_WIDTH},
};
use crate::terminal::{
    grid::Grid,
    review::{Outcome, ReviewedGame},
};

/// The move to show after an input.
pub fn step(reviewed: &ReviewedGame, ply: usize, input: Input) -> usize {
    let moves = &reviewed.review.moves;
    let slipped = |&at: &usize| reviewed.is_mistake(at);
    let wanted = match input {
        Input::Key(Key::Left | Key::Char('a') | Key::WheelUp) => ply.saturating_sub(1),
        Input::Key(Key::Right | Key::Char('d' | ' ') | Key::WheelDown) => ply + 1,
        Input::Key(Key::Home) => 0,
        Input::Key(Key::End) => usize::MAX,
        Input::Key(Key::Enter) => (ply + 1..moves.len()).chain(0..ply).find(slipped).unwrap_or(ply),
        Input::Click(Target::Item(at)) => at,
        _ => ply,
    };
    wanted.min(moves.len() - 1)
}

pub fn draw(canvas: &mut Canvas, reviewed: &ReviewedGame, ply: usize) {
    let (lang, game, moves) = (reviewed.lang, &reviewed.game, &reviewed.review.moves);
    let reason = moves[ply].reason.as_ref().filter(|reason| !reason.cells.is_empty());
    let plan = moves[ply].reason.as_ref().and_then(|reason| reason.plan.as_ref());
    let runs = match reason {
        Some(reason) => std::slice::from_ref(&reason.cells),
        None if ply + 1 == moves.len() => &game.result.lines[..],
        None => &[],
    };
    canvas.board(
        &Grid::after(game.board, game.starter, &game.moves, ply + 1),
        runs,
        Some(moves[ply].column),
    );
    let threats = plan.map(|plan| &plan.threats).or(reason.map(|reason| &reason.threats));
    for &[column, row] in threats.into_iter().flatten() {
        if let Some(column) =
            game.board.column(column).filter(|_| (1..=game.board.rows()).contains(&row))
        {
            canvas.put(
                centre(game.board, column) - 1,
                resting(game.board, row) + 1,
                "[!]",
                WARNING,
            );
        }
    }
    outlooks(canvas, reviewed, ply);

    let paragraphs = [
        (lang.move_by(ply + 1, reviewed.name(reviewed.mover(ply)), moves[ply].column), BOLD),
        (reviewed.comment(ply), mark(reviewed, ply).1),
    ];
    if plan.is_some() {
        // A plan needs the whole panel.
        write(canvas, 0, &paragraphs);
    } else {
        summary(canvas, reviewed, &paragraphs);
    }

    canvas.clear(Rect::new(0, FOOT, PANEL + PANEL_WIDTH, 1));
    for (x, (at, played)) in (1..).zip(moves.iter().enumerate()) {
        let (slip, style) = mark(reviewed, at);
        let style = if at == ply {
            SELECTED
        } else if slip {
            style.underlined()
        } else {
            PLAIN
        };
        canvas.put(x, FOOT, &played.column.to_string(), style);
        canvas.target(Rect::new(x, FOOT, 1, 1), Target::Item(at));
    }
    let hints =
        [Hint::keys("←→", lang.hint_step()), Hint::key(lang, Key::Enter, lang.hint_next_slip())];
    canvas.hints(hints.into_iter().chain(Hint::exits(lang)));
}

/// Writes paragraphs down the panel from row `y`, and gives the row after them.
fn write(canvas: &mut Canvas, y: u16, paragraphs: &[(String, Style)]) -> u16 {
    paragraphs.iter().fold(y, |y, (text, style)| canvas.wrap(PANEL, y, PANEL_WIDTH, text, *style))
}

/// The panel: each side's accuracy, the paragraphs about this move, and how the game went.
fn summary(canvas: &mut Canvas, reviewed: &ReviewedGame, paragraphs: &[(String, Style)]) {
    let (lang, accuracy) = (reviewed.lang, reviewed.review.accuracy);
    canvas.put(PANEL, 0, &lang.review(), ACCENT);
    if accuracy != [None; 2] {
        canvas.put_right(PANEL + PANEL_WIDTH, 2, &lang.accuracy(), DIM);
    }
    for (y, seat) in (3..).zip(Seat::BOTH) {
        let accuracy = accuracy[seat.index()].map(|percent| format!("{percent}%"));
        let end = canvas.put_right(PANEL + PANEL_WIDTH, y, &accuracy.unwrap_or_default(), BOLD);
        let x = canvas.small_disc(PANEL, y, seat) + 1;
        canvas.fit(x, y, end - x - 1, &reviewed.name(seat), PLAIN);
    }
    let y = write(canvas, 6, paragraphs).max(10) + 1;
    let story = [reviewed.ending()].into_iter().chain(reviewed.summary());
    let story: Vec<_> = story.map(|line| (line, PLAIN)).collect();
    if write(canvas, y, &story) <= FOOT - 4 {
        write(canvas, FOOT - 4, &[(lang.outlook_legend(), DIM)]);
    }
}

/// Where each column would have led, above it; the best ones have an arrow.
fn outlooks(canvas: &mut Canvas, reviewed: &ReviewedGame, ply: usize) {
    let (board, best) = (reviewed.game.board, reviewed.best_columns(ply));
    for (column, score) in board.each_column().zip(&reviewed.review.moves[ply].column_scores) {
        let (label, style) = match score.map(|score| Outcome::of(board, score, ply)) {
            Some(Outcome::Win(discs)) => (format!("+{discs}"), GOOD),
            Some(Outcome::Draw) => ("=".into(), BOLD),
            Some(Outcome::Loss(discs)) => (format!("-{discs}"), BAD),
            None => continue,
        };
        canvas.put(centre(board, column) - cells(&label) / 2, 2, &label, style);
        if best.contains(&column) {
            canvas.put(centre(board, column), 1, "▼", BOLD);
        }
    }
}

/// Whether a move is a mistake, and the style of its verdict.
fn mark(reviewed: &ReviewedGame, ply: usize) -> (bool, Style) {
    let step = &reviewed.review.moves[ply];
    let not_lost = step.column_scores.iter().flatten().any(|&score| score >= 0);
    match (reviewed.is_mistake(ply), step.verdict) {
        (true, Verdict::Blunder) => (true, BAD),
        (true, _) => (true, WARNING),
        (false, Verdict::Best) if not_lost => (false, GOOD),
        (false, _) => (false, PLAIN),
    }
}

//! A room on the screen: the board at the left, and who and what at the right.

use std::time::{Duration, Instant};

use cuatro_protocol::{Mode, Seat};
use ratatui::style::Style;

use super::{
    board::{BOARD_WIDTH, Mark, resting},
    canvas::{ACCENT, BAD, BOLD, Canvas, DIM, FOOT, GOOD, Hint, PLAIN, SELECTED, WARNING, WIDTH},
    controls::{Controls, Dialog, key_of},
    input::Key,
    pages::lines_of,
};
use crate::terminal::{content::Block, grid::Grid, room_model::RoomModel, text};

pub const PANEL: u16 = BOARD_WIDTH + 2;
pub const PANEL_WIDTH: u16 = WIDTH - 1 - PANEL;
const LOW_TIME: Duration = Duration::from_secs(10);

/// One moment of a room.
pub struct RoomView<'a> {
    pub model: &'a RoomModel,
    pub controls: &'a Controls,
    pub now: Instant,
}

impl RoomView<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let model = self.model;
        self.heading(canvas);
        for (y, seat) in [3, 5].into_iter().zip(Seat::BOTH) {
            self.player(canvas, y, seat);
        }
        let mut y = self.status(canvas, 8) + 1;
        if model.invites() {
            y = self.invitation(canvas, y);
        } else {
            self.board(canvas);
        }
        match &self.controls.dialog {
            Some(dialog) => self.dialog(canvas, y, dialog),
            None => self.controls(canvas, y),
        }
    }

    /// Whose turn it is on the board on screen, which may be a disc behind the game.
    fn turn(&self) -> Option<Seat> {
        let game = &self.model.state.game;
        match self.controls.fall.shown() {
            shown if shown == game.moves => game.turn,
            shown => Some(game.starter.at_ply(shown.len() as u8)),
        }
    }

    fn board(&self, canvas: &mut Canvas) {
        let (model, controls, game) = (self.model, self.controls, &self.model.state.game);
        let (board, shown) = (model.state.board, controls.fall.shown());
        if !shown.is_empty() {
            canvas.put(1, FOOT, &model.lang.moves_so_far(shown), DIM);
        }
        if let Some(discs) = controls.looking_at {
            return canvas.board(
                &Grid::after(board, game.starter, shown, discs).with_given(game),
                &[],
                None,
            );
        }
        let grid = Grid::new(board, game.starter, shown).with_given(game);
        let aim = (!model.watching() && game.result.is_none()).then_some(controls.aim);
        if let Some((progress, (column, row))) = controls.fall.progress(self.now).zip(grid.last) {
            let landed = shown.len() - 1;
            let mut under = Grid::after(board, game.starter, shown, landed).with_given(game);
            under.last = None;
            canvas.board(&under, &[], aim);
            let top = (f32::from(resting(board, row)) * progress) as u16;
            return canvas.disc(board, column, top, game.starter.at_ply(landed as u8), Mark::None);
        }
        let result = game.result.as_ref().filter(|_| controls.fall.at_rest(game));
        canvas.board(&grid, result.map_or(&[], |result| &result.lines), aim);
        match self.turn() {
            Some(seat) if model.state.you.contains(&seat) => {
                canvas.disc(board, controls.aim, 0, seat, Mark::None);
            }
            Some(seat) if !model.away(seat) => {
                canvas.disc(
                    board,
                    model.hover[seat.index()].unwrap_or_default(),
                    0,
                    seat,
                    Mark::Faded,
                );
            }
            _ => {}
        }
    }

    /// Takes the board's place until someone comes. Returns the panel's next free row.
    fn invitation(&self, canvas: &mut Canvas, y: u16) -> u16 {
        let state = &self.model.state;
        let page = self.model.share_page();
        if page.qr.and_then(|link| canvas.qr(&link)).is_none() {
            let notes = page.blocks.iter().filter(|block| matches!(block, Block::Text(_)));
            let lines = notes.flat_map(|block| lines_of(block, BOARD_WIDTH - 4));
            for (y, (line, style)) in (8..).zip(lines) {
                canvas.put(2, y, &line, style);
            }
        }
        canvas.foot(&state.url, BOLD);
        canvas.selectable = true;
        let x = canvas.put(PANEL, y, &self.model.lang.code(), ACCENT);
        canvas.put(x + 2, y, &format!(" {} ", text::spaced(state.code)), SELECTED);
        y + 2
    }

    fn heading(&self, canvas: &mut Canvas) {
        let (model, lang, state) = (self.model, self.model.lang, &self.model.state);
        canvas.fit(PANEL, 0, PANEL_WIDTH, &model.title(), ACCENT);
        let mut facts = vec![lang.game_number(state.game.number)];
        facts.extend((state.tally.draws > 0).then(|| lang.tally_draws(state.tally.draws)));
        canvas.fit(PANEL, 1, PANEL_WIDTH, &facts.join(" · "), DIM);
        if let Some(presence) = model.presence.filter(|presence| presence.spectators > 0) {
            canvas.put_right(PANEL + PANEL_WIDTH, FOOT, &lang.spectators(presence.spectators), DIM);
        }
    }

    fn player(&self, canvas: &mut Canvas, y: u16, seat: Seat) {
        let (model, lang) = (self.model, self.model.lang);
        let to_move = self.turn() == Some(seat);
        canvas.put(PANEL, y, if to_move { "▸" } else { " " }, BOLD);
        let x = canvas.small_disc(PANEL + 2, y, seat) + 1;
        let mut end = PANEL + PANEL_WIDTH;
        if let Some(left) = model.time_left(seat, self.now) {
            let style = match to_move {
                _ if left < LOW_TIME => BAD,
                true => SELECTED,
                false => PLAIN,
            };
            end = canvas.put_right(end, y, &format!(" {} ", text::time_left(left)), style) - 1;
        }
        let own = model.own_seat() == Some(seat) && model.state.mode == Mode::Online;
        let name = if own { lang.marked_you(model.name(seat)) } else { model.name(seat) };
        canvas.fit(x, y, end - x, &name, if to_move { BOLD } else { PLAIN });

        let tally = model.state.tally;
        let mut x = x;
        if tally != Default::default() {
            x = canvas.put(x, y + 1, &lang.tally_wins(tally.wins[seat.index()]), DIM) + 2;
        }
        if model.away(seat) {
            canvas.put(x, y + 1, &lang.away(), WARNING);
        }
    }

    /// Returns the row after it.
    fn status(&self, canvas: &mut Canvas, y: u16) -> u16 {
        let (model, lang, game) = (self.model, self.model.lang, &self.model.state.game);
        let headline = match (self.controls.looking_at, self.turn()) {
            _ if !model.connected => (model.status(), WARNING),
            (Some(discs), _) => (lang.looking_back(discs, game.ply()), WARNING),
            (None, Some(seat)) => (model.turn_line(seat), BOLD),
            // The result waits for its disc to land.
            (None, None) if !self.controls.fall.at_rest(game) => (String::new(), PLAIN),
            (None, None) => (model.status(), self.result_style()),
        };
        let seconds = |left: Duration| left.as_millis().div_ceil(1000);
        let claim = model.claim_in(self.now).filter(|left| !left.is_zero());
        let fresh = game.result.is_none() && game.ply() < game.given.saturating_add(2);
        let countdowns = [
            (fresh && game.given > 0).then(|| lang.given_legend()),
            model.held_for(self.now).map(|left| lang.clock_held(seconds(left))),
            model.first_move_left(self.now).map(|left| lang.first_move_in(seconds(left))),
            claim.map(|left| lang.claim_in(seconds(left))),
        ];
        let offers = game.offers.iter().filter_map(|&offer| model.offer_line(offer));
        std::iter::once(headline)
            .chain(offers.map(|line| (line, WARNING)))
            .chain(countdowns.into_iter().flatten().map(|line| (line, PLAIN)))
            .fold(y, |y, (line, style)| canvas.wrap(PANEL, y, PANEL_WIDTH, &line, style))
    }

    fn result_style(&self) -> Style {
        let winner = self.model.state.game.result.as_ref().and_then(|result| result.winner);
        if winner.is_some() && winner == self.model.own_seat() { GOOD } else { BOLD }
    }

    fn controls(&self, canvas: &mut Canvas, y: u16) {
        let (model, lang) = (self.model, self.model.lang);
        let hint = |command| Hint::key(lang, key_of(command), model.label(command));
        list(canvas, y, model.commands().into_iter().map(hint).collect());

        let enter = |does| Hint::key(lang, Key::Enter, does);
        let mut hints = match &model.state.game.result {
            _ if model.seat_free() => Vec::new(),
            _ if model.watching() => {
                vec![Hint::keys("←→", lang.hint_step()), enter(lang.hint_now())]
            }
            Some(_) if self.controls.result_seen(self.now) => vec![enter(lang.hint_next_game())],
            Some(_) => Vec::new(),
            None => vec![
                Hint::keys("←→", lang.hint_aim()),
                enter(lang.hint_drop()),
                Hint::keys(&format!("1-{}", model.state.board.columns()), lang.hint_column()),
            ],
        };
        hints.push(Hint::key(lang, Key::Char('?'), lang.hint_help()));
        canvas.hints(hints.into_iter().chain(Hint::exits(lang)));
    }

    fn dialog(&self, canvas: &mut Canvas, y: u16, dialog: &Dialog) {
        let lang = self.model.lang;
        let mut ask = |question: &str| {
            let y = canvas.wrap(PANEL, y, PANEL_WIDTH, question, WARNING) + 1;
            Hint::yes_or_no(lang).iter().fold(PANEL, |x, hint| canvas.hint(x, y, hint) + 4);
        };
        match dialog {
            Dialog::Confirm(question, _) => ask(question),
            Dialog::Leave(_) => ask(&lang.confirm_leave()),
            Dialog::React => {
                let reactions = ('1'..).zip(self.model.reactions());
                let hint = |(digit, (_, words))| Hint::key(lang, Key::Char(digit), words);
                list(canvas, y, reactions.map(hint).collect());
            }
        }
        canvas.hints([Hint::key(lang, Key::Escape, lang.hint_cancel())]);
    }
}

/// Hints down the panel, ending at the board's foot. Those that do not fit below `top` are left out.
fn list(canvas: &mut Canvas, top: u16, hints: Vec<Hint>) {
    let first = FOOT.saturating_sub(hints.len() as u16).max(top);
    for (y, hint) in (first..FOOT).zip(&hints) {
        canvas.hint(PANEL, y, hint);
    }
}

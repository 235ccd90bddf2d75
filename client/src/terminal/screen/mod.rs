//! The full-screen user interface.

mod board;
mod canvas;
mod controls;
mod fall;
mod input;
mod pages;
mod puzzle;
mod raw;
mod review;
mod room;

#[cfg(test)]
mod control_tests;
#[cfg(test)]
mod snapshot_tests;

use std::{
    io,
    pin::pin,
    time::{Duration, Instant},
};

use ratatui::layout::Rect;
use tokio::time::sleep;

pub use self::raw::RawTerminal;
use self::{
    canvas::{Canvas, Hint, WARNING},
    controls::{Controls, Effect},
    input::{DOUBLE_CLICK, Events, Input, Key, Target},
    pages::BODY_ROWS,
    room::RoomView,
};
use super::{
    Lang,
    content::{Menu, Overlay, Page},
    flow::{Flow, Stop},
    puzzle::{PuzzleCommand, PuzzleView},
    review::ReviewedGame,
    room_model::Announcement,
    room_session::RoomSession,
    ui::Ui,
    words::is_yes,
};

/// The time between frames while a disc falls.
const FRAME: Duration = Duration::from_millis(16);
/// The time between frames in a room where only the clocks move.
const TICK: Duration = Duration::from_millis(100);
/// Work that takes less than this shows no waiting page.
const BUSY_DELAY: Duration = Duration::from_millis(400);
/// A notice stays for a base time, plus a time for each character.
const NOTICE_BASE: Duration = Duration::from_secs(4);
const NOTICE_PER_CHAR: Duration = Duration::from_millis(60);
const MAX_ANSWER_BYTES: usize = 500;

pub struct Screen {
    lang: Lang,
    colour: bool,
    /// The terminal is taken over only by the first page, so that an early failure is printed on an
    /// untouched terminal.
    open: Option<(RawTerminal, Events)>,
    /// What the mouse can point at; `None` while the window is too small.
    targets: Option<Vec<(Rect, Target)>>,
    /// The notice, and when it expires.
    notice: Option<(String, Instant)>,
    /// The first row on screen of the menu in use.
    top: usize,
    /// When an item was last clicked.
    chosen_at: Option<Instant>,
}

impl Screen {
    pub fn new(lang: Lang) -> Self {
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { lang, colour, open: None, targets: None, notice: None, top: 0, chosen_at: None }
    }

    fn draw(&mut self, page: impl FnOnce(&mut Canvas)) -> Flow {
        self.try_draw(page).map_err(|error| Stop::Failed(self.lang.terminal_failed(error)))
    }

    fn try_draw(&mut self, page: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let (raw, _) = match &mut self.open {
            Some(open) => open,
            closed => closed.insert((RawTerminal::open()?, input::listen())),
        };
        let mut selectable = false;
        raw.terminal.draw(|frame| {
            let canvas = Canvas::centred(frame.buffer_mut(), self.lang, self.colour);
            self.targets = canvas.map(|mut canvas| {
                page(&mut canvas);
                if let Some((notice, _)) = &self.notice {
                    canvas.foot(notice, WARNING);
                }
                selectable = canvas.selectable;
                canvas.targets
            });
        })?;
        raw.capture_mouse(!selectable)
    }

    /// The next input, as typed. Cancel safe.
    async fn typed(&mut self) -> Flow<Input> {
        let (_, events) = self.open.as_mut().ok_or(Stop::Quit)?;
        let (event, at) = events.recv().await.ok_or(Stop::Quit)?;
        let input = Input::read(&event, self.targets.as_deref().unwrap_or_default());
        match input {
            Input::Key(Key::Interrupt) => return Err(Stop::Quit),
            // While the window is too small to draw, only quitting works.
            Input::Key(Key::Char('q')) if self.targets.is_none() => return Err(Stop::Quit),
            _ if self.targets.is_none() => return Ok(Input::Redraw),
            // The second half of a double click is not meant for the page that the first opened.
            Input::Click(_) if self.chosen_at.is_some_and(|first| at < first + DOUBLE_CLICK) => {
                return Ok(Input::Redraw);
            }
            Input::Click(Target::Item(_)) => (self.notice, self.chosen_at) = (None, Some(at)),
            Input::Key(_) | Input::Click(_) => self.notice = None,
            Input::Point(_) | Input::Redraw => {}
        }
        Ok(input)
    }

    /// The next input on a page that Escape leaves and Q quits. Cancel safe.
    async fn on_page(&mut self) -> Flow<Input> {
        match self.typed().await?.lowercase() {
            Input::Key(Key::Char('q')) => Err(Stop::Quit),
            Input::Key(Key::Escape) => Err(Stop::Back),
            input => Ok(input),
        }
    }

    fn apply(&mut self, effect: Effect, room: &mut RoomSession) -> Option<Flow<Overlay>> {
        match effect {
            Effect::Drop(column) => room.drop_disc(column),
            Effect::Send(messages) => room.send(messages),
            Effect::Say(line) => self.notify(line),
            Effect::ToggleMute => self.notify(room.model.toggle_mute()),
            Effect::Leave(way) => return Some(way),
        }
        None
    }
}

/// Where a key takes a position in a list or a text.
fn scrolled(at: usize, input: Input) -> usize {
    match input {
        Input::Key(Key::Up | Key::WheelUp | Key::Char('k')) => at.saturating_sub(1),
        Input::Key(Key::Down | Key::WheelDown | Key::Char('j')) => at + 1,
        Input::Key(Key::PageUp) => at.saturating_sub(BODY_ROWS.into()),
        Input::Key(Key::PageDown | Key::Char(' ')) => at + usize::from(BODY_ROWS),
        Input::Key(Key::Home) => 0,
        Input::Key(Key::End) => usize::MAX,
        _ => at,
    }
}

impl Ui for Screen {
    const REDRAWS: bool = true;

    fn interactive(&self) -> bool {
        true
    }

    fn notify(&mut self, line: String) {
        let until =
            Instant::now() + NOTICE_BASE + NOTICE_PER_CHAR * line.chars().take(500).count() as u32;
        self.notice = Some((line, until));
    }

    async fn choose(&mut self, menu: &mut Menu) -> Flow<usize> {
        let last = menu.items.len() - 1;
        loop {
            let mut top = self.top;
            self.draw(|canvas| canvas.menu(menu, &mut top))?;
            self.top = top;
            let input = self.on_page().await?;
            let chosen = match input {
                Input::Key(Key::Enter | Key::Char(' ')) => Some(menu.cursor),
                Input::Click(Target::Item(index)) => Some(index),
                Input::Key(key) => key.digit().and_then(|n| n.checked_sub(1)).map(usize::from),
                _ => None,
            };
            menu.cursor = match (chosen.filter(|&index| index <= last), input) {
                (Some(index), _) => {
                    (menu.cursor, self.top) = (index, 0);
                    return Ok(index);
                }
                (None, Input::Point(Target::Item(index))) => index,
                (None, Input::Key(Key::Up)) if menu.cursor == 0 => last,
                (None, Input::Key(Key::Down)) if menu.cursor == last => 0,
                (None, _) => scrolled(menu.cursor, input).min(last),
            };
        }
    }

    async fn ask(&mut self, title: &str, question: &str) -> Flow<String> {
        let mut answer = String::new();
        loop {
            self.draw(|canvas| canvas.question(title, question, &answer))?;
            match self.typed().await? {
                Input::Key(Key::Escape) => return Err(Stop::Back),
                Input::Key(Key::Enter) if !answer.trim().is_empty() => {
                    return Ok(answer.trim().into());
                }
                Input::Key(Key::Backspace) => _ = answer.pop(),
                Input::Key(Key::Char(c)) if answer.len() < MAX_ANSWER_BYTES => answer.push(c),
                _ => {}
            }
        }
    }

    async fn confirm(&mut self, page: &Page) -> Flow {
        loop {
            self.draw(|canvas| {
                canvas.page(page, &mut 0);
                canvas.hints(Hint::yes_or_no(canvas.lang));
            })?;
            if let Input::Key(Key::Char(c)) = self.on_page().await? {
                return if is_yes(&c.to_string()) { Ok(()) } else { Err(Stop::Back) };
            }
        }
    }

    async fn show(&mut self, page: &Page) -> Flow {
        let mut top = 0;
        loop {
            self.draw(|canvas| canvas.reading(page, &mut top))?;
            match self.on_page().await? {
                Input::Key(Key::Enter) => return Ok(()),
                input => top = scrolled(top, input),
            }
        }
    }

    async fn wait<T>(&mut self, page: &Page, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        let mut work = pin!(work);
        loop {
            self.draw(|canvas| {
                canvas.page(page, &mut 0);
                canvas.hints([Hint::key(canvas.lang, Key::Escape, canvas.lang.hint_cancel())]);
            })?;
            tokio::select! {
                done = &mut work => return done,
                input = self.on_page() => input?,
            };
        }
    }

    async fn busy<T>(&mut self, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        let mut work = pin!(work);
        match tokio::time::timeout(BUSY_DELAY, &mut work).await {
            Ok(done) => done,
            Err(_) => {
                self.wait(&Page::saying(self.lang.product(), self.lang.one_moment()), work).await
            }
        }
    }

    async fn room(&mut self, room: &mut RoomSession) -> Flow<Overlay> {
        let mut controls = Controls::new(&room.model, Instant::now());
        loop {
            let now = Instant::now();
            let hover = controls.advance(&room.model, now);
            room.send(Vec::from_iter(hover));
            room.browsing.send_replace(controls.looking_at.is_some());
            controls.due(&room.model, now).and_then(|drop| self.apply(drop, room));
            self.notice.take_if(|(_, until)| now > *until);
            self.draw(|canvas| {
                RoomView { model: &room.model, controls: &controls, now }.draw(canvas)
            })?;
            let still =
                controls.fall.at_rest(&room.model.state.game) && controls.deferred_drop.is_none();
            let pause = if still { TICK } else { FRAME };
            tokio::select! {
                input = self.typed() => {
                    let effect = controls.input(input?.lowercase(), &room.model, Instant::now());
                    if let Some(way) = effect.and_then(|effect| self.apply(effect, room)) {
                        return way;
                    }
                }
                news = room.next() => for piece in news? {
                    if let Announcement::Notice(line) = piece {
                        self.notify(line);
                    }
                },
                () = sleep(pause) => {}
            }
        }
    }

    async fn puzzle(&mut self, view: &mut PuzzleView) -> Flow<PuzzleCommand> {
        loop {
            self.draw(|canvas| puzzle::draw(canvas, view))?;
            let input = self.on_page().await?;
            if let Some(command) = puzzle::command(view, input) {
                // The second half of a double click must not make a second move.
                self.chosen_at = matches!(input, Input::Click(_)).then(Instant::now);
                return Ok(command);
            }
        }
    }

    async fn review(&mut self, reviewed: &ReviewedGame) -> Flow {
        let last = reviewed.review.moves.len() - 1;
        let mut ply = reviewed.first_look().map_or(last, usize::from).min(last);
        loop {
            self.draw(|canvas| review::draw(canvas, reviewed, ply))?;
            ply = review::step(reviewed, ply, self.on_page().await?);
        }
    }
}

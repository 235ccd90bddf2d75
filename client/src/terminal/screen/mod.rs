//! The full-screen face.

mod board;
mod canvas;
mod fall;
mod input;
mod pages;
mod raw;
mod review;
mod room;
mod table;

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
    input::{DOUBLE_CLICK, Events, Input, Key, Spot},
    pages::BODY_ROWS,
    room::RoomView,
    table::{Effect, Table},
};
use super::{
    Lang,
    face::{Aside, Face, Flow, Menu, Sheet, Stop},
    review::Study,
    scene::News,
    visit::Visit,
    words::is_yes,
};

/// Between frames while a disc falls, and otherwise in a room, for its clocks.
const FRAME: Duration = Duration::from_millis(16);
const TICK: Duration = Duration::from_millis(100);
/// Work that takes less than this shows no waiting page.
const BLINK: Duration = Duration::from_millis(400);
/// A notice stays for a glance, and the time to read each letter.
const GLANCE: Duration = Duration::from_secs(4);
const LETTER: Duration = Duration::from_millis(60);
const MAX_ANSWER_BYTES: usize = 500;

pub struct Screen {
    lang: Lang,
    colour: bool,
    /// Opened by the first page, so that an early failure is a line on an untouched terminal.
    open: Option<(RawTerminal, Events)>,
    /// What the mouse can point at; `None` while the window is too small.
    spots: Option<Vec<(Rect, Spot)>>,
    /// With the time when it goes.
    notice: Option<(String, Instant)>,
    /// The first row on show of the menu in use.
    top: usize,
    /// When an item was last clicked.
    chosen_at: Option<Instant>,
}

impl Screen {
    pub fn new(lang: Lang) -> Self {
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { lang, colour, open: None, spots: None, notice: None, top: 0, chosen_at: None }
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
            self.spots = canvas.map(|mut canvas| {
                page(&mut canvas);
                if let Some((notice, _)) = &self.notice {
                    canvas.foot(notice, WARNING);
                }
                selectable = canvas.selectable;
                canvas.spots
            });
        })?;
        raw.capture_mouse(!selectable)
    }

    /// The next input, as typed. Cancel safe.
    async fn typed(&mut self) -> Flow<Input> {
        let (_, events) = self.open.as_mut().ok_or(Stop::Quit)?;
        let (event, at) = events.recv().await.ok_or(Stop::Quit)?;
        let input = Input::read(&event, self.spots.as_deref().unwrap_or_default());
        match input {
            Input::Key(Key::Interrupt) => return Err(Stop::Quit),
            // Nothing is done blind.
            Input::Key(Key::Char('q')) if self.spots.is_none() => return Err(Stop::Quit),
            _ if self.spots.is_none() => return Ok(Input::Redraw),
            // The second half of a double click is not meant for the page that the first opened.
            Input::Click(_) if self.chosen_at.is_some_and(|first| at < first + DOUBLE_CLICK) => {
                return Ok(Input::Redraw);
            }
            Input::Click(Spot::Item(_)) => (self.notice, self.chosen_at) = (None, Some(at)),
            Input::Key(_) | Input::Click(_) => self.notice = None,
            Input::Point(_) | Input::Redraw => {}
        }
        Ok(input)
    }

    /// The next input on a page that Escape leaves and Q quits. Cancel safe.
    async fn on_page(&mut self) -> Flow<Input> {
        match self.typed().await?.folded() {
            Input::Key(Key::Char('q')) => Err(Stop::Quit),
            Input::Key(Key::Escape) => Err(Stop::Back),
            input => Ok(input),
        }
    }

    fn carry_out(&mut self, effect: Effect, visit: &mut Visit) -> Option<Flow<Aside>> {
        match effect {
            Effect::Drop(column) => visit.drop_disc(column),
            Effect::Send(messages) => visit.send(messages),
            Effect::Say(line) => self.notify(line),
            Effect::ToggleMute => self.notify(visit.scene.toggle_mute()),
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

impl Face for Screen {
    const REDRAWS: bool = true;

    fn attended(&self) -> bool {
        true
    }

    fn notify(&mut self, line: String) {
        let until = Instant::now() + GLANCE + LETTER * line.chars().take(500).count() as u32;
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
                Input::Click(Spot::Item(index)) => Some(index),
                Input::Key(key) => key.digit().and_then(|n| n.checked_sub(1)).map(usize::from),
                _ => None,
            };
            menu.cursor = match (chosen.filter(|&index| index <= last), input) {
                (Some(index), _) => {
                    (menu.cursor, self.top) = (index, 0);
                    return Ok(index);
                }
                (None, Input::Point(Spot::Item(index))) => index,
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

    async fn confirm(&mut self, sheet: &Sheet) -> Flow {
        loop {
            self.draw(|canvas| {
                canvas.sheet(sheet, &mut 0);
                canvas.hints(Hint::yes_or_no(canvas.lang));
            })?;
            if let Input::Key(Key::Char(c)) = self.on_page().await? {
                return if is_yes(&c.to_string()) { Ok(()) } else { Err(Stop::Back) };
            }
        }
    }

    async fn show(&mut self, sheet: &Sheet) -> Flow {
        let mut top = 0;
        loop {
            self.draw(|canvas| canvas.reading(sheet, &mut top))?;
            match self.on_page().await? {
                Input::Key(Key::Enter) => return Ok(()),
                input => top = scrolled(top, input),
            }
        }
    }

    async fn wait<T>(&mut self, sheet: &Sheet, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        let mut work = pin!(work);
        loop {
            self.draw(|canvas| {
                canvas.sheet(sheet, &mut 0);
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
        match tokio::time::timeout(BLINK, &mut work).await {
            Ok(done) => done,
            Err(_) => {
                self.wait(&Sheet::saying(self.lang.product(), self.lang.one_moment()), work).await
            }
        }
    }

    async fn table(&mut self, visit: &mut Visit) -> Flow<Aside> {
        let mut table = Table::new(&visit.scene, Instant::now());
        loop {
            let now = Instant::now();
            let hover = table.advance(&visit.scene, now);
            visit.send(Vec::from_iter(hover));
            table.due(&visit.scene, now).and_then(|drop| self.carry_out(drop, visit));
            self.notice.take_if(|(_, until)| now > *until);
            self.draw(|canvas| RoomView { scene: &visit.scene, table: &table, now }.draw(canvas))?;
            let still = table.fall.at_rest(&visit.scene.state.game) && table.doubtful.is_none();
            let pause = if still { TICK } else { FRAME };
            tokio::select! {
                input = self.typed() => {
                    let effect = table.input(input?.folded(), &visit.scene, Instant::now());
                    if let Some(way) = effect.and_then(|effect| self.carry_out(effect, visit)) {
                        return way;
                    }
                }
                news = visit.next() => for piece in news? {
                    if let News::Notice(line) = piece {
                        self.notify(line);
                    }
                },
                () = sleep(pause) => {}
            }
        }
    }

    async fn review(&mut self, study: &Study) -> Flow {
        let last = study.review.moves.len() - 1;
        let mut ply = study.review.deciding_ply.map_or(last, usize::from).min(last);
        loop {
            self.draw(|canvas| review::draw(canvas, study, ply))?;
            ply = review::step(study, ply, self.on_page().await?);
        }
    }
}

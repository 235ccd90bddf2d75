//! The plain user interface: whole lines, and no cursor movement, for screen readers and pipes.

mod input;
mod puzzle;
mod room;

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    pin::pin,
};

use cuatro_protocol::Seat;
use tokio::sync::mpsc;

use self::input::Word;
use super::{
    Lang,
    content::{Block, Menu, Overlay, Page},
    flow::{Flow, Stop},
    puzzle::{PuzzleCommand, PuzzleView},
    qr,
    review::ReviewedGame,
    room_session::RoomSession,
    text,
    ui::Ui,
    words::is_yes,
};

/// Longer than any link. What follows on the line is read as the next one.
const MAX_LINE_BYTES: u64 = 4096;

pub struct Plain {
    lang: Lang,
    /// Input is read only once a line is wanted, because the shell stops a background job that
    /// reads the terminal.
    lines: Option<mpsc::Receiver<String>>,
    interactive: bool,
    /// Set when nobody reads the output any more, as after `| head`.
    output_closed: bool,
    /// The page shown for the last wait, so that it is not printed again.
    waiting: Option<Page>,
}

impl Plain {
    pub fn new(lang: Lang) -> Self {
        let interactive = io::stdin().is_terminal();
        Self { lang, lines: None, interactive, output_closed: false, waiting: None }
    }

    fn say(&mut self, line: &str) {
        self.output_closed |= writeln!(io::stdout(), "{}", text::printable(line)).is_err();
        self.waiting = None;
    }

    /// The next line, or `None` at the end of the input. Cancel safe.
    async fn line(&mut self) -> Option<String> {
        self.lines.get_or_insert_with(read_lines).recv().await
    }

    /// The next line that is not empty. `back` and `quit` end the step.
    async fn answer(&mut self) -> Flow<String> {
        loop {
            let line =
                if self.output_closed { None } else { self.line().await }.ok_or(Stop::Quit)?;
            match Word::read(&line, Default::default()) {
                Some(Word::Back) => return Err(Stop::Back),
                Some(Word::Quit) => return Err(Stop::Quit),
                _ if line.is_empty() => {}
                _ => return Ok(line),
            }
        }
    }

    fn print(&mut self, page: &Page) {
        self.say(&page.title);
        for block in &page.blocks {
            match block {
                Block::Heading(text) | Block::Text(text) => self.say(text),
                Block::Field(label, value) => self.say(&format!("{label}: {value}")),
                Block::Table(rows) => text::align(rows).iter().for_each(|row| self.say(row)),
            }
        }
    }

    /// Prints the QR code, but only on request and on a terminal, since a screen reader would read
    /// out every block.
    fn print_qr(&mut self, page: &Page) {
        let link = page.qr.as_ref().filter(|_| io::stdout().is_terminal());
        link.and_then(|link| qr::lines(link)).iter().flatten().for_each(|line| self.say(line));
    }
}

fn read_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        while (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|n| n > 0) {
            let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into();
            if sender.blocking_send(line).is_err() {
                break;
            }
            bytes.clear();
        }
    });
    lines
}

impl Ui for Plain {
    const REDRAWS: bool = false;

    fn interactive(&self) -> bool {
        self.interactive
    }

    fn notify(&mut self, line: String) {
        self.say(&line);
    }

    async fn choose(&mut self, menu: &mut Menu) -> Flow<usize> {
        let beside = |text: &str, detail: &str| match detail.trim() {
            "" => text.to_owned(),
            detail => format!("{text} ({detail})"),
        };
        self.say(&beside(&menu.title, &menu.subtitle));
        for (number, item) in (1..).zip(&menu.items) {
            item.heading.iter().for_each(|heading| self.say(heading));
            self.say(&format!("  {number}. {}", beside(&item.label, &item.detail)));
        }
        loop {
            self.say(&self.lang.type_number());
            let number = self.answer().await?.trim_end_matches('.').parse::<usize>();
            if let Some(number) = number.ok().filter(|n| (1..=menu.items.len()).contains(n)) {
                menu.cursor = number - 1;
                return Ok(menu.cursor);
            }
        }
    }

    async fn ask(&mut self, _title: &str, question: &str) -> Flow<String> {
        self.say(question);
        self.answer().await
    }

    async fn confirm(&mut self, page: &Page) -> Flow {
        self.print(page);
        self.say(&self.lang.type_yes_or_no());
        let answer = self.answer().await;
        if answer.as_deref().is_ok_and(is_yes) {
            return Ok(());
        }
        self.say(&self.lang.nothing_changed());
        answer.and(Err(Stop::Back))
    }

    async fn show(&mut self, page: &Page) -> Flow {
        self.print(page);
        self.print_qr(page);
        Ok(())
    }

    async fn wait<T>(&mut self, page: &Page, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        let page = Page { progress: None, ..page.clone() };
        if self.waiting.as_ref() != Some(&page) {
            self.show(&page).await?;
            self.waiting = Some(page);
        }
        let mut work = pin!(work);
        loop {
            // A script's next lines are for what comes after the wait.
            tokio::select! {
                done = &mut work => return done,
                answer = self.answer(), if self.interactive => answer?,
            };
        }
    }

    async fn busy<T>(&mut self, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        work.await
    }

    async fn room(&mut self, room: &mut RoomSession) -> Flow<Overlay> {
        room::PlainRoom::new(self, room).run().await
    }

    async fn puzzle(&mut self, view: &mut PuzzleView) -> Flow<PuzzleCommand> {
        self.ask_about(view).await
    }

    async fn review(&mut self, reviewed: &ReviewedGame) -> Flow {
        let lang = self.lang;
        for (ply, played) in reviewed.review.moves.iter().enumerate() {
            let who = lang.move_by(ply + 1, reviewed.name(reviewed.mover(ply)), played.column);
            self.say(&format!("{who} {}", reviewed.comment(ply)));
        }
        self.say(&reviewed.ending());
        reviewed.summary().iter().for_each(|line| self.say(line));
        for (seat, percent) in Seat::BOTH.into_iter().zip(reviewed.review.accuracy) {
            if let Some(percent) = percent {
                self.say(&format!("{}, {}: {percent}%.", lang.accuracy(), reviewed.name(seat)));
            }
        }
        Ok(())
    }
}

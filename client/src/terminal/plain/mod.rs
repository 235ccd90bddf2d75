//! The plain face: whole lines, and no cursor movement, for screen readers and pipes.

mod commands;
mod table;

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    pin::pin,
};

use cuatro_protocol::Seat;
use tokio::sync::mpsc;

use self::commands::Word;
use super::{
    Lang,
    face::{Aside, Block, Face, Flow, Menu, Sheet, Stop},
    qr,
    review::Study,
    text,
    visit::Visit,
    words::is_yes,
};

/// Longer than any link. What follows on the line is read as the next one.
const MAX_LINE_BYTES: u64 = 4096;

pub struct Plain {
    lang: Lang,
    /// Read only once a line is wanted: a background job that reads the terminal is stopped.
    lines: Option<mpsc::Receiver<String>>,
    attended: bool,
    /// Set when nobody reads the output any more, as after `| head`.
    unheard: bool,
    /// The sheet of the last wait, which is not repeated.
    waiting: Option<Sheet>,
}

impl Plain {
    pub fn new(lang: Lang) -> Self {
        let attended = io::stdin().is_terminal();
        Self { lang, lines: None, attended, unheard: false, waiting: None }
    }

    fn say(&mut self, line: &str) {
        self.unheard |= writeln!(io::stdout(), "{}", text::printable(line)).is_err();
        self.waiting = None;
    }

    /// The next line, or `None` at the end of the input. Cancel safe.
    async fn line(&mut self) -> Option<String> {
        self.lines.get_or_insert_with(read_lines).recv().await
    }

    /// The next line that says something, unless it says to go back or to quit.
    async fn answer(&mut self) -> Flow<String> {
        loop {
            let line = if self.unheard { None } else { self.line().await }.ok_or(Stop::Quit)?;
            match Word::read(&line) {
                Some(Word::Back) => return Err(Stop::Back),
                Some(Word::Quit) => return Err(Stop::Quit),
                _ if line.is_empty() => {}
                _ => return Ok(line),
            }
        }
    }

    fn print(&mut self, sheet: &Sheet) {
        self.say(&sheet.title);
        for block in &sheet.blocks {
            match block {
                Block::Heading(text) | Block::Text(text) => self.say(text),
                Block::Field(label, value) => self.say(&format!("{label}: {value}")),
                Block::Table(rows) => text::align(rows).iter().for_each(|row| self.say(row)),
            }
        }
    }

    /// Only on request and on a terminal: a screen reader would read out every block.
    fn print_qr(&mut self, sheet: &Sheet) {
        let link = sheet.qr.as_ref().filter(|_| io::stdout().is_terminal());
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

impl Face for Plain {
    const REDRAWS: bool = false;

    fn attended(&self) -> bool {
        self.attended
    }

    fn notify(&mut self, line: String) {
        self.say(&line);
    }

    async fn choose(&mut self, menu: &mut Menu) -> Flow<usize> {
        let beside = |text: &str, aside: &str| match aside.trim() {
            "" => text.to_owned(),
            aside => format!("{text} ({aside})"),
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

    async fn confirm(&mut self, sheet: &Sheet) -> Flow {
        self.print(sheet);
        self.say(&self.lang.type_yes_or_no());
        let answer = self.answer().await;
        if answer.as_deref().is_ok_and(is_yes) {
            return Ok(());
        }
        self.say(&self.lang.nothing_changed());
        answer.and(Err(Stop::Back))
    }

    async fn show(&mut self, sheet: &Sheet) -> Flow {
        self.print(sheet);
        self.print_qr(sheet);
        Ok(())
    }

    async fn wait<T>(&mut self, sheet: &Sheet, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        let sheet = Sheet { progress: None, ..sheet.clone() };
        if self.waiting.as_ref() != Some(&sheet) {
            self.show(&sheet).await?;
            self.waiting = Some(sheet);
        }
        let mut work = pin!(work);
        loop {
            // A script's next lines are for what comes after the wait.
            tokio::select! {
                done = &mut work => return done,
                answer = self.answer(), if self.attended => answer?,
            };
        }
    }

    async fn busy<T>(&mut self, work: impl Future<Output = Flow<T>>) -> Flow<T> {
        work.await
    }

    async fn table(&mut self, visit: &mut Visit) -> Flow<Aside> {
        table::Table::new(self, visit).run().await
    }

    async fn review(&mut self, study: &Study) -> Flow {
        let lang = self.lang;
        for (ply, played) in study.review.moves.iter().enumerate() {
            let who = lang.move_by(ply + 1, study.name(study.mover(ply)), played.column);
            self.say(&format!("{who} {}", study.comment(ply)));
        }
        self.say(&study.ending());
        study.deciding_line().iter().for_each(|line| self.say(line));
        for (seat, percent) in Seat::BOTH.into_iter().zip(study.review.accuracy) {
            if let Some(percent) = percent {
                self.say(&format!("{}, {}: {percent}%.", lang.accuracy(), study.name(seat)));
            }
        }
        Ok(())
    }
}

//! Menus, questions and pages.

use cuatro_protocol::Seat;
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    canvas::{ACCENT, BOLD, Canvas, DIM, FOOT, Hint, PLAIN, SELECTED, WIDTH, cells, wrapped},
    input::{Key, Target},
};
use crate::terminal::{
    content::{Block, Menu, Page},
    qr, text,
};

const MARGIN: u16 = 2;
/// The first row under a page's title, and how many there are.
const BODY: u16 = 3;
pub const BODY_ROWS: u16 = FOOT - BODY;
const LIST_WIDTH: u16 = 46;
const ASIDE: u16 = MARGIN + LIST_WIDTH + 4;
/// What a QR code may take, leaving room for words at its side.
const QR_WIDTH: u16 = 45;

impl Canvas<'_> {
    fn title(&mut self, title: &str, subtitle: &str) {
        for (x, seat) in (MARGIN..).step_by(2).zip([Seat::BOTH; 2].concat()) {
            self.small_disc(x, 1, seat);
        }
        let end = self.put(MARGIN + 9, 1, title, BOLD);
        let room = (WIDTH - MARGIN).saturating_sub(end + 2);
        self.put_right(WIDTH - MARGIN, 1, &text::clip(subtitle, room.into()), DIM);
    }

    /// `top` is the first row on screen, which moves only to keep the cursor in sight.
    pub fn menu(&mut self, menu: &Menu, top: &mut usize) {
        let lang = self.lang;
        self.title(&menu.title, &menu.subtitle);
        let mut rows = Vec::new();
        for (index, item) in menu.items.iter().enumerate() {
            if let Some(heading) = &item.heading {
                rows.extend((index > 0).then_some(Err("")));
                rows.push(Err(heading.as_str()));
            }
            rows.push(Ok(index));
        }
        let (at, shown) = (rows.iter().position(|row| *row == Ok(menu.cursor)), BODY_ROWS.into());
        let at = at.unwrap_or(0);
        *top = (*top).clamp((at + 1).saturating_sub(shown), at.saturating_sub(1));
        for (y, row) in (BODY..).zip(rows.iter().skip(*top).take(shown)) {
            match *row {
                Ok(index) => self.item(y, menu, index),
                Err(heading) => _ = self.put(MARGIN, y, heading, ACCENT),
            }
        }
        self.scroll_marks(MARGIN + LIST_WIDTH + 1, *top, rows.len());

        let item = &menu.items[menu.cursor];
        let mut y = BODY;
        if let Some(grid) = &item.board {
            self.small_board(ASIDE, y, grid);
            y += u16::from(grid.board.rows()) + 3;
        }
        self.wrap(ASIDE, y, WIDTH - MARGIN - ASIDE, &item.about, PLAIN);
        self.hints(
            [Hint::keys("↑↓", lang.hint_choose()), Hint::key(lang, Key::Enter, lang.hint_open())]
                .into_iter()
                .chain(Hint::exits(lang).into_iter().skip(menu.outermost.into())),
        );
    }

    fn item(&mut self, y: u16, menu: &Menu, index: usize) {
        let (item, chosen) = (&menu.items[index], index == menu.cursor);
        let (style, overlay) = if chosen { (SELECTED, SELECTED) } else { (PLAIN, DIM) };
        let number = if index < 9 { (index + 1).to_string() } else { " ".into() };
        self.put(MARGIN, y, &" ".repeat(LIST_WIDTH.into()), style);
        let x =
            self.put(MARGIN, y, &format!("{} {number}  ", if chosen { '▸' } else { ' ' }), overlay);
        let detail = text::clip(&item.detail, 24);
        let end = self.put_right(MARGIN + LIST_WIDTH - 1, y, &detail, overlay);
        self.fit(x, y, end - x - 1, &item.label, style);
        self.target(Rect::new(MARGIN, y, LIST_WIDTH, 1), Target::Item(index));
    }

    fn scroll_marks(&mut self, x: u16, top: usize, rows: usize) {
        if top > 0 {
            self.put(x, BODY, "↑", ACCENT);
        }
        if top + usize::from(BODY_ROWS) < rows {
            self.put(x, FOOT - 1, "↓", ACCENT);
        }
    }

    pub fn question(&mut self, title: &str, question: &str, answer: &str) {
        let (lang, width) = (self.lang, WIDTH - 2 * MARGIN);
        self.title(title, "");
        let y = self.wrap(MARGIN, BODY, width, question, PLAIN) + 1;
        // A long link scrolls, to keep its end in sight.
        let mut tails = answer.char_indices().map(|(at, _)| &answer[at..]);
        let tail = tails.find(|tail| cells(tail) < width - 2).unwrap_or("");
        let x = self.put(MARGIN, y, "> ", ACCENT);
        let x = self.put(x, y, tail, BOLD);
        self.put(x, y, "█", PLAIN);
        self.put(MARGIN, y + 1, &"─".repeat(width.into()), DIM);
        self.hints([
            Hint::key(lang, Key::Enter, lang.hint_done()),
            Hint::key(lang, Key::Escape, lang.hint_back()),
        ]);
        self.selectable = true;
    }

    /// A scrolling page.
    pub fn reading(&mut self, page: &Page, top: &mut usize) {
        let scroll = self.page(page, top).then(|| Hint::keys("↑↓", self.lang.hint_scroll()));
        self.hints(scroll.into_iter().chain(Hint::exits(self.lang)));
    }

    /// `top` is the first line on screen, and is brought within the text. Returns whether it scrolls.
    pub fn page(&mut self, page: &Page, top: &mut usize) -> bool {
        let beside_qr = page.qr.as_ref().and_then(|link| self.qr(link));
        let x = beside_qr.map_or(MARGIN, |end| end + 3);
        match beside_qr {
            Some(_) => _ = self.put(x, 1, &page.title, BOLD),
            None => self.title(&page.title, ""),
        }
        let width = WIDTH - MARGIN - x;
        let mut lines = Vec::new();
        for block in &page.blocks {
            match block {
                // A link is useless if it is broken across lines, so it gets the whole width.
                Block::Field(_, link) if beside_qr.is_some() && Some(link) == page.qr.as_ref() => {
                    self.foot(link, BOLD);
                }
                block => lines.extend(lines_of(block, width)),
            }
            self.selectable |= matches!(block, Block::Field(..));
        }
        if let Some((done, total)) = page.progress.filter(|(done, total)| done <= total) {
            let bar = "█".repeat(done.into()) + &"░".repeat((total - done).into());
            lines.push((format!("{bar} {done}/{total}"), ACCENT));
        }
        lines.pop_if(|(line, _)| line.is_empty());
        *top = lines.len().saturating_sub(BODY_ROWS.into()).min(*top);
        for (y, (line, style)) in (BODY..FOOT).zip(&lines[*top..]) {
            self.put(x, y, line, *style);
        }
        self.scroll_marks(WIDTH - 1, *top, lines.len());
        lines.len() > BODY_ROWS.into()
    }

    /// A QR code at the left, if it fits. Returns the column after it.
    pub fn qr(&mut self, link: &str) -> Option<u16> {
        let lines = qr::lines(link)?;
        let (width, height) = (cells(&lines[0]), lines.len() as u16);
        if width > QR_WIDTH || height > FOOT {
            return None;
        }
        let (x, top) = ((QR_WIDTH - width) / 2, (FOOT - height) / 2);
        for (y, line) in (top..).zip(&lines) {
            self.put(x, y, line, PLAIN.fg(Color::Indexed(231)).bg(Color::Indexed(16)));
        }
        Some(x + width)
    }
}

/// A block's lines, and the gap after them.
pub fn lines_of(block: &Block, width: u16) -> Vec<(String, Style)> {
    let styled = |text: &str, style| wrapped(text, width).into_iter().map(move |l| (l, style));
    let mut lines: Vec<_> = match block {
        Block::Heading(heading) => return styled(heading, ACCENT).collect(),
        Block::Text(text) => styled(text, PLAIN).collect(),
        Block::Field(label, value) => styled(label, ACCENT).chain(styled(value, BOLD)).collect(),
        Block::Table(rows) => {
            let styles = std::iter::once(BOLD).chain(std::iter::repeat(PLAIN));
            text::align(rows).into_iter().zip(styles).collect()
        }
    };
    lines.push((String::new(), PLAIN));
    lines
}

//! The 80 × 24 cells that every page is drawn on, centred in the window.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Modifier, Style},
};
use unicode_width::UnicodeWidthStr;

use super::input::{Key, Target};
use crate::terminal::{Lang, text};

pub const WIDTH: u16 = 80;
pub const HEIGHT: u16 = 24;
/// The row of the key hints, and the one above it for notices.
pub const HINTS: u16 = HEIGHT - 1;
pub const FOOT: u16 = HEIGHT - 2;

// Colours of the 256-colour cube, which no theme changes. Text keeps the terminal's own.
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const DIM: Style = PLAIN.add_modifier(Modifier::DIM);
pub const ACCENT: Style = BOLD.fg(Color::Indexed(33));
pub const GOOD: Style = BOLD.fg(Color::Indexed(35));
pub const BAD: Style = BOLD.fg(Color::Indexed(196));
pub const WARNING: Style = BOLD.fg(Color::Indexed(172));
/// Reversed, so that it stands out without colour too.
pub const SELECTED: Style =
    BOLD.fg(Color::Indexed(25)).bg(Color::Indexed(231)).add_modifier(Modifier::REVERSED);

pub struct Canvas<'a> {
    pub lang: Lang,
    pub colour: bool,
    pub targets: Vec<(Rect, Target)>,
    /// Set by a page with something to copy, for which the terminal needs the mouse.
    pub selectable: bool,
    buffer: &'a mut Buffer,
    area: Rect,
}

impl<'a> Canvas<'a> {
    /// If the window is too small, says so there and gives `None`.
    pub fn centred(buffer: &'a mut Buffer, lang: Lang, colour: bool) -> Option<Self> {
        let window = buffer.area;
        let mut canvas =
            Self { lang, colour, targets: Vec::new(), selectable: false, buffer, area: window };
        if window.width < WIDTH || window.height < HEIGHT {
            canvas.wrap(0, 0, window.width, &lang.too_small(WIDTH, HEIGHT), BOLD);
            return None;
        }
        canvas.area =
            Rect::new((window.width - WIDTH) / 2, (window.height - HEIGHT) / 2, WIDTH, HEIGHT);
        Some(canvas)
    }

    /// Writes as much as fits, and returns the column after it. All text passes through here.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        if x >= self.area.width || y >= self.area.height {
            return x;
        }
        let style = if self.colour { style } else { Style { fg: None, bg: None, ..style } };
        // Colours show through from below, as the board's does around a disc; emphasis does not.
        let style = Style { sub_modifier: !style.add_modifier, ..style };
        let room = usize::from(self.area.width - x);
        let (left, top) = (self.area.x, self.area.y);
        self.buffer.set_stringn(left + x, top + y, text::printable(text), room, style).0 - left
    }

    /// Writes within `width` cells, with an ellipsis if needed.
    pub fn fit(&mut self, x: u16, y: u16, width: u16, text: &str, style: Style) -> u16 {
        self.put(x, y, &text::clip(text, width.into()), style)
    }

    /// Writes so as to end at `end`, and returns the first column.
    pub fn put_right(&mut self, end: u16, y: u16, text: &str, style: Style) -> u16 {
        let x = end.saturating_sub(cells(text));
        self.put(x, y, text, style);
        x
    }

    /// Writes a paragraph, and returns the row after it.
    pub fn wrap(&mut self, x: u16, y: u16, width: u16, text: &str, style: Style) -> u16 {
        wrapped(text, width).iter().fold(y, |y, line| {
            self.put(x, y, line, style);
            y.saturating_add(1)
        })
    }

    pub fn clear(&mut self, area: Rect) {
        for position in self.on_window(area).positions() {
            self.buffer[position].reset();
        }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((self.on_window(area), target));
    }

    fn on_window(&self, area: Rect) -> Rect {
        Rect { x: self.area.x + area.x, y: self.area.y + area.y, ..area }.intersection(self.area)
    }

    /// Whole lines at the foot of the page, growing upwards over whatever is there.
    pub fn foot(&mut self, text: &str, style: Style) {
        let rows = (wrapped(text, WIDTH - 2).len() as u16).min(FOOT);
        self.clear(Rect::new(0, HINTS - rows, WIDTH, rows));
        self.wrap(1, HINTS - rows, WIDTH - 2, text, style);
    }

    /// A key's name and what it does. A click on it presses `key`. Returns the column after it.
    pub fn hint(&mut self, x: u16, y: u16, hint: &Hint) -> u16 {
        let gap = self.put(x, y, &hint.name, ACCENT);
        let end = self.put(gap + 1, y, &hint.does, PLAIN);
        if let Some(key) = hint.key {
            self.target(Rect::new(x, y, end - x, 1), Target::Key(key));
        }
        end
    }

    pub fn hints(&mut self, hints: impl IntoIterator<Item = Hint>) {
        hints.into_iter().fold(1, |x, hint| self.hint(x, HINTS, &hint) + 2);
    }
}

pub struct Hint {
    name: String,
    does: String,
    key: Option<Key>,
}

impl Hint {
    /// A hint for several keys at once, which therefore cannot be clicked.
    pub fn keys(name: &str, does: String) -> Self {
        Self { name: name.into(), does, key: None }
    }

    pub fn key(lang: Lang, key: Key, does: String) -> Self {
        let name = match key {
            Key::Enter => lang.enter_key(),
            Key::Escape => "Esc".into(),
            Key::Down => "↓".into(),
            Key::Char(c) => c.to_uppercase().collect(),
            other => format!("{other:?}"),
        };
        Self { name, does, key: Some(key) }
    }

    /// The two ways out that most pages end with.
    pub fn exits(lang: Lang) -> [Self; 2] {
        [
            Self::key(lang, Key::Escape, lang.hint_back()),
            Self::key(lang, Key::Char('q'), lang.hint_quit()),
        ]
    }

    pub fn yes_or_no(lang: Lang) -> [Self; 2] {
        let yes = lang.yes_key().chars().next().unwrap_or('y');
        [Self::key(lang, Key::Char(yes), lang.yes()), Self::key(lang, Key::Char('n'), lang.no())]
    }
}

pub fn cells(text: &str) -> u16 {
    text::printable(text).width().try_into().unwrap_or(u16::MAX)
}

pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(width.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text::printable(text), options).into_iter().map(String::from).collect()
}

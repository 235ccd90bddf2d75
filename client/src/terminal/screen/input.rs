//! Keys and the mouse, reduced to what the pages care about.

use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use cuatro_protocol::Column;
use ratatui::layout::{Position, Rect};
use tokio::sync::mpsc;

pub const DOUBLE_CLICK: Duration = Duration::from_millis(450);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    WheelUp,
    WheelDown,
    Enter,
    Escape,
    Backspace,
    Interrupt,
    Char(char),
}

/// Something on the screen that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A hint, which acts as its key.
    Key(Key),
    Item(usize),
    Column(Column),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Point(Target),
    Click(Target),
    /// No input, but a reason to draw again, such as a resize.
    Redraw,
}

/// The terminal's events, each with the time when it came.
pub type Events = mpsc::Receiver<(Event, Instant)>;

/// Starts a thread that lives until the process ends.
pub fn listen() -> Events {
    let (sender, events) = mpsc::channel(64);
    std::thread::spawn(move || {
        while event::read().is_ok_and(|event| sender.blocking_send((event, Instant::now())).is_ok())
        {
        }
    });
    events
}

impl Input {
    pub fn read(event: &Event, targets: &[(Rect, Target)]) -> Self {
        let mouse = match event {
            Event::Key(key) => return Key::read(key).map_or(Self::Redraw, Self::Key),
            Event::Mouse(mouse) => mouse,
            _ => return Self::Redraw,
        };
        let position = Position::new(mouse.column, mouse.row);
        let target =
            targets.iter().rev().find(|(area, _)| area.contains(position)).map(|hit| hit.1);
        match (mouse.kind, target) {
            (MouseEventKind::ScrollUp, _) => Self::Key(Key::WheelUp),
            (MouseEventKind::ScrollDown, _) => Self::Key(Key::WheelDown),
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Key(key))) => Self::Key(key),
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => Self::Click(target),
            (MouseEventKind::Moved, Some(target)) => Self::Point(target),
            _ => Self::Redraw,
        }
    }

    /// The input in lower case, for commands.
    pub fn lowercase(self) -> Self {
        match self {
            Self::Key(Key::Char(c)) => Self::Key(Key::Char(c.to_ascii_lowercase())),
            other => other,
        }
    }
}

impl Key {
    fn read(key: &KeyEvent) -> Option<Self> {
        // AltGr arrives as Control and Alt together, and types an ordinary character.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        Some(match key.code {
            _ if key.kind == KeyEventKind::Release => return None,
            KeyCode::Char('c') if held == KeyModifiers::CONTROL => Self::Interrupt,
            KeyCode::Char('h') if held == KeyModifiers::CONTROL => Self::Backspace,
            KeyCode::Char('j') if held == KeyModifiers::CONTROL => Self::Enter,
            KeyCode::Char(_) if held == KeyModifiers::CONTROL => return None,
            KeyCode::Char(c) => Self::Char(c),
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace => Self::Backspace,
            _ => return None,
        })
    }

    /// The digit on the key, also where an AZERTY keyboard would need Shift for it.
    pub fn digit(self) -> Option<u8> {
        let Self::Char(c) = self else { return None };
        let unshifted = || "&é\"'(-è_ç".chars().position(|other| other == c).map(|at| at as u8 + 1);
        match c {
            '0'..='9' => Some(c as u8 - b'0'),
            // The Belgian layout's 6.
            '§' => Some(6),
            _ => unshifted(),
        }
    }
}

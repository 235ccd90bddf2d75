//! Taking the terminal over, and giving it back.

use std::{
    io::{self, Stdout, stdout},
    mem::ManuallyDrop,
    panic, process,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use crossterm::{
    cursor::Show,
    event::{DisableMouseCapture, EnableMouseCapture},
    execute,
    terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Terminal, backend::CrosstermBackend};

/// What Rust exits with after a panic.
const PANICKED: i32 = 101;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, on its alternate screen, until this is dropped or a thread panics.
pub struct RawTerminal {
    /// The terminal's own `drop` is never run: it only shows the cursor, and panics if the terminal
    /// has hung up.
    pub(super) terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    mouse: bool,
}

impl RawTerminal {
    /// Takes the terminal over.
    pub fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report(info);
                // Exit, or after a panic in another thread the client would go on drawing over the
                // report.
                process::exit(PANICKED);
            }));
        });
        let raw = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout()))?),
            mouse: false,
        };
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        // Without wrapping, a name that the terminal draws wider than we count stays on its line.
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap)?;
        Ok(raw)
    }

    /// With the mouse left to the terminal, the user can select text.
    pub(super) fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(stdout(), EnableMouseCapture),
            (true, false) => execute!(stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: a terminal that has hung up needs no restoring.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout(), DisableMouseCapture);
        let _ = execute!(stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

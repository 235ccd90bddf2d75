//! A process in a pseudo-terminal, and what its screen shows.

use std::{
    io::{Read, Write},
    process::{Child, Command},
    sync::{Arc, Condvar, Mutex},
};

use pty_process::{Size, blocking as pty};
use rustix::{
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

use crate::common::TIMEOUT;

struct Display {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    closed: bool,
}

pub struct Tty {
    child: Child,
    pty: Arc<pty::Pty>,
    display: Arc<(Mutex<Display>, Condvar)>,
}

impl Tty {
    pub fn spawn(command: &Command) -> Self {
        let (pty, pts) = pty::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let mut inside = pty::Command::new(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            inside = match value {
                Some(value) => inside.env(name, value),
                None => inside.env_remove(name),
            };
        }
        let child = inside.spawn(pts).unwrap();
        let blank = Display { parser: vt100::Parser::default(), bytes: Vec::new(), closed: false };
        let (pty, display) = (Arc::new(pty), Arc::new((Mutex::new(blank), Condvar::new())));
        let (source, shared) = (pty.clone(), display.clone());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            loop {
                let length = (&*source).read(&mut chunk).unwrap_or(0);
                let Ok(mut display) = shared.0.lock() else { return };
                display.parser.process(&chunk[..length]);
                display.bytes.extend(&chunk[..length]);
                display.closed = length == 0;
                shared.1.notify_all();
                if display.closed {
                    return;
                }
            }
        });
        Self { child, pty, display }
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// A left click on a cell, counted from 1.
    pub fn click(&self, x: u16, y: u16) -> &Self {
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn resize(&self, columns: u16, rows: u16) -> &Self {
        let [height, width] = [rows, columns].map(|cells| cells.try_into().unwrap());
        self.display.0.lock().unwrap().parser.screen_mut().set_size(height, width);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, find: impl Fn(&Display) -> Option<T>) -> T {
        let (display, changed) = &*self.display;
        let mut found = None;
        let waiting = |display: &mut Display| {
            found = find(display);
            found.is_none() && !display.closed
        };
        let (display, _) =
            changed.wait_timeout_while(display.lock().unwrap(), TIMEOUT, waiting).unwrap();
        let screen = display.parser.screen().contents();
        drop(display);
        found.unwrap_or_else(|| panic!("no {what} on:\n{screen}"))
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, find: impl Fn(&str) -> Option<T>) -> T {
        self.wait(what, |display| find(&display.parser.screen().contents()))
    }

    /// Waits until the screen holds all of `texts` at once.
    #[track_caller]
    pub fn see(&self, texts: &[&str]) -> &Self {
        let all = |screen: &str| texts.iter().all(|text| screen.contains(text)).then_some(self);
        self.until(&format!("{texts:?}"), all)
    }

    /// Waits for the user's turn with that many discs on the board, and gives the moves.
    #[track_caller]
    pub fn turn_after(&self, discs: usize) -> String {
        self.until(&format!("turn after {discs} discs"), |screen| {
            moves_on(screen).filter(|moves| moves.len() == discs && screen.contains("Your turn."))
        })
    }

    /// Everything that it has written.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.display.0.lock().unwrap().bytes).into()
    }

    /// Waits for the end, checks that the terminal is as it was found, and gives the status.
    #[track_caller]
    pub fn exit(&mut self) -> Option<i32> {
        let screen =
            self.wait("end", |display| display.closed.then(|| display.parser.screen().clone()));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = tcgetattr(&*self.pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        self.child.wait().unwrap().code()
    }

    #[track_caller]
    pub fn quit(&mut self) {
        self.press("q");
        assert_eq!(self.exit(), Some(0));
    }
}

pub fn moves_on(screen: &str) -> Option<String> {
    Some(screen.split_once("Moves: ")?.1.chars().take_while(char::is_ascii_digit).collect())
}

impl Drop for Tty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

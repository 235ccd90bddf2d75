//! Someone with a home folder of their own, at a pipe or through the library.

use std::{
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc,
};

use cuatro_client::{
    Client, Room,
    protocol::{Code, Column, Mode, api::NewRoom, room::State},
};
use tempfile::TempDir;

use crate::{
    common::{Server, TIMEOUT, cuatro},
    tty::Tty,
};

pub struct User {
    home: TempDir,
}

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl User {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn identities(&self) -> PathBuf {
        self.path("config/cuatro/identities.json")
    }

    /// `line` is split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = cuatro();
        command.args(line.split(' ')).env("HOME", self.home.path());
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command.env("TERM", "xterm-256color").env("LANG", "en_GB.UTF-8");
        for name in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    pub fn at_terminal(&self, line: &str) -> Tty {
        Tty::spawn(&self.command(line))
    }

    pub fn at_pipe(&self, line: &str) -> Pipe {
        Pipe::spawn(self.command(line))
    }

    pub fn script(&self, line: &str, input: &str) -> Outcome {
        script(self.command(line), input.as_bytes())
    }
}

pub fn script(command: Command, input: &[u8]) -> Outcome {
    let mut pipe = Pipe::spawn(command);
    // It may have failed, as it should, before reading.
    let _ = pipe.child.stdin.as_ref().unwrap().write_all(input);
    pipe.finish()
}

impl Outcome {
    #[track_caller]
    pub fn said(&self, text: &str) -> &Self {
        assert_eq!((self.status, &*self.err), (Some(0), ""), "{}", self.out);
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.out);
        self
    }

    /// One line on standard error with each of `parts`, nothing else, and status 1.
    #[track_caller]
    pub fn failed_with(&self, parts: &[&str]) {
        assert_eq!((self.status, &*self.out), (Some(1), ""), "{}", self.err);
        assert_eq!(self.err.lines().count(), 1, "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{}", self.err);
    }
}

/// A process that is talked to line by line.
pub struct Pipe {
    child: Child,
    lines: mpsc::Receiver<String>,
    heard: String,
}

impl Pipe {
    pub fn spawn(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines, heard: String::new() }
    }

    pub fn say(&mut self, lines: &str) -> &mut Self {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        self
    }

    /// Reads up to the next line that holds `text`, and gives what follows it there.
    #[track_caller]
    pub fn hear(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(TIMEOUT) {
            self.heard += &format!("{line}\n");
            if let Some((_, rest)) = line.split_once(text) {
                return rest.into();
            }
        }
        let _ = self.child.kill();
        let Outcome { out, err, .. } = self.finish();
        panic!("no {text:?} after:\n{out}{err}");
    }

    /// Ctrl-C, and how it then ended.
    pub fn interrupt(&mut self) -> Outcome {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.finish()
    }

    pub fn close_input(&mut self) {
        drop(self.child.stdin.take());
    }

    /// Ends its input, and waits for it to end.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.close_input();
        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => self.heard += &format!("{line}\n"),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => panic!("it did not end after:\n{}", self.heard),
            }
        }
        let err = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Outcome { status: self.child.wait().unwrap().code(), out: self.heard.clone(), err }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub async fn in_time<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIMEOUT, work).await.expect("it took too long")
}

pub async fn player(url: &str, name: &str) -> Client {
    let mut client = Client::new(url).unwrap();
    client.sign_in(Some(name)).await.unwrap();
    client
}

/// Ana, in seat 1 of a new listed room.
pub async fn host(url: &str) -> (Room, Code) {
    let ana = player(url, "Ana").await;
    let mut new = NewRoom::new(Mode::Online);
    new.listed = true;
    let code = ana.create_room(&new).await.unwrap().code;
    (ana.join(code).await.unwrap(), code)
}

pub async fn guest(server: &Server, code: Code) -> Room {
    let mut room = player(&server.url(), "Luis").await.join(code).await.unwrap();
    in_time(room.sit()).await.unwrap();
    room
}

pub async fn until(room: &mut Room, holds: impl Fn(&State) -> bool) {
    while !holds(room.state()) {
        in_time(room.next()).await.unwrap();
    }
}

/// Plays a column when the turn comes, and waits until it is stored.
pub async fn play(room: &mut Room, column: u8) {
    let ply = in_time(room.turn()).await.unwrap().expect("the game is over").ply();
    room.play(Column::new(column).unwrap());
    until(room, |state| state.game.ply() > ply).await;
}

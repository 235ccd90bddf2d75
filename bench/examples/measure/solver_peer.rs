//! Another solver, as a program of its own. It reads a line of move strings, clears its table,
//! solves them in order, and prints `[SECONDS, [SCORES]]`.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result};

use crate::rig::{built, peer_file};

pub fn bitbully() -> Result<Command> {
    let mut python = Command::new(built("peers/python/bin/python")?);
    python.arg(peer_file("bitbully_peer.py"));
    Ok(python)
}

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(mut command: Command) -> Result<Self> {
        // Our table asks for huge pages, so glibc is told to ask for the peer's too.
        command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
        let answers = BufReader::new(child.stdout.take().context("no output")?);
        Ok(Self { child, answers })
    }

    pub fn solve(&mut self, moves: &[String]) -> Result<(f64, Vec<i8>)> {
        writeln!(self.child.stdin.as_ref().context("no input")?, "{}", moves.join(" "))?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        serde_json::from_str(&line).with_context(|| format!("the peer said {line:?}"))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}

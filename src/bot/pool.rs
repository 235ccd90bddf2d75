//! Copies of the bot's program. Each question holds the whole position, so any copy can answer
//! for any game, and another starts only when two games need a move at once.

use std::{ffi::OsString, num::NonZero, sync::Mutex};

use cuatro_engine::{Column, Position};
use tokio::sync::Semaphore;

use super::log;
use crate::program::{Limits, Program};

/// How many fresh starts a program gets on one position.
const TRIES: usize = 3;

pub struct Pool {
    command: Vec<OsString>,
    limits: Limits,
    idle: Mutex<Vec<Program>>,
    copies: Semaphore,
}

impl Pool {
    pub fn new(command: Vec<OsString>, limits: Limits, copies: NonZero<u8>) -> Self {
        Self {
            command,
            limits,
            idle: Mutex::default(),
            copies: Semaphore::new(copies.get().into()),
        }
    }

    /// The program's move, or `None` if it keeps failing. Each fault is reported.
    pub async fn ask(&self, moves: &str, position: Position) -> Option<Column> {
        let _copy = self.copies.acquire().await.ok()?;
        let idle = self.idle.lock().ok()?.pop();
        let mut program = idle.unwrap_or_else(|| Program::new(self.command.clone(), self.limits));
        for _ in 0..TRIES {
            match program.ask(moves, position).await {
                Ok(answer) => {
                    self.idle.lock().ok()?.push(program);
                    return Some(answer.column);
                }
                Err(fault) => {
                    log::warn(format_args!("{} failed: {fault}", self.command[0].display()));
                    if fault.is_missing() {
                        break;
                    }
                }
            }
        }
        None
    }
}

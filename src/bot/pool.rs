//! Copies of the bot's program. Each question holds the whole position, so any copy can answer
//! for any game, and another starts only when two games need a move at once.

use std::{ffi::OsString, num::NonZero, sync::Arc};

use cuatro_client::protocol::Board;
use cuatro_engine::{Column, Position, internal};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::log;
use crate::program::{Fault, Limits, Program};

/// How many times a position is asked before the game is given up.
const TRIES: usize = 3;

/// A copy is told its board when it starts, so each board has a pool of its own.
pub struct Pools(Vec<(Board, Pool)>);

impl Pools {
    pub fn new(
        command: &[OsString],
        limits: Limits,
        copies: NonZero<u8>,
        others: &[Board],
    ) -> Self {
        let boards = Board::ALL.iter().filter(|board| board.is_classic() || others.contains(board));
        Self(boards.map(|&board| (board, Pool::new(command.to_vec(), limits, copies))).collect())
    }

    pub fn of(&self, board: Board) -> Option<&Pool> {
        self.0.iter().find(|(own, _)| *own == board).map(|(_, pool)| pool)
    }

    /// `None` unless the program makes a first move on each board.
    pub async fn check(&self) -> Option<()> {
        for (board, pool) in &self.0 {
            pool.ask("", position(*board, "")?).await?;
        }
        Some(())
    }
}

pub fn position(board: Board, moves: &str) -> Option<Position> {
    internal::Board::new(board.columns(), board.rows())?.position(moves).ok()
}

pub struct Pool {
    command: Vec<OsString>,
    limits: Limits,
    idle: Mutex<mpsc::UnboundedReceiver<Running>>,
    to_idle: mpsc::UnboundedSender<Running>,
    /// One permit for each copy that may still be started.
    spare: Arc<Semaphore>,
}

struct Running {
    program: Program,
    _place: OwnedSemaphorePermit,
}

impl Pool {
    pub fn new(command: Vec<OsString>, limits: Limits, copies: NonZero<u8>) -> Self {
        let (to_idle, idle) = mpsc::unbounded_channel();
        let spare = Semaphore::new(copies.get().into()).into();
        Self { command, limits, idle: idle.into(), to_idle, spare }
    }

    /// The program's move, or `None` if it keeps failing. Each fault is reported.
    pub async fn ask(&self, moves: &str, position: Position) -> Option<Column> {
        for _ in 0..TRIES {
            match self.ask_once(moves, position).await? {
                Ok(column) => return Some(column),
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

    /// A program can take seconds to start, so a copy that falls idle meanwhile is asked instead.
    async fn ask_once(&self, moves: &str, position: Position) -> Option<Result<Column, Fault>> {
        let waiting = self.idle.try_lock().ok().and_then(|mut idle| idle.try_recv().ok());
        let mut copy = match waiting {
            Some(copy) => copy,
            None => tokio::select! {
                biased;
                answer = self.ask_new_copy(moves, position) => return answer,
                copy = async { self.idle.lock().await.recv().await } => copy?,
            },
        };
        let answer = copy.program.ask(moves, position, &mut self.limits.bank()).await;
        if answer.is_ok() {
            self.to_idle.send(copy).ok()?;
        }
        Some(answer.map(|answer| answer.column))
    }

    /// The copy goes on starting if its answer is no longer wanted, and joins the idle ones.
    async fn ask_new_copy(&self, moves: &str, position: Position) -> Option<Result<Column, Fault>> {
        let _place = self.spare.clone().acquire_owned().await.ok()?;
        let mut copy = Running { program: Program::new(self.command.clone(), self.limits), _place };
        let (moves, to_idle, mut bank) =
            (moves.to_owned(), self.to_idle.clone(), self.limits.bank());
        let (reply, answer) = oneshot::channel();
        tokio::spawn(async move {
            let answer = copy.program.ask(&moves, position, &mut bank).await;
            let works = answer.is_ok();
            let _ = reply.send(answer.map(|answer| answer.column));
            if works {
                let _ = to_idle.send(copy);
            }
        });
        answer.await.ok()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn no_game_waits_for_a_new_copy_while_one_is_idle() {
        let folder = tempfile::tempdir().unwrap();
        // Every copy after the first takes for ever to start.
        let script = "mkdir \"$0/first\" 2>/dev/null || sleep 1000; while read it; do echo 1; done";
        let command = ["sh".into(), "-c".into(), script.into(), folder.path().into()];
        let limits = Limits { start_time: Duration::from_secs(1000), ..Limits::default() };
        let pool = Pool::new(command.into(), limits, NonZero::new(4).unwrap());
        let ask = || pool.ask("", Position::default());
        assert_eq!(ask().await, Column::new(1));
        let all = tokio::time::timeout(Duration::from_secs(120), async {
            tokio::join!(ask(), ask(), ask())
        });
        assert_eq!(<[_; 3]>::from(all.await.unwrap()), [Column::new(1); 3]);
    }
}

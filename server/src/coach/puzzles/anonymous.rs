//! Puzzles for someone who is no player, as on another site's page. Nothing is recorded.

use cuatro_engine::internal::coach::puzzle::Progress;
use cuatro_protocol::{
    Column, ErrorCode, Failure,
    coach::{AttemptStatus, Puzzle},
};
use serde::Serialize;

use super::{
    Calendar, built_in,
    task::{Task, parse},
};
use crate::{
    base::board::from_engine,
    coach::{Coach, wire},
    net::{Answer, Caller},
};

#[derive(Serialize)]
struct Verdict {
    status: AttemptStatus,
    reply: Option<Column>,
    lines: Vec<Vec<[u8; 2]>>,
}

impl Coach {
    /// The id `daily` is today's puzzle, by UTC.
    pub async fn linked_puzzle(&self, id: &str) -> Answer<Puzzle> {
        let today = Calendar::default().today();
        let task = match id {
            "daily" => Task::BuiltIn(built_in::daily(today)),
            id => Task::find(self, id).await?,
        };
        Ok(task.shown(today))
    }

    pub async fn judge_puzzle(
        &self,
        caller: &Caller,
        id: &str,
        line: &str,
    ) -> Answer<impl Serialize + use<>> {
        let (task, line) = (Task::find(self, id).await?, parse(line)?);
        if let Some(player) = self.players.identify(caller).await? {
            for is_homework in self.homework_checks.all() {
                if is_homework(player.id, task.id()).await? {
                    let why = "That puzzle is homework of yours. Solve it there.";
                    return Err(Failure::new(ErrorCode::ClassOnly, why).into());
                }
            }
        }
        let (status, reply) = match task.judge(&line)? {
            Progress::Continue(reply) => (AttemptStatus::Continue, Some(from_engine(reply))),
            Progress::Solved => (AttemptStatus::Solved, None),
            Progress::Failed => (AttemptStatus::Failed, None),
        };
        Ok(Verdict { status, reply, lines: wire::runs(task.after(&line)) })
    }
}

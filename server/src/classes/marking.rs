//! Marks homework from what is stored of the pupils' tries, lessons and games.

use std::collections::HashMap;

use cuatro_protocol::classes::{Assignment, TaskKind, TaskResult, TaskStatus};

use super::{Id, record::word};
use crate::{
    base::{ids::PlayerId, time::Millis},
    coach::TryOutcome,
    store::{Db, StoreResult, sql},
};

struct Try {
    outcome: String,
    line: String,
    at_ms: Millis,
}

struct SparringGame {
    id: String,
    ended_ms: Millis,
    strength: u32,
    won: bool,
    helped: bool,
}

/// What some pupils have done towards some assignments. Each list is oldest first.
#[derive(Default)]
pub struct Work {
    /// By pupil, assignment and task.
    tries: HashMap<(PlayerId, Id, usize), Vec<Try>>,
    /// When each pupil finished each lesson.
    lessons: HashMap<(PlayerId, String), Millis>,
    games: HashMap<PlayerId, Vec<SparringGame>>,
}

impl Work {
    pub async fn read(
        db: &Db,
        pupils: &[PlayerId],
        assignments: &[Assignment],
    ) -> StoreResult<Self> {
        let mut work = Self::default();
        let only = match assignments {
            [] => return Ok(work),
            [only] => Id::parse(&only.id).map(|id| id.0),
            _ => None,
        };
        let text = "SELECT player, assignment, task, outcome, line, at_ms FROM homework_tries
                    WHERE assignment = coalesce($1, assignment) AND player IN ($list) ORDER BY at_ms";
        let rows: Vec<(_, _, u32, _, _, _)> =
            db.all(sql!(text, only).with_list(pupils.to_vec())).await?;
        for (pupil, assignment, task, outcome, line, at_ms) in rows {
            let tries = work.tries.entry((pupil, Id(assignment), task as usize)).or_default();
            tries.push(Try { outcome, line, at_ms });
        }

        let text =
            "SELECT player, lesson, finished_ms FROM finished_lessons WHERE player IN ($list)";
        for (pupil, lesson, at_ms) in db.all(sql!(text).with_list(pupils.to_vec())).await? {
            work.lessons.insert((pupil, lesson), at_ms);
        }

        let asks_for_a_win =
            |it: &&Assignment| it.tasks.iter().any(|task| task.kind == TaskKind::Win);
        let since = assignments.iter().filter(asks_for_a_win).map(|it| it.set_ms).min();
        let Some(since) = since else { return Ok(work) };
        let text = "SELECT player, game, ended_ms, strength, half_points = 2, helped FROM pupil_games
                    WHERE ended_ms >= $1 AND strength IS NOT NULL AND player IN ($list) ORDER BY ended_ms";
        let rows = db.all(sql!(text, since).with_list(pupils.to_vec())).await?;
        for (pupil, id, ended_ms, strength, won, helped) in rows {
            let game = SparringGame { id, ended_ms, strength, won, helped };
            work.games.entry(pupil).or_default().push(game);
        }
        Ok(work)
    }

    /// One result for each task.
    pub fn mark(&self, pupil: PlayerId, assignment: &Assignment) -> Vec<TaskResult> {
        let id = Id::parse(&assignment.id);
        let results = assignment.tasks.iter().enumerate().map(|(number, task)| {
            let (result, solved_ms) = match task.kind {
                TaskKind::Lesson => {
                    let lesson = (pupil, task.id.clone().unwrap_or_default());
                    (untried(), self.lessons.get(&lesson).copied())
                }
                TaskKind::Win => {
                    let games = self.games.get(&pupil).into_iter().flatten();
                    mark_games(games.filter(|game| {
                        game.ended_ms >= assignment.set_ms && Some(game.strength) >= task.strength
                    }))
                }
                _ => {
                    let tries = id.and_then(|id| self.tries.get(&(pupil, id, number)));
                    mark_tries(tries.map_or(&[], Vec::as_slice))
                }
            };
            let Some(solved_ms) = solved_ms else { return result };
            let late = assignment.due_ms.is_some_and(|due| solved_ms > due);
            TaskResult { status: TaskStatus::Solved, late, ..result }
        });
        results.collect()
    }
}

fn untried() -> TaskResult {
    TaskResult { status: TaskStatus::Untried, ..TaskResult::default() }
}

/// Gives the task's result as if it were unsolved, and the time at which it was solved, if it was.
fn mark_tries(tries: &[Try]) -> (TaskResult, Option<Millis>) {
    let all = |outcome| tries.iter().filter(move |it| it.outcome == word(outcome));
    let wrong: Vec<_> = all(TryOutcome::Failed).map(|it| it.line.clone()).collect();
    let [hinted, shown] =
        [TryOutcome::Hinted, TryOutcome::Shown].map(|it| all(it).next().is_some());
    let status = if shown || !wrong.is_empty() { TaskStatus::Failed } else { TaskStatus::Untried };
    let result = TaskResult { status, wrong, hinted, shown, ..TaskResult::default() };
    (result, all(TryOutcome::Solved).next().map(|it| it.at_ms))
}

/// Like [`mark_tries`], for a task that asks for a win. A win without help is preferred.
fn mark_games<'a>(
    games: impl Iterator<Item = &'a SparringGame> + Clone,
) -> (TaskResult, Option<Millis>) {
    let wins = games.clone().filter(|game| game.won);
    let Some(game) = wins.clone().min_by_key(|game| game.helped).or(games.last()) else {
        return (untried(), None);
    };
    let (status, hinted) = (TaskStatus::Failed, game.helped);
    let result =
        TaskResult { status, hinted, game: Some(game.id.clone()), ..TaskResult::default() };
    (result, wins.map(|game| game.ended_ms).min())
}

//! Setting homework, reading it, and answering a teacher's own position.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json,
    extract::{Path, State, rejection::PathRejection},
    http::StatusCode,
};
use cuatro_protocol::{
    ErrorCode, Failure, STRENGTHS,
    classes::{
        Assignment, ChosenColumn, HomeworkGrid, HomeworkRow, HomeworkTask, MAX_TASKS,
        NewAssignment, OwnAssignment, OwnAssignments, PositionSolution, PositionVerdict,
        PuzzleChoice, TaskKind,
    },
    coach::Mistake,
};
use serde::Deserialize;

use super::{
    Classes, Id, MAX_PASTED_BYTES, MAX_TITLE_CHARS,
    access::{Member, Teacher},
    marking::Work,
    queries, record, solution,
};
use crate::{
    base::{
        board::Moves,
        ids::PlayerId,
        names,
        time::{self, DAY, Millis},
    },
    coach::{self, TryOutcome},
    net::{
        Answer,
        extract::{Body, QueryString, bad_request},
    },
    players::Known,
    store::{self, Db, StoreResult, sql},
};

const MAX_ASSIGNMENTS: u32 = 200;
const LATEST_DUE: Millis = 366 * DAY;
/// The puzzle rating around which each level's puzzles are drawn.
const LEVELS: [u16; 4] = [0, 800, 1200, 1700];
const USUAL_PUZZLES: usize = 5;

type Shared = State<Arc<Classes>>;
/// An assignment's id, title, date set and date due, with one of its tasks.
type TaskRow = (i64, String, Millis, Option<Millis>, store::Json<HomeworkTask>);

pub fn register(classes: &Classes) {
    let db = classes.db.clone();
    classes.coach.check_homework(move |pupil, puzzle| has_to_solve(db.clone(), pupil, puzzle));
}

async fn has_to_solve(db: Db, pupil: PlayerId, puzzle: String) -> StoreResult<bool> {
    let Some(class) = queries::class_of(&db, pupil).await? else { return Ok(false) };
    let text = "SELECT id FROM assignments JOIN assignment_tasks ON assignment = id
                WHERE class = $1 AND puzzle = $2 AND NOT EXISTS (
                    SELECT 1 FROM homework_tries AS tries
                    WHERE tries.assignment = assignments.id AND player = $3
                        AND tries.task = assignment_tasks.number AND outcome = 'solved')
                LIMIT 1";
    Ok(db.one::<i64>(sql!(text, class, puzzle, pupil)).await?.is_some())
}

/// The class's assignments, newest first, or only the one named.
pub async fn assignments(db: &Db, class: Id, only: Option<Id>) -> StoreResult<Vec<Assignment>> {
    let text = "SELECT id, title, set_ms, due_ms, task FROM assignments
                JOIN assignment_tasks ON assignment = id
                WHERE class = $1 AND id = coalesce($2, id) ORDER BY set_ms DESC, id, number";
    let rows: Vec<TaskRow> = db.all(sql!(text, class, only.map(|id| id.0))).await?;
    let assignments = rows.chunk_by(|one, other| one.0 == other.0).map(|rows| {
        let (id, title, set_ms, due_ms, _) = &rows[0];
        let tasks: Vec<_> = rows.iter().map(|(.., store::Json(task))| task.clone()).collect();
        let puzzles = tasks.iter().filter(|task| task.kind == TaskKind::Puzzle);
        Assignment {
            id: Id(*id).to_string(),
            title: title.clone(),
            set_ms: *set_ms,
            due_ms: *due_ms,
            puzzles: puzzles.filter_map(|task| task.id.clone()).collect(),
            tasks,
        }
    });
    Ok(assignments.collect())
}

pub async fn of_pupil(db: &Db, class: Id, pupil: PlayerId) -> StoreResult<Vec<OwnAssignment>> {
    let assignments = assignments(db, class, None).await?;
    let work = Work::read(db, &[pupil], &assignments).await?;
    let own = |assignment| OwnAssignment { cells: work.mark(pupil, &assignment), assignment };
    Ok(assignments.into_iter().map(own).collect())
}

pub async fn own(State(classes): Shared, Known(_, pupil): Known) -> Answer<Json<OwnAssignments>> {
    let assignments = match queries::class_of(&classes.db, pupil.id).await? {
        Some(class) => of_pupil(&classes.db, class, pupil.id).await?,
        None => Vec::new(),
    };
    Ok(Json(OwnAssignments { assignments }))
}

async fn find(teacher: &Member, id: Option<Id>) -> Answer<Assignment> {
    let id = id.ok_or(ErrorCode::NotFound)?;
    let found = assignments(&teacher.classes.db, teacher.class, Some(id)).await?.pop();
    Ok(found.ok_or(ErrorCode::NotFound)?)
}

pub async fn grid(Teacher(teacher): Teacher) -> Answer<Json<HomeworkGrid>> {
    let assignment = find(&teacher, Id::parse(teacher.segment("assignment"))).await?;
    let roster = teacher.roster().await?;
    let pupils: Vec<_> = roster.iter().map(|&(pupil, _)| pupil).collect();
    let work = Work::read(&teacher.classes.db, &pupils, std::slice::from_ref(&assignment)).await?;
    let rows = roster.into_iter().map(|(pupil, name)| HomeworkRow {
        pupil: pupil.to_string(),
        name,
        cells: work.mark(pupil, &assignment),
    });
    Ok(Json(HomeworkGrid { rows: rows.collect(), assignment }))
}

pub async fn set(
    Teacher(teacher): Teacher,
    Body(asked): Body<NewAssignment, MAX_PASTED_BYTES>,
) -> Answer<Json<Assignment>> {
    let (title, now) = (names::clean_up_to(MAX_TITLE_CHARS, &asked.title)?, time::wall());
    // A day's slack allows for a wrong clock. A date given in seconds instead of milliseconds is still refused.
    if asked.due_ms.is_some_and(|due| !(now.saturating_sub(DAY)..now + LATEST_DUE).contains(&due)) {
        let why = "`due_ms` is a time within the next year, in milliseconds since 1970.";
        return Err(Failure::new(ErrorCode::BadSettings, why).into());
    }
    let id = Id::random();
    let insert = "INSERT INTO assignments (id, class, title, set_ms, due_ms)
                  SELECT $1, id, $3, $4, $5 FROM classes
                  WHERE id = $2 AND (SELECT count(*) FROM assignments WHERE class = $2) < $6";
    let mut statements =
        vec![sql!(insert, id, teacher.class, title, now, asked.due_ms, MAX_ASSIGNMENTS).required()];
    for (number, (task, solution)) in (0_u32..).zip(tasks(&teacher, &asked).await?) {
        let text = "INSERT INTO assignment_tasks (assignment, number, task, puzzle, solution)
                    VALUES ($1, $2, $3, $4, $5)";
        let puzzle = task.id.clone().filter(|_| task.kind == TaskKind::Puzzle);
        statements.push(sql!(text, id, number, json(&task), puzzle, solution.as_ref().map(json)));
    }
    if !teacher.classes.db.write_all(statements).await? {
        let why = format!("A class has up to {MAX_ASSIGNMENTS} assignments.");
        return Err(Failure::new(ErrorCode::ClassFull, why).into());
    }
    teacher.classes.tell_pupils(teacher.class).await;
    Ok(Json(find(&teacher, Some(id)).await?))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("tasks are plain data")
}

/// Checks each task, and solves the teacher's own positions.
async fn tasks(
    teacher: &Member,
    asked: &NewAssignment,
) -> Answer<Vec<(HomeworkTask, Option<PositionSolution>)>> {
    let NewAssignment { puzzles, positions, lessons, strength, .. } = asked;
    let count = puzzles.len() + positions.len() + lessons.len() + strength.iter().len();
    if !(1..=MAX_TASKS).contains(&count) {
        return Err(bad_request(format!("an assignment has 1 to {MAX_TASKS} tasks, not {count}")));
    }
    if !lessons.iter().all(|id| coach::lessons::IDS.contains(&id.as_str())) {
        return Err(bad_request(format!("a lesson is one of {}", coach::lessons::IDS.join(", "))));
    }
    if strength.is_some_and(|strength| !STRENGTHS.contains(&strength)) {
        return Err(ErrorCode::BadStrength.into());
    }
    let task = |kind| HomeworkTask { kind, ..HomeworkTask::default() };
    let mut tasks = Vec::new();
    for id in puzzles {
        let puzzle = teacher.classes.coach.puzzle(id.trim()).await?;
        let (id, moves, starter) = (Some(puzzle.id), Some(puzzle.moves), puzzle.starter);
        tasks.push((HomeworkTask { id, moves, starter, ..task(TaskKind::Puzzle) }, None));
    }
    for (number, text) in (1..).zip(positions) {
        let solved = solution::solve(teacher, text).await?;
        if !solved.is_decisive {
            let why = format!("Position {number} has no answer: no column changes its outcome.");
            return Err(Failure::new(ErrorCode::NoAnswer, why).into());
        }
        let moves = Some(solved.solution.reason.moves.clone());
        tasks.push((HomeworkTask { moves, ..task(TaskKind::Position) }, Some(solved.solution)));
    }
    let lesson = |id: &String| HomeworkTask { id: Some(id.clone()), ..task(TaskKind::Lesson) };
    let win = strength.map(|_| HomeworkTask { strength: *strength, ..task(TaskKind::Win) });
    tasks.extend(lessons.iter().map(lesson).chain(win).map(|task| (task, None)));
    Ok(tasks)
}

pub async fn withdraw(Teacher(teacher): Teacher) -> Answer<StatusCode> {
    let id = Id::parse(teacher.segment("assignment")).ok_or(ErrorCode::NotFound)?;
    let delete = sql!("DELETE FROM assignments WHERE id = $1 AND class = $2", id, teacher.class);
    if !teacher.classes.db.write_all(vec![delete.required()]).await? {
        return Err(ErrorCode::NotFound.into());
    }
    teacher.classes.tell_pupils(teacher.class).await;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
pub struct Wanted {
    theme: Option<Mistake>,
    level: Option<usize>,
    count: Option<usize>,
}

/// Draws puzzles that this class has not been set yet.
pub async fn choose_puzzles(
    Teacher(teacher): Teacher,
    QueryString(wanted): QueryString<Wanted>,
) -> Answer<Json<PuzzleChoice>> {
    if matches!(wanted.theme, Some(Mistake::Unknown | Mistake::Deep)) {
        return Err(bad_request("`theme` is a kind of mistake, such as missed_block"));
    }
    let level = LEVELS.get(wanted.level.unwrap_or(1).wrapping_sub(1));
    let rating = *level.ok_or_else(|| bad_request("`level` is from 1 to 4"))?;
    let count = wanted.count.unwrap_or(USUAL_PUZZLES);
    if !(1..=MAX_TASKS).contains(&count) {
        return Err(bad_request(format!("`count` is from 1 to {MAX_TASKS}")));
    }
    let set = assignments(&teacher.classes.db, teacher.class, None).await?;
    let set: Vec<_> = set.into_iter().flat_map(|assignment| assignment.puzzles).collect();
    Ok(Json(PuzzleChoice { puzzles: coach::draw_puzzles(wanted.theme, rating, count, &set) }))
}

pub async fn attempt(
    State(classes): Shared,
    Known(_, pupil): Known,
    path: Result<Path<HashMap<String, String>>, PathRejection>,
    Body(chosen): Body<ChosenColumn>,
) -> Answer<Json<PositionVerdict>> {
    let Path(path) = path.map_err(bad_request)?;
    let named = Id::parse(&path["assignment"]).zip(path["number"].parse::<u32>().ok());
    let (assignment, number) = named.ok_or(ErrorCode::NotFound)?;
    let text = "SELECT solution FROM assignment_tasks JOIN assignments ON id = assignment
                JOIN pupils ON pupils.class = assignments.class
                WHERE id = $1 AND assignment_tasks.number = $2 AND player = $3 AND solution IS NOT NULL";
    let found = classes.db.one(sql!(text, assignment, number, pupil.id)).await?;
    let store::Json::<PositionSolution>(solution) = found.ok_or(ErrorCode::NotFound)?;
    let column = chosen.column;
    Moves::try_from(solution.reason.moves.clone())?.push(column).ok_or(ErrorCode::ColumnFull)?;
    let is_right = solution.columns.contains(&column);
    let outcome = if is_right { TryOutcome::Solved } else { TryOutcome::Failed };
    let line = column.digit().to_string();
    classes.db.write(record::add_try(pupil.id, assignment, number, outcome, &line)).await?;
    Ok(Json(PositionVerdict { solution: is_right.then_some(solution) }))
}

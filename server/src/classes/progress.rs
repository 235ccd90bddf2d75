//! The teacher's table: what each pupil did in a period, and who needs help.

use std::collections::HashMap;

use axum::Json;
use cuatro_protocol::{
    classes::{Assignment, ClassProgress, PupilProgress, Stuck, TaskResult, TaskStatus},
    coach::Mistake,
};
use serde::Deserialize;

use super::{
    access::{Member, Teacher},
    homework, league,
    marking::Work,
};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    coach::MistakeCounts,
    net::{
        Answer,
        extract::{QueryString, bad_request},
    },
    store::sql,
};

/// This many different wrong lines at one task, or losses in a row, mean that a pupil is stuck.
const WRONG_LINES: usize = 3;
const LOSSES: u32 = 5;

/// From one moment up to another. An end that is left out is open.
#[derive(Clone, Copy, Deserialize)]
pub struct Period {
    from_ms: Option<Millis>,
    to_ms: Option<Millis>,
}

impl Period {
    pub fn range(self) -> Answer<std::ops::Range<Millis>> {
        let range = self.from_ms.unwrap_or(0)..self.to_ms.unwrap_or(Millis::MAX);
        if range.is_empty() {
            Err(bad_request("`from_ms` must come before `to_ms`"))
        } else {
            Ok(range)
        }
    }
}

#[derive(Default)]
struct Play {
    /// Losses, draws and wins.
    results: [u32; 3],
    losses_in_a_row: u32,
    accuracies: Vec<u32>,
    mistakes: MistakeCounts,
}

/// The table, with the homework that went into it.
pub struct Term {
    pub progress: ClassProgress,
    /// Those set in the period, oldest first.
    pub assignments: Vec<Assignment>,
    /// For each row of the table, the results of each assignment.
    pub homework: Vec<Vec<Vec<TaskResult>>>,
}

pub async fn table(
    Teacher(teacher): Teacher,
    QueryString(period): QueryString<Period>,
) -> Answer<Json<ClassProgress>> {
    Ok(Json(term(&teacher, period).await?.progress))
}

pub async fn term(teacher: &Member, period: Period) -> Answer<Term> {
    let (db, period, roster) = (&teacher.classes.db, period.range()?, teacher.roster().await?);
    let pupils: Vec<_> = roster.iter().map(|&(pupil, _)| pupil).collect();
    let select = |columns: &str, table: &str, time: &str, ending: &str| {
        let text = format!(
            "SELECT player, {columns} FROM {table}
             WHERE {time} >= $1 AND {time} < $2 AND player IN ($list) {ending}"
        );
        sql!(text, period.start, period.end).with_list(pupils.clone())
    };
    let count = |table, time| select("count(*)", table, time, "GROUP BY player");
    let columns = "game, seat, half_points, accuracy, mistakes, review_due_ms IS NOT NULL";
    let games = select(columns, "pupil_games", "ended_ms", "ORDER BY player, ended_ms");
    let (games, puzzles, lessons) = tokio::try_join!(
        db.all::<(PlayerId, String, u8, u8, Option<u32>, String, bool)>(games),
        db.all::<(PlayerId, u32)>(count("pupil_puzzles", "solved_ms")),
        db.all::<(PlayerId, u32)>(count("finished_lessons", "finished_ms")),
    )?;
    let [puzzles, lessons] = [puzzles, lessons].map(HashMap::<_, _>::from_iter);

    let mut plays = HashMap::<_, Play>::new();
    let (mut mistakes, mut unreviewed) = (MistakeCounts::default(), 0);
    let corrections = league::corrections(&teacher.classes, teacher.class).await?;
    for (pupil, game, seat, played, accuracy, kinds, is_waiting) in games {
        let half_points = match corrections.get(&game) {
            Some(Some(corrected)) => corrected[usize::from(seat.min(1))],
            Some(None) => continue,
            None => played,
        };
        let play = plays.entry(pupil).or_default();
        play.results[usize::from(half_points.min(2))] += 1;
        play.losses_in_a_row = if half_points == 0 { play.losses_in_a_row + 1 } else { 0 };
        play.accuracies.extend(accuracy);
        for kind in kinds.split_whitespace().map(Mistake::from_word) {
            play.mistakes.add(kind);
            mistakes.add(kind);
        }
        unreviewed += u32::from(is_waiting);
    }

    let mut assignments = homework::assignments(db, teacher.class, None).await?;
    assignments.retain(|assignment| period.contains(&assignment.set_ms));
    assignments.reverse();
    let work = Work::read(db, &pupils, &assignments).await?;
    let marks = |&pupil| assignments.iter().map(|it| work.mark(pupil, it)).collect::<Vec<_>>();
    let homework: Vec<_> = pupils.iter().map(marks).collect();

    let rows = roster.into_iter().zip(&homework).map(|((pupil, name), marks)| {
        let play = plays.remove(&pupil).unwrap_or_default();
        let reviewed = play.accuracies.len() as u32;
        PupilProgress {
            pupil: pupil.to_string(),
            name,
            games: play.results.iter().sum(),
            wins: play.results[2],
            draws: play.results[1],
            puzzles: puzzles.get(&pupil).copied().unwrap_or(0),
            lessons: lessons.get(&pupil).copied().unwrap_or(0),
            accuracy: (play.accuracies.iter().sum::<u32>() + reviewed / 2).checked_div(reviewed),
            mistake: play.mistakes.commonest().map(|(kind, _)| kind),
            stuck: stuck(&play, &assignments, marks),
        }
    });
    let mistake = mistakes.commonest().map(|(kind, _)| kind);
    let progress = ClassProgress { rows: rows.collect(), mistake, unreviewed };
    Ok(Term { progress, assignments, homework })
}

fn stuck(play: &Play, assignments: &[Assignment], marks: &[Vec<TaskResult>]) -> Vec<Stuck> {
    let is_open = |cell: &TaskResult| cell.status != TaskStatus::Solved;
    let is_too_hard =
        |cell: &TaskResult| is_open(cell) && (cell.shown || cell.wrong.len() >= WRONG_LINES);
    let is_overdue = |(assignment, cells): (&Assignment, &Vec<TaskResult>)| {
        assignment.due_ms.is_some_and(|due| due < time::wall()) && cells.iter().any(is_open)
    };
    let reasons = [
        (Stuck::Task, marks.iter().flatten().any(is_too_hard)),
        (Stuck::Overdue, assignments.iter().zip(marks).any(is_overdue)),
        (Stuck::Losing, play.losses_in_a_row >= LOSSES),
    ];
    reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
}

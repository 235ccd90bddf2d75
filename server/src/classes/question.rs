//! Ask the class: one position for everyone, the votes, and then the proved answer.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use cuatro_protocol::{
    Column, ErrorCode, Failure, Seat,
    classes::{
        ChosenColumn, NewQuestion, PositionSolution, PupilQuestion, Question, QuestionChange,
        QuestionStage,
    },
};

use super::{
    Id,
    access::{Member, Teacher},
    solution,
};
use crate::{
    base::{
        board::Moves,
        ids::PlayerId,
        time::{self, Millis},
    },
    net::{
        Answer,
        extract::{Body, bad_request},
    },
    store::{self, Db, StoreResult, sql},
};

/// A question expires, so that one which the teacher forgot to close is not still there next week.
const QUESTION_LASTS: Millis = 3 * 60 * 60_000;

struct Asked {
    id: Id,
    starter: Seat,
    stage: QuestionStage,
    solution: PositionSolution,
}

async fn current(db: &Db, class: Id) -> StoreResult<Option<Asked>> {
    let text = "SELECT id, starter, stage, solution FROM class_questions
                WHERE class = $1 AND asked_ms > $2";
    let since = time::wall().saturating_sub(QUESTION_LASTS);
    let row: Option<(i64, u8, String, _)> = db.one(sql!(text, class, since)).await?;
    Ok(row.map(|(id, starter, stage, store::Json(solution))| Asked {
        id: Id(id),
        starter: if starter == 0 { Seat::One } else { Seat::Two },
        stage: QuestionStage::from_word(&stage),
        solution,
    }))
}

pub async fn of_pupil(db: &Db, class: Id, pupil: PlayerId) -> StoreResult<Option<PupilQuestion>> {
    let Some(Asked { id, starter, stage, solution }) = current(db, class).await? else {
        return Ok(None);
    };
    let text = "SELECT chosen FROM class_votes WHERE player = $1 AND question = $2";
    let chosen: Option<u8> = db.one(sql!(text, pupil, id)).await?;
    Ok(Some(PupilQuestion {
        id: id.to_string(),
        moves: solution.reason.moves.clone(),
        starter,
        stage,
        column: Column::ALL.into_iter().find(|column| Some(column.get()) == chosen),
        solution: (stage == QuestionStage::Solution).then_some(solution),
    }))
}

pub async fn read(Teacher(teacher): Teacher) -> Answer<Response> {
    Ok(match current(&teacher.classes.db, teacher.class).await? {
        Some(asked) => with_votes(&teacher.classes.db, Some(asked)).await?.into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    })
}

async fn with_votes(db: &Db, asked: Option<Asked>) -> Answer<Json<Question>> {
    let Asked { id, starter, stage, solution } = asked.ok_or(ErrorCode::QuestionClosed)?;
    let votes: Vec<u8> =
        db.all(sql!("SELECT chosen FROM class_votes WHERE question = $1", id)).await?;
    let count = |column: Column| votes.iter().filter(|&&it| it == column.get()).count() as u32;
    Ok(Json(Question {
        id: id.to_string(),
        moves: solution.reason.moves.clone(),
        starter,
        stage,
        counts: Column::ALL.map(count).into(),
        solution,
    }))
}

pub async fn ask(
    Teacher(teacher): Teacher,
    Body(asked): Body<NewQuestion>,
) -> Answer<Json<Question>> {
    let solution = solution::solve(&teacher, &asked.moves).await?.solution;
    let solution = serde_json::to_string(&solution).expect("a solution is plain data");
    let starter = asked.starter.unwrap_or_default().index() as u8;
    let (class, open) = (teacher.class, QuestionStage::Open.as_str());
    let insert = "INSERT INTO class_questions (id, class, starter, stage, solution, asked_ms)
                  VALUES ($1, $2, $3, $4, $5, $6)";
    let statements = vec![
        // This locks the class, so that of two questions sent together, the later replaces the earlier.
        sql!("UPDATE classes SET name = name WHERE id = $1", class).required(),
        sql!("DELETE FROM class_questions WHERE class = $1", class),
        sql!(insert, Id::random(), class, starter, open, solution, time::wall()),
    ];
    teacher.classes.db.write_all(statements).await?;
    teacher.classes.tell_pupils(class).await;
    with_votes(&teacher.classes.db, current(&teacher.classes.db, teacher.class).await?).await
}

pub async fn reveal(
    Teacher(teacher): Teacher,
    Body(asked): Body<QuestionChange>,
) -> Answer<Json<Question>> {
    if asked.stage == QuestionStage::Unknown {
        return Err(bad_request("`stage` is open, votes or solution"));
    }
    let text = "UPDATE class_questions SET stage = $2 WHERE class = $1";
    teacher.classes.db.write(sql!(text, teacher.class, asked.stage.as_str())).await?;
    teacher.classes.tell_pupils(teacher.class).await;
    with_votes(&teacher.classes.db, current(&teacher.classes.db, teacher.class).await?).await
}

pub async fn close(Teacher(Member { classes, class, .. }): Teacher) -> Answer<StatusCode> {
    classes.db.write(sql!("DELETE FROM class_questions WHERE class = $1", class)).await?;
    classes.tell_pupils(class).await;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn answer(
    member: Member,
    Body(chosen): Body<ChosenColumn>,
) -> Answer<Json<PupilQuestion>> {
    let Member { classes, class, player, teaches, .. } = member;
    if teaches {
        return Err(Failure::new(ErrorCode::ClassOnly, "Only pupils answer.").into());
    }
    let asked = current(&classes.db, class).await?;
    let asked =
        asked.filter(|it| chosen.question.as_ref().is_none_or(|id| *id == it.id.to_string()));
    let asked = asked.ok_or(ErrorCode::QuestionClosed)?;
    Moves::try_from(asked.solution.reason.moves)?
        .push(chosen.column)
        .ok_or(ErrorCode::ColumnFull)?;
    let text = "INSERT INTO class_votes (player, question, chosen)
                SELECT $1, id, $3 FROM class_questions WHERE id = $2 AND stage = $4
                ON CONFLICT (player) DO UPDATE SET question = $2, chosen = $3";
    let vote = sql!(text, player, asked.id, chosen.column.get(), QuestionStage::Open.as_str());
    if !classes.db.write_all(vec![vote.required()]).await? {
        return Err(ErrorCode::QuestionClosed.into());
    }
    Ok(Json(of_pupil(&classes.db, class, player).await?.ok_or(ErrorCode::QuestionClosed)?))
}

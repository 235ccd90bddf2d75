//! Who is in which class.

use cuatro_protocol::classes::ClassSummary;

use super::Id;
use crate::{
    base::ids::PlayerId,
    store::{Db, Sql, StoreResult, sql},
};

const SUMMARY: &str = "SELECT id, name, fenced,
        (SELECT count(*) FROM pupils WHERE class = classes.id),
        (SELECT count(*) FROM class_teachers WHERE class = classes.id)
    FROM classes";

async fn summaries(db: &Db, select: Sql) -> StoreResult<Vec<ClassSummary>> {
    let rows = db.all(select).await?.into_iter().map(|(id, name, fenced, pupils, teachers)| {
        ClassSummary { id: Id(id).to_string(), name, fenced, pupils, teachers }
    });
    Ok(rows.collect())
}

pub async fn summary(db: &Db, class: Id) -> StoreResult<Option<ClassSummary>> {
    Ok(summaries(db, sql!(format!("{SUMMARY} WHERE id = $1"), class)).await?.pop())
}

pub async fn taught_by(db: &Db, teacher: PlayerId) -> StoreResult<Vec<ClassSummary>> {
    let text = format!(
        "{SUMMARY} WHERE id IN (SELECT class FROM class_teachers WHERE player = $1)
         ORDER BY created_ms, id"
    );
    summaries(db, sql!(text, teacher)).await
}

/// The class in which this player is a pupil.
pub async fn class_of(db: &Db, player: PlayerId) -> StoreResult<Option<Id>> {
    Ok(db.one(sql!("SELECT class FROM pupils WHERE player = $1", player)).await?.map(Id))
}

/// In the roster's order.
pub async fn pupils(db: &Db, class: Id) -> StoreResult<Vec<PlayerId>> {
    db.all(sql!("SELECT player FROM pupils WHERE class = $1 ORDER BY number", class)).await
}

pub async fn teachers(db: &Db, class: Id) -> StoreResult<Vec<PlayerId>> {
    db.all(sql!("SELECT player FROM class_teachers WHERE class = $1 ORDER BY player", class)).await
}

pub async fn revision(db: &Db, class: Id) -> StoreResult<Option<i64>> {
    db.one(sql!("SELECT revision FROM classes WHERE id = $1 AND NOT deleted", class)).await
}

/// Fails its whole write if the class's people have changed since `revision` was read.
pub fn revise(class: Id, revision: i64) -> Sql {
    let text =
        "UPDATE classes SET revision = $2 + 1 WHERE id = $1 AND revision = $2 AND NOT deleted";
    sql!(text, class, revision).required()
}

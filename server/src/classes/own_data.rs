//! What a class adds to a player's profile and export, and what a pupil reads of it.

use std::sync::Arc;

use axum::{Json, extract::State};
use cuatro_protocol::{ErrorCode, api::Me, classes::ClassNow, tournament::TournamentStatus};
use serde_json::{Value, json};

use super::{Classes, Id, homework, league, queries, question};
use crate::{
    base::ids::PlayerId,
    net::Answer,
    players::Known,
    store::{Db, StoreResult, sql},
};

pub fn register(classes: &Classes) {
    let (players, db) = (&classes.players, classes.db.clone());
    players.add_to_profile(move |player, me| with_class(db.clone(), player, me));
    let db = classes.db.clone();
    players.export.add("classes", move |player| export(db.clone(), player));
    players.offer_key_when("EXISTS (SELECT 1 FROM class_teachers WHERE player = $1)");
}

async fn with_class(db: Db, player: PlayerId, me: Me) -> StoreResult<Me> {
    let text = "SELECT (SELECT class FROM pupils WHERE player = $1),
                    EXISTS (SELECT 1 FROM class_teachers WHERE player = $1)";
    Ok(match db.one(sql!(text, player)).await?.unwrap_or_default() {
        (Some(class), _) => Me { class: queries::summary(&db, Id(class)).await?, ..me },
        (None, teaches) => Me { teaches, ..me },
    })
}

/// A teacher's export has what they set. What the pupils did is in each pupil's own.
async fn export(db: Db, player: PlayerId) -> StoreResult<Vec<Value>> {
    let mut classes = Vec::new();
    for class in queries::taught_by(&db, player).await? {
        let Some(id) = Id::parse(&class.id) else { continue };
        let assignments = homework::assignments(&db, id, None).await?;
        classes.push(json!({"name": class.name, "role": "teacher", "assignments": assignments}));
    }
    if let Some(class) = queries::class_of(&db, player).await? {
        classes.push(json!({
            "name": queries::summary(&db, class).await?.map(|class| class.name),
            "role": "pupil",
            "assignments": homework::of_pupil(&db, class, player).await?,
            "question": question::of_pupil(&db, class, player).await?,
        }));
    }
    Ok(classes)
}

pub async fn class_now(
    State(classes): State<Arc<Classes>>,
    Known(_, pupil): Known,
) -> Answer<Json<ClassNow>> {
    let db = &classes.db;
    let class = queries::class_of(db, pupil.id).await?.ok_or(ErrorCode::NoSuchClass)?;
    let mut tournaments = league::tournaments(db, class).await?;
    tournaments.retain(|tournament| tournament.status != TournamentStatus::Finished);
    tournaments.reverse();
    Ok(Json(ClassNow { question: question::of_pupil(db, class, pupil.id).await?, tournaments }))
}

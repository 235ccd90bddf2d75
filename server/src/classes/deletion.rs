//! The end of term. A class goes with its pupils and its tournaments, when a teacher deletes it or
//! when its last teacher is deleted.

use std::sync::Arc;

use axum::{extract::State, http::StatusCode};
use cuatro_protocol::ErrorCode;
use futures::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::{Classes, Id, access, league, queries};
use crate::{
    actor::events::Event,
    net::{Answer, Caller, extract::Segment},
    players::{Change, PlayerChanged},
    store::{StoreResult, sql},
};

const PUPILS_AT_ONCE: usize = 10;

/// The event that is stored with the first step of a deletion, so that the rest is done even after a crash.
#[derive(Serialize, Deserialize)]
struct ClassDeleted {
    class: Id,
}

impl Event for ClassDeleted {
    const KIND: &'static str = "class_deleted";
}

pub fn register(classes: &Arc<Classes>) {
    let (events, consumer) = (&classes.host.events, Arc::clone(classes));
    events.subscribe("classes", move |ClassDeleted { class }, _| {
        finish(Arc::clone(&consumer), class)
    });
    let consumer = Arc::clone(classes);
    events.subscribe("classes", move |changed: PlayerChanged, _| {
        let classes = Arc::clone(&consumer);
        async move {
            if changed.change == Change::Deleted {
                delete_those_without_teachers(&classes).await?;
            }
            Ok(())
        }
    });
}

/// A banned teacher may do this too, unless the class has another teacher to look after it.
pub async fn delete(
    State(classes): State<Arc<Classes>>,
    caller: Caller,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    let player = classes.players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?.id;
    let class = Id::parse(&id).ok_or(ErrorCode::NoSuchClass)?;
    if classes.players.marks.of(player).banned
        && queries::teachers(&classes.db, class).await? != [player]
    {
        return Err(ErrorCode::Banned.into());
    }
    if !access::teaches(&classes, class, player).await? {
        return Err(ErrorCode::ClassOnly.into());
    }
    begin(&classes, class).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn delete_those_without_teachers(classes: &Classes) -> StoreResult<()> {
    let text = "SELECT id FROM classes WHERE NOT deleted
                    AND NOT EXISTS (SELECT 1 FROM class_teachers WHERE class = classes.id)";
    for class in classes.db.all(sql!(text)).await? {
        begin(classes, Id(class)).await?;
    }
    Ok(())
}

async fn begin(classes: &Classes, class: Id) -> StoreResult<()> {
    let statements = vec![
        sql!("UPDATE classes SET deleted = true WHERE id = $1 AND NOT deleted", class).required(),
        sql!("DELETE FROM class_teachers WHERE class = $1", class),
    ];
    classes.host.events.publish(statements, &ClassDeleted { class }).await.map(drop)
}

async fn finish(classes: Arc<Classes>, class: Id) -> Result<(), ErrorCode> {
    for tournament in league::tournaments(&classes.db, class).await? {
        match classes.tournaments.delete(tournament.code).await {
            Ok(()) | Err(ErrorCode::NoSuchTournament) => {}
            Err(error) => return Err(error),
        }
    }
    for pupils in queries::pupils(&classes.db, class).await?.chunks(PUPILS_AT_ONCE) {
        let deletions: Vec<_> = pupils.iter().map(|&pupil| classes.players.delete(pupil)).collect();
        try_join_all(deletions).await?;
    }
    Ok(classes.db.write(sql!("DELETE FROM classes WHERE id = $1", class)).await?)
}

//! A class as its pupils' circle: they know each other by name, and the fence keeps others away.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use cuatro_protocol::{
    ErrorCode,
    classes::{Availability, Classmate, Classmates},
};

use super::{Classes, Id, queries};
use crate::{
    actor::events,
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    net::{Answer, Caller},
    players::{Change, Circle, Circles, Known, Place, PlayerChanged},
    rooms,
    store::{Db, Sql, StoreResult, sql},
};

/// The routes that list strangers.
const PUBLIC_LISTS: [&str; 5] =
    ["/api/rooms", "/api/leaderboards", "/api/ratings", "/api/bots", "/api/tournaments"];

/// A game in which nobody has moved for this long does not keep its players busy.
const GAME_LEFT: Millis = 5 * 60_000;

pub fn register(classes: &Classes) {
    let db = classes.db.clone();
    classes.players.directory.add_circles(move |players| circles(db.clone(), players));
}

async fn circles(db: Db, players: Vec<PlayerId>) -> StoreResult<Circles> {
    let text = "SELECT player, class, fenced FROM pupils JOIN classes ON id = class
                WHERE player IN ($list)";
    let pupils: Vec<(PlayerId, i64, bool)> = db.all(sql!(text).with_list(players)).await?;
    let mut by_class = HashMap::new();
    for (class, fenced) in HashMap::<_, _>::from_iter(pupils.iter().map(|it| (it.1, it.2))) {
        let text = "SELECT player FROM pupils WHERE class = $1
                    UNION ALL SELECT player FROM class_teachers WHERE class = $1";
        let members = db.all::<PlayerId>(sql!(text, class)).await?.into_iter().collect();
        by_class.insert(class, Arc::new(Circle { members, fenced }));
    }
    Ok(pupils.into_iter().map(|(pupil, class, _)| (pupil, Arc::clone(&by_class[&class]))).collect())
}

/// Stores a change of who is in a class, or of its fence. Open rooms and tournaments then read its
/// pupils again. False if a required statement stopped it.
pub async fn change_circle(
    classes: &Classes,
    class: Id,
    mut statements: Vec<Sql>,
) -> StoreResult<bool> {
    let changed = |player| events::record(&PlayerChanged { player, change: Change::Renamed });
    statements.extend(queries::pupils(&classes.db, class).await?.into_iter().map(changed));
    let stored = classes.db.write_all(statements).await?;
    classes.host.events.notify();
    Ok(stored)
}

/// A layer for the whole API, which keeps the public lists from pupils behind a fence.
pub async fn guard_public_lists(
    State(classes): State<Arc<Classes>>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    let path = request.uri().path();
    let path = if path.starts_with("/api/leaderboards/") { "/api/leaderboards" } else { path };
    if request.method().is_safe() && PUBLIC_LISTS.contains(&path) {
        let caller = Caller::of(request.extensions()).clone();
        if let Some(player) = classes.players.identify(&caller).await? {
            classes.players.directory.may_meet_strangers(player.id).await?;
        }
    }
    Ok(next.run(request).await)
}

/// Those of a class's `members` whom `viewer` may approach, and whether each can play now.
pub async fn classmates(
    classes: &Classes,
    viewer: PlayerId,
    members: Vec<PlayerId>,
    teachers: &[PlayerId],
) -> StoreResult<Vec<Classmate>> {
    let people = classes.players.directory.people([&members[..], &[viewer]].concat()).await?;
    // If a node does not answer, the list is still shown, with nobody online.
    let online = classes.players.channel.online(Some(&members)).await.unwrap_or_default();
    let text = "SELECT id FROM rooms WHERE open AND person1 IN ($list) AND person2 IN ($list)";
    let open = classes.db.all(sql!(text).with_list(members.clone())).await?;
    let mut games = rooms::queries::read_many(&classes.db, open).await?;
    games.retain(|room| room.turn().is_some() && room.updated_ms + GAME_LEFT > time::wall());
    let plays_another = |player| {
        games.iter().any(|room| {
            room.people().any(|it| it == player) && room.people().any(|it| it != player)
        })
    };
    let shown = members.into_iter().filter_map(|member| {
        let teacher = teachers.contains(&member);
        let may_approach = people.may_approach(viewer, member).is_ok();
        // Teachers must see each other, to know who else can read the cards.
        if !may_approach && !teachers.contains(&viewer) {
            return None;
        }
        let seen = people.seen(member, Some(viewer), Place::Game)?;
        let availability = match may_approach && online.contains(&member) {
            false => Availability::Away,
            true if plays_another(member) => Availability::Playing,
            true => Availability::Free,
        };
        Some(Classmate { id: seen.id, name: seen.name, teacher, availability })
    });
    Ok(shown.collect())
}

pub async fn own_classmates(
    State(classes): State<Arc<Classes>>,
    Known(_, pupil): Known,
) -> Answer<Json<Classmates>> {
    let class = queries::class_of(&classes.db, pupil.id).await?.ok_or(ErrorCode::NoSuchClass)?;
    let teachers = queries::teachers(&classes.db, class).await?;
    let members = [queries::pupils(&classes.db, class).await?, teachers.clone()].concat();
    let mut classmates = classmates(&classes, pupil.id, members, &teachers).await?;
    classmates.retain(|classmate| classmate.id != pupil.id.to_string());
    Ok(Json(Classmates { classmates }))
}

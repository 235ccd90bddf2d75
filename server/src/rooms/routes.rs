//! The rooms' routes: making one, joining one, and a player's own.

use std::{cmp::Reverse, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use cuatro_protocol::{
    Clock, Code, ErrorCode, Failure, Level, Mode,
    api::{MyRoom, MyRooms, NewRoom, RoomLink},
    build,
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Request, Rooms, games,
    queries::{self, Slot},
    requests::Visitor,
    rules::Kind,
};
use crate::{
    base::{
        board::Moves,
        ids::{PlayerId, random_code},
    },
    net::{
        Answer, Caller,
        extract::{Body, Segment, bad_request},
        http::qr_svg,
        socket::Upgrade,
    },
    players::{self, Known},
    store::{Db, StoreResult},
};

type Shared = State<Arc<Rooms>>;

pub fn routes(rooms: Arc<Rooms>) -> Router {
    let games = games::routes(rooms.db.clone(), Arc::clone(&rooms.players));
    Router::new()
        .route("/api/rooms", post(create))
        .route("/api/rooms/{code}/code", post(replace_code))
        .route("/api/rooms/{code}/qr", get(qr))
        .route("/api/me/rooms", get(mine))
        .route("/ws/{code}", get(socket))
        .with_state(rooms)
        .merge(games)
}

pub fn add_to_export(rooms: &Rooms) {
    let db = rooms.db.clone();
    rooms.players.export.add("rooms", move |player| {
        let db = db.clone();
        async move { under_way(&db, player).await }
    });
}

async fn socket(State(rooms): Shared, Segment(typed): Segment, upgrade: Upgrade) -> Response {
    upgrade.accept(|connection, caller| async move {
        let found = async {
            let (code, id) = rooms.find(&caller, &typed).await?;
            let player = rooms.players.identify(&caller).await?.map(|player| player.id);
            Ok((id.0, Visitor { code, player: player.zip(caller.device()), site: caller.site() }))
        };
        rooms.actors.serve(connection, found.await).await;
    })
}

async fn create(
    State(rooms): Shared,
    caller: Caller,
    Body(asked): Body<Value>,
) -> Answer<Json<RoomLink>> {
    // Read apart, so that a negative time is a clock out of range like any other.
    let clock = Option::<Clock>::deserialize(&asked["clock"]);
    if !clock.is_ok_and(|clock| clock.is_none_or(Clock::in_range)) {
        return Err(ErrorCode::BadClock.into());
    }
    let asked = NewRoom::deserialize(asked).map_err(bad_request)?;
    if asked.mode == Mode::Exhibition {
        return Ok(link(&caller, rooms.exhibition));
    }
    let player = rooms.players.identify(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    let kind = kind(asked, player.id)?;
    if let Kind::Practice { level: Level::Perfect, given, .. } = &kind {
        rooms.may_solve(&caller, given.position()).await?;
    }
    if let Some(slot) = Slot::of(&kind)
        && let Some(code) = queries::in_slot(&rooms.db, &slot).await?
    {
        return Ok(link(&caller, code));
    }
    caller.net.limits.rooms.spend(caller.address)?;
    Ok(link(&caller, rooms.create(kind).await?))
}

fn kind(asked: NewRoom, player: PlayerId) -> Answer<Kind> {
    let level = asked.level.filter(|&level| level != Level::Unknown);
    let level = level.ok_or_else(|| bad_request("`level` is easy, medium, hard or perfect"));

    Ok(match asked.mode {
        Mode::Online => Kind::Invitation { host: player, clock: asked.clock, listed: asked.listed },
        Mode::Ai => Kind::Ai { player, level: level? },
        Mode::Local => Kind::Local { player },
        Mode::Practice => {
            let given = Moves::try_from(asked.moves.unwrap_or_default())?;
            if given.position().outcome().is_some() {
                return Err(Failure::new(
                    ErrorCode::GameOver,
                    "That position is the end of a game.",
                )
                .into());
            }
            Kind::Practice { player, level: level?, given }
        }
        _ => return Err(bad_request("`mode` is online, ai, local, practice or exhibition")),
    })
}

fn link(caller: &Caller, code: Code) -> Json<RoomLink> {
    Json(build!(RoomLink { code, url: caller.site().room(code) }))
}

async fn replace_code(
    State(rooms): Shared,
    Known(caller, player): Known,
    Segment(old): Segment,
) -> Answer<Json<RoomLink>> {
    let (_, id) = rooms.find(&caller, &old).await?;
    let (code, watch_code) = (unused_code(&rooms.db).await?, unused_code(&rooms.db).await?);
    rooms.request(id, Request::ReplaceCodes { owner: player.id, code, watch_code }).await?;
    Ok(link(&caller, code))
}

async fn unused_code(db: &Db) -> StoreResult<Code> {
    loop {
        let code = random_code();
        if queries::find(db, code).await?.is_none() {
            return Ok(code);
        }
    }
}

/// Any well-formed code has a QR code, so that this tells a guesser nothing.
async fn qr(caller: Caller, Segment(code): Segment) -> Answer<impl IntoResponse> {
    let code = code.parse().map_err(|_| ErrorCode::NoSuchRoom)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], qr_svg(&caller.site().room(code))?))
}

async fn mine(State(rooms): Shared, Known(_, player): Known) -> Answer<Json<MyRooms>> {
    Ok(Json(build!(MyRooms { rooms: under_way(&rooms.db, player.id).await? })))
}

async fn under_way(db: &Db, player: PlayerId) -> StoreResult<Vec<MyRoom>> {
    let open = queries::open(db, player).await?;
    let people: Vec<_> = open.iter().flat_map(|(_, room)| room.people()).collect();
    let names = players::queries::names(db, people).await?;
    let mut rooms: Vec<_> = open.iter().map(|(_, room)| room.as_seen_by(player, &names)).collect();
    rooms.sort_by_key(|room| Reverse((room.your_turn, room.updated_ms)));
    Ok(rooms)
}

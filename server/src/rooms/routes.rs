//! The rooms' routes: making one, joining one, and a player's own.

use std::{cmp::Reverse, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{delete, get, post},
};
use cuatro_protocol::{
    Board, Code, ErrorCode, Mode,
    api::{MyRoom, MyRooms, RoomLink},
    room::ClientMessage,
};
use serde_json::Value;

use super::{
    Request, Rooms, games, options,
    queries::{self, Slot},
    requests::Visitor,
    rules::{Machine, Origin},
};
use crate::{
    base::ids::{PlayerId, random_code},
    net::{
        Answer, Caller,
        extract::{Body, Segment},
        http::qr_svg,
        socket::Upgrade,
    },
    players::{Known, boards},
    store::{Db, StoreResult},
};

type Shared = State<Arc<Rooms>>;

pub fn routes(rooms: Arc<Rooms>) -> Router {
    let games = games::routes(rooms.db.clone(), Arc::clone(&rooms.players));
    Router::new()
        .route("/api/rooms", post(create))
        .route("/api/rooms/{code}", delete(close))
        .route("/api/rooms/{code}/code", post(replace_code))
        .route("/api/rooms/{code}/qr", get(qr))
        .route("/api/me/rooms", get(mine))
        .route("/ws/{code}", get(socket))
        .with_state(rooms)
        .merge(games)
}

pub fn add_to_export(rooms: &Arc<Rooms>) {
    let reader = Arc::clone(rooms);
    rooms.players.export.add("rooms", move |player| {
        let rooms = Arc::clone(&reader);
        async move {
            let mut own = under_way(&rooms, player).await?;
            for &board in Board::ALL {
                if let Some((_, room)) =
                    queries::saved(&rooms.db, &Slot::sparring(player, board)).await?
                {
                    own.push(room.as_seen_by(player, &rooms.directory().people([player]).await?));
                }
            }
            Ok(own)
        }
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
    let asked = options::read(asked)?;
    if asked.mode == Mode::Exhibition {
        return Ok(link(&caller, rooms.exhibition));
    }
    let player = rooms.players.identify_or_refuse(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    let origin = options::origin(&asked, player.id)?;
    if asked.listed {
        rooms.players.directory.may_meet_strangers(player.id).await?;
    }
    if let Origin::Practice { machine: Machine::Perfect, given, .. } = &origin {
        rooms.may_solve(&caller, given.position()).await?;
    }
    if let Some(slot) = Slot::of(&origin)
        && let Some((id, room)) = queries::saved(&rooms.db, &slot).await?
    {
        if asked.mode == Mode::Sparring {
            rooms.request(id, Request::Spar(options::sparring(&asked)?)).await?;
        }
        return Ok(link(&caller, room.code));
    }
    if let Some(rival) = origin.rival() {
        boards::may_seat(&rooms.db, rival, origin.terms().board).await?;
    }
    caller.net.limits.rooms.spend(caller.address)?;
    let code = match (origin, rooms.challenges.get()) {
        (Origin::Challenge { host, rival, terms, .. }, Some(challenges)) => {
            challenges.challenge(host, rival, terms).await?
        }
        (origin, _) => rooms.create(origin).await?,
    };
    Ok(link(&caller, code))
}

async fn close(
    State(rooms): Shared,
    Known(caller, player): Known,
    Segment(code): Segment,
) -> Answer<StatusCode> {
    let (_, id) = rooms.find(&caller, &code).await?;
    rooms.request(id, Request::Say(player.id, ClientMessage::CloseRoom)).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn link(caller: &Caller, code: Code) -> Json<RoomLink> {
    Json(RoomLink { code, url: caller.site().room(code) })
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
    Ok(Json(MyRooms { rooms: under_way(&rooms, player.id).await? }))
}

async fn under_way(rooms: &Rooms, player: PlayerId) -> StoreResult<Vec<MyRoom>> {
    let open = queries::open(&rooms.db, player).await?;
    let people: Vec<_> = open.iter().flat_map(|(_, room)| room.people()).collect();
    let people = rooms.directory().people(people).await?;
    let mut rooms: Vec<_> = open.iter().map(|(_, room)| room.as_seen_by(player, &people)).collect();
    rooms.sort_by_key(|room| Reverse((room.your_turn, room.updated_ms)));
    Ok(rooms)
}

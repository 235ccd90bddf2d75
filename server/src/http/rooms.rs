//! Making rooms, and finding them.

use std::cmp::Reverse;

use axum::{Json, extract::State, http::header, response::IntoResponse};
use cuatro_protocol::{
    Clock, Code, ErrorCode, Failure, Level, Mode,
    api::{LiveRooms, MyRoom, MyRooms, NewRoom, RoomLink},
    build,
};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Answer, Caller, Segment, Shared,
    caller::Known,
    extract::{Asked, Body, Page, bad_request},
};
use crate::{
    app::App,
    board::Moves,
    ids::{PlayerId, random_code},
    lobby::Place,
    room::Kind,
    rooms::{self, Order},
    store::{Slot, Stored},
};

pub async fn create(
    State(app): Shared,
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
        return Ok(link(&app, &caller, app.exhibition));
    }
    let player = caller.profile(&app).await?.ok_or(ErrorCode::NoIdentity)?;
    let kind = kind(asked, player.id)?;
    if let Kind::Practice { level: Level::Perfect, given, .. } = &kind {
        super::games::may_solve(&app, &caller, given.position()).await?;
    }
    if let Some(slot) = Slot::of(&kind)
        && let Some(code) = app.store.room_in_slot(&slot).await?
    {
        return Ok(link(&app, &caller, code));
    }
    app.limits.rooms.spend(caller.address)?;
    Ok(link(&app, &caller, rooms::create(&*app.store, kind).await?))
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

fn link(app: &App, caller: &Caller, code: Code) -> Json<RoomLink> {
    Json(build!(RoomLink { code, url: caller.site(app).room(code) }))
}

pub async fn replace_code(
    State(app): Shared,
    Known(caller, player): Known,
    Segment(old): Segment,
) -> Answer<Json<RoomLink>> {
    let (_, id) = caller.find_room(&app, &old).await?;
    let (code, watch_code) = (unused_code(&app).await?, unused_code(&app).await?);
    rooms::order(&app, id, Order::ReplaceCodes { owner: player.id, code, watch_code }).await?;
    Ok(link(&app, &caller, code))
}

async fn unused_code(app: &App) -> Stored<Code> {
    loop {
        let code = random_code();
        if app.store.find_room(code).await?.is_none() {
            return Ok(code);
        }
    }
}

/// Any well-formed code has a QR code, so that this tells a guesser nothing.
pub async fn qr(
    State(app): Shared,
    caller: Caller,
    Segment(code): Segment,
) -> Answer<impl IntoResponse> {
    let code = code.parse().map_err(|_| ErrorCode::NoSuchRoom)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], qr_svg(&caller.site(&app).room(code))?))
}

pub fn qr_svg(url: &str) -> Answer<String> {
    Ok(QrCode::new(url).map_err(bad_request)?.render::<svg::Color>().build())
}

pub async fn live(State(app): Shared, Asked(page): Asked<Page>) -> Answer<Json<LiveRooms>> {
    Ok(Json(app.live.page(page.after::<Place>()?, page.limit() as usize)))
}

pub async fn mine(State(app): Shared, Known(_, player): Known) -> Answer<Json<MyRooms>> {
    Ok(Json(build!(MyRooms { rooms: under_way(&app, player.id).await? })))
}

pub async fn under_way(app: &App, player: PlayerId) -> Stored<Vec<MyRoom>> {
    let open = app.store.open_rooms(player).await?;
    let names =
        super::games::names_of(app, open.iter().flat_map(|(_, room)| room.people()).collect())
            .await?;
    let mut rooms: Vec<_> = open.iter().map(|(_, room)| room.as_seen_by(player, &names)).collect();
    rooms.sort_by_key(|room| Reverse((room.your_turn, room.updated_ms)));
    Ok(rooms)
}

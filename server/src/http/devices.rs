//! One player on several devices: pairing another, and revoking one.

use axum::{Json, extract::State, http::StatusCode, response::AppendHeaders};
use cuatro_protocol::{
    Code, ErrorCode,
    api::{self, Device, Devices, Identity, PairingCode, PairingPreview},
    build,
};

use super::{
    Answer, Caller, Segment, Shared,
    caller::{Known, SetCookie},
    extract::Body,
    players::{tell_rooms, welcome},
    rooms::qr_svg,
};
use crate::{
    app::App,
    ids::{DeviceId, Digest, PlayerId, Token, digest, random_code},
    rooms::Order,
    store::{Pairing, Profile, Stored},
    time,
};

/// Time enough to fetch the other device.
const PAIRING_SECONDS: u32 = 5 * 60;

pub async fn list(State(app): Shared, Known(caller, player): Known) -> Answer<Json<Devices>> {
    Ok(Json(build!(Devices { devices: of(&app, &caller, player.id).await? })))
}

pub async fn of(app: &App, caller: &Caller, player: PlayerId) -> Stored<Vec<Device>> {
    let device = |(token, created_ms)| {
        let id = DeviceId::of(&token);
        build!(Device { id: id.to_string(), created_ms, current: caller.device() == Some(id) })
    };
    Ok(app.store.tokens(player).await?.into_iter().map(device).collect())
}

pub async fn revoke(
    State(app): Shared,
    Known(caller, player): Known,
    Segment(id): Segment,
) -> Answer<(StatusCode, SetCookie, ())> {
    let tokens = app.store.tokens(player.id).await?;
    let (token, _) = tokens
        .into_iter()
        .find(|(token, _)| DeviceId::of(token).to_string() == id)
        .ok_or(ErrorCode::NotFound)?;
    let device = DeviceId::of(&token);
    app.store.revoke_token(token).await?;
    tell_rooms(&app, player.id, Order::Revoke(device)).await?;
    let cookie = if caller.device() == Some(device) {
        caller.set_cookie(&app, None)
    } else {
        AppendHeaders(None)
    };
    Ok((StatusCode::NO_CONTENT, cookie, ()))
}

pub async fn offer_pairing(
    State(app): Shared,
    Known(caller, player): Known,
) -> Answer<Json<api::Pairing>> {
    let code = random_code();
    app.store
        .create_pairing(hidden(code), player.id, time::wall() + u64::from(PAIRING_SECONDS) * 1000)
        .await?;
    let url = format!("{}/pair#{code}", caller.site(&app).root);
    Ok(Json(build!(api::Pairing {
        code,
        qr_svg: qr_svg(&url)?,
        url,
        expires_in_s: PAIRING_SECONDS
    })))
}

pub async fn preview_pairing(
    State(app): Shared,
    caller: Caller,
    Body(typed): Body<PairingCode>,
) -> Answer<Json<PairingPreview>> {
    let (_, player) = look_up(&app, &caller, &typed.code).await?;
    let same_player = caller.profile(&app).await?.is_some_and(|own| own.id == player.id);
    Ok(Json(build!(PairingPreview { name: player.name, same_player })))
}

pub async fn pair(
    State(app): Shared,
    caller: Caller,
    Body(typed): Body<PairingCode>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let (code, _) = look_up(&app, &caller, &typed.code).await?;
    // A new token costs the store what a new player does.
    app.limits.players.spend(caller.address)?;
    let token = Token::random();
    let player = good(app.store.pairing(code, Some(token.digest()), time::wall()).await?)?;
    Ok(welcome(&app, &caller, player, &token))
}

async fn look_up(app: &App, caller: &Caller, typed: &str) -> Answer<(Digest, Profile)> {
    let code = hidden(typed.parse().map_err(|_| ErrorCode::WrongPairingCode)?);
    let pairing = app.store.pairing(code, None, time::wall()).await?;
    app.limits.guess(caller.address, pairing != Pairing::Wrong)?;
    Ok((code, good(pairing)?))
}

fn good(pairing: Pairing) -> Result<Profile, ErrorCode> {
    match pairing {
        Pairing::Good(player) => Ok(player),
        Pairing::Wrong => Err(ErrorCode::WrongPairingCode),
        Pairing::Used => Err(ErrorCode::UsedPairingCode),
        Pairing::Expired => Err(ErrorCode::ExpiredPairingCode),
    }
}

fn hidden(code: Code) -> Digest {
    digest("pairing", &[code.as_str().as_bytes()])
}

//! One player on several devices: linking another, and revoking one.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::AppendHeaders,
};
use cuatro_protocol::{
    Code, ErrorCode,
    api::{self, Device, Devices, Identity, PairingCode, PairingPreview},
};

use super::{
    Known, Players, Profile,
    browser::{self, Arrival},
    queries::{self, DeviceLink},
};
use crate::{
    base::{
        ids::{DeviceId, Digest, PlayerId, digest, random_code},
        time,
    },
    net::{
        Answer, Caller, SetCookie,
        extract::{Body, Segment},
        http::qr_svg,
    },
    store::{Db, StoreResult},
};

type Shared = State<Arc<Players>>;

/// How long a device link lasts, which is enough to fetch the other device.
const LINK_SECONDS: u32 = 5 * 60;

pub async fn list(State(players): Shared, Known(caller, player): Known) -> Answer<Json<Devices>> {
    Ok(Json(Devices { devices: of(&players.db, &caller, player.id).await? }))
}

pub async fn of(db: &Db, caller: &Caller, player: PlayerId) -> StoreResult<Vec<Device>> {
    let labels = queries::labels(db, player).await?;
    let device = |(token, created_ms)| {
        let id = DeviceId::of(&token);
        let name = labels.iter().find(|(labelled, _)| *labelled == token).map(|(_, it)| it.clone());
        Device { id: id.to_string(), name, created_ms, current: caller.device() == Some(id) }
    };
    Ok(queries::tokens(db, player).await?.into_iter().map(device).collect())
}

pub async fn revoke(
    State(players): Shared,
    Known(caller, player): Known,
    Segment(id): Segment,
) -> Answer<(StatusCode, SetCookie, ())> {
    let tokens = queries::tokens(&players.db, player.id).await?;
    let (token, _) = tokens
        .into_iter()
        .find(|(token, _)| DeviceId::of(token).to_string() == id)
        .ok_or(ErrorCode::NotFound)?;
    let device = DeviceId::of(&token);
    players.revoke(player.id, token).await?;
    let cookie = if caller.device() == Some(device) {
        caller.remove_cookie()
    } else {
        AppendHeaders(Vec::new())
    };
    Ok((StatusCode::NO_CONTENT, cookie, ()))
}

pub async fn offer_link(
    State(players): Shared,
    Known(caller, player): Known,
    headers: HeaderMap,
) -> Answer<Json<api::Pairing>> {
    if let Some(label) = caller.token.as_ref().and_then(|it| browser::set_label(it, &headers)) {
        players.db.write(label).await?;
    }
    let code = random_code();
    queries::create_link(
        &players.db,
        digest_of(code),
        player.id,
        time::wall() + u64::from(LINK_SECONDS) * 1000,
    )
    .await?;
    let url = format!("{}/pair#{code}", caller.site().root);
    Ok(Json(api::Pairing { code, qr_svg: qr_svg(&url)?, url, expires_in_s: LINK_SECONDS }))
}

pub async fn preview_link(
    State(players): Shared,
    caller: Caller,
    Body(typed): Body<PairingCode>,
) -> Answer<Json<PairingPreview>> {
    let player = good(look_up(&players.db, &caller, &typed.code).await?.1)?;
    let same_player = players.identify(&caller).await?.is_some_and(|own| own.id == player.id);
    Ok(Json(PairingPreview { name: player.name, same_player }))
}

pub async fn use_link(
    State(players): Shared,
    caller: Caller,
    headers: HeaderMap,
    Body(typed): Body<PairingCode>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let (db, once) = (&players.db, typed.once.as_deref());
    let (code, link) = look_up(db, &caller, &typed.code).await?;
    let player = match link {
        // The client may be repeating a request that used the link, because the answer was lost.
        DeviceLink::Used if once.is_some() => {
            queries::link_maker(db, code).await?.ok_or(ErrorCode::WrongPairingCode)?
        }
        link => good(link)?.id,
    };
    let arrival = Arrival::plan(db, &caller, player, once, true).await?;
    let token = arrival.token().digest();
    let player = match queries::use_link(db, code, token, time::wall()).await? {
        DeviceLink::Used if once.is_some() => {
            queries::by_token(db, token).await?.ok_or(ErrorCode::UsedPairingCode)?
        }
        link => good(link)?,
    };
    db.write_all(arrival.statements(&headers)).await?;
    Ok(arrival.welcome(player))
}

/// True also for a code that is used or expired, since the user is told which.
pub async fn is_device_code(db: &Db, code: Code) -> StoreResult<bool> {
    Ok(queries::link(db, digest_of(code), time::wall()).await? != DeviceLink::Wrong)
}

async fn look_up(db: &Db, caller: &Caller, typed: &str) -> Answer<(Digest, DeviceLink)> {
    let code = digest_of(typed.parse().map_err(|_| ErrorCode::WrongPairingCode)?);
    let link = queries::link(db, code, time::wall()).await?;
    caller.net.limits.guess(caller.address, link != DeviceLink::Wrong)?;
    Ok((code, link))
}

fn good(link: DeviceLink) -> Result<Profile, ErrorCode> {
    match link {
        DeviceLink::Good(player) => Ok(player),
        DeviceLink::Wrong => Err(ErrorCode::WrongPairingCode),
        DeviceLink::Used => Err(ErrorCode::UsedPairingCode),
        DeviceLink::Expired => Err(ErrorCode::ExpiredPairingCode),
    }
}

fn digest_of(code: Code) -> Digest {
    digest("pairing", &[code.as_str().as_bytes()])
}

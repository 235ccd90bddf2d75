//! Making a guest, and reading, changing and deleting one.

use std::{ops::RangeInclusive, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{delete, get, post},
};
use cuatro_protocol::{
    ErrorCode,
    api::{Identity, Me, NewPlayer, ProfileChange},
};

use super::{
    Change, Known, Players, Profile,
    devices::{self, welcome},
    export,
    queries::{self, Newcomer},
    socket,
};
use crate::{
    base::{
        ids::{PlayerId, Token, digest},
        metrics::ACTIVITY,
        names, time,
    },
    net::{
        Answer, Caller, SetCookie,
        extract::{Body, bad_request},
    },
};

/// Long enough not to be guessed, since it stands for the token.
const ONCE_LENGTH: RangeInclusive<usize> = 22..=128;

type Shared = State<Arc<Players>>;

pub fn routes(players: Arc<Players>) -> Router {
    Router::new()
        .route("/api/players", post(create))
        .route("/api/me", get(me).patch(change).delete(erase))
        .route("/api/me/export", get(export::download))
        .route("/api/me/devices", get(devices::list))
        .route("/api/me/devices/{id}", delete(devices::revoke))
        .route("/api/me/pairing", post(devices::offer_link))
        .route("/api/pairing", post(devices::use_link))
        .route("/api/pairing/preview", post(devices::preview_link))
        .route("/ws/me", get(socket::open))
        .with_state(players)
}

async fn create(
    State(players): Shared,
    caller: Caller,
    Body(asked): Body<NewPlayer>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let name = asked.name.as_deref().map(names::clean).transpose()?;
    if asked.once.as_ref().is_some_and(|once| !ONCE_LENGTH.contains(&once.len())) {
        return Err(bad_request("`once` has 22 to 128 characters"));
    }
    if let Some((mut player, token)) =
        players.identify_or_refuse(&caller).await?.zip(caller.token.clone())
    {
        if asked.bot && !player.id.is_bot() {
            return Err(bad_request("A person cannot become a bot. Ask without a token."));
        }

        rename(&players, &caller, &mut player, name).await?;
        return Ok(welcome(&caller, player, &token));
    }

    caller.net.limits.players.spend(caller.address)?;
    let token_of = |player| asked.once.as_deref().map(|once| Token::shared(once, player));
    let id = if asked.bot { PlayerId::random_bot() } else { PlayerId::random() };
    let token = token_of(id).unwrap_or_else(Token::random);
    let newcomer = Newcomer {
        id,
        name: name.unwrap_or_else(names::random),
        token: token.digest(),
        once: asked.once.as_ref().map(|once| digest("once", &[once.as_bytes()])),
        now: time::wall(),
    };
    let player = queries::create(&players.db, newcomer).await?;
    ACTIVITY.new_players.add();
    let token = token_of(player.id).unwrap_or(token);
    Ok(welcome(&caller, player, &token))
}

async fn me(State(players): Shared, caller: Caller) -> Answer<(SetCookie, Json<Me>)> {
    let player = players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    Ok((caller.confirm_cookie(), Json(players.describe(player).await?)))
}

async fn change(
    State(players): Shared,
    Known(caller, mut player): Known,
    Body(change): Body<ProfileChange>,
) -> Answer<Json<Me>> {
    if player.id.is_bot() && change.leaderboard == Some(true) {
        return Err(ErrorCode::NoBots.into());
    }
    let name = change.name.as_deref().map(names::clean).transpose()?;
    rename(&players, &caller, &mut player, name).await?;
    if let Some(shown) = change.leaderboard.filter(|&shown| shown != player.leaderboard) {
        players
            .change(player.id, Change::Profile, queries::set_leaderboard(player.id, shown))
            .await?;
        player.leaderboard = shown;
    }
    Ok(Json(players.describe(player).await?))
}

async fn rename(
    players: &Players,
    caller: &Caller,
    player: &mut Profile,
    name: Option<String>,
) -> Answer<()> {
    if let Some(name) = name.filter(|name| *name != player.name) {
        caller.net.limits.renames.spend(player.id)?;
        players.rename(player.id, &name).await?;
        player.name = name;
    }
    Ok(())
}

async fn erase(State(players): Shared, caller: Caller) -> Answer<(StatusCode, SetCookie, ())> {
    let player = players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    players.delete(player.id).await?;
    Ok((StatusCode::NO_CONTENT, caller.set_cookie(None), ()))
}

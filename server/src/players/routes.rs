//! Making a guest, and reading, changing and deleting one.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{delete, get, post, put},
};
use cuatro_protocol::{
    ErrorCode,
    api::{Identity, Me, NewPlayer, ProfileChange},
};

use super::{
    Change, Known, Players, Profile, boards,
    browser::{self, Arrival},
    devices, export, keys,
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

type Shared = State<Arc<Players>>;

pub fn routes(players: Arc<Players>) -> Router {
    Router::new()
        .route("/api/players", post(create))
        .route("/api/me", get(me).patch(change).delete(erase))
        .route("/api/me/boards", put(boards::set))
        .route("/api/me/export", get(export::download))
        .route("/api/me/key", post(keys::routes::make))
        .route("/api/me/key/saved", put(keys::routes::note_saved))
        .route("/api/keys", post(keys::routes::sign_in))
        .route("/api/browser", get(browser::list).patch(browser::change))
        .route("/api/me/session", delete(browser::sign_out))
        .route("/api/me/devices", get(devices::list))
        .route("/api/me/devices/{id}", delete(devices::revoke))
        .route("/api/me/pairing", post(devices::offer_link))
        .route("/api/pairing", post(devices::use_link))
        .route("/api/pairing/preview", post(devices::preview_link))
        .route("/ws/me", get(socket::open))
        .with_state(Arc::clone(&players))
        .merge(super::blocks::routes(players))
}

async fn create(
    State(players): Shared,
    caller: Caller,
    Body(asked): Body<NewPlayer>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let name = asked.name.as_deref().map(names::clean).transpose()?;
    browser::check_once(asked.once.as_deref())?;
    if let Some((mut player, token)) =
        players.identify_or_refuse(&caller).await?.zip(caller.token.clone())
    {
        if asked.bot && !player.id.is_bot() {
            return Err(bad_request("A person cannot become a bot. Ask without a token."));
        }

        rename(&players, &caller, &mut player, name).await?;
        return Ok((caller.confirm_cookie(), browser::identity(player, &token)));
    }

    let id = if asked.bot { PlayerId::random_bot() } else { PlayerId::random() };
    let mut arrival = Arrival::plan(&players.db, &caller, id, asked.once.as_deref(), true).await?;
    let newcomer = Newcomer {
        id,
        name: name.unwrap_or_else(names::random),
        token: arrival.token().digest(),
        once: asked.once.as_ref().map(|once| digest("once", &[once.as_bytes()])),
        now: time::wall(),
    };
    let player = queries::create(&players.db, newcomer).await?;
    ACTIVITY.new_players.add();
    if let Some(once) = &asked.once {
        // Another request with the same `once` may have made the player first.
        arrival.replace_token(Token::shared(once, player.id));
    }
    if caller.is_shared_computer() {
        players.db.write(arrival.expiry()).await?;
    }
    Ok(arrival.welcome(player))
}

async fn me(State(players): Shared, caller: Caller) -> Answer<(SetCookie, Json<Me>)> {
    let player = players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    Ok((caller.confirm_cookie(), Json(players.describe(&caller, player).await?)))
}

async fn change(
    State(players): Shared,
    Known(caller, mut player): Known,
    Body(change): Body<ProfileChange>,
) -> Answer<Json<Me>> {
    if player.id.is_bot() && change.leaderboard == Some(true) {
        return Err(ErrorCode::NoBots.into());
    }
    if change.leaderboard == Some(true) {
        players.directory.may_meet_strangers(player.id).await?;
    }
    let name = change.name.as_deref().map(names::clean).transpose()?;
    rename(&players, &caller, &mut player, name).await?;
    if let Some(shown) = change.leaderboard.filter(|&shown| shown != player.leaderboard) {
        players
            .change(player.id, Change::Profile, queries::set_leaderboard(player.id, shown))
            .await?;
        player.leaderboard = shown;
    }
    Ok(Json(players.describe(&caller, player).await?))
}

async fn rename(
    players: &Players,
    caller: &Caller,
    player: &mut Profile,
    name: Option<String>,
) -> Answer<()> {
    if let Some(name) = name.filter(|name| *name != player.name) {
        players.directory.people([player.id]).await?.may_manage_self(player.id)?;
        caller.net.limits.renames.spend(player.id)?;
        players.rename(player.id, &name).await?;
        player.name = name;
    }
    Ok(())
}

async fn erase(State(players): Shared, caller: Caller) -> Answer<(StatusCode, SetCookie, ())> {
    let player = players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    players.directory.people([player.id]).await?.may_manage_self(player.id)?;
    players.delete(player.id).await?;
    Ok((StatusCode::NO_CONTENT, caller.remove_cookie(), ()))
}

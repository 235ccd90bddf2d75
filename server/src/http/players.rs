//! Guests: made with no sign-up, renamed, exported and deleted.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use cuatro_protocol::{
    ErrorCode, Level,
    api::{Export, Identity, LevelStats, Me, NewPlayer, ProfileChange},
    build,
};

use super::{
    Answer, Caller, Shared,
    caller::{Known, SetCookie},
    devices,
    extract::{Body, bad_request},
    games,
};
use crate::{
    app::App,
    ids::{PlayerId, Token, digest},
    names,
    rooms::{self, Order},
    score,
    store::{Newcomer, Profile, ProfileUpdate, Stored},
    time,
};

/// Long enough not to be guessed, since it stands for the token.
const ONCE_LENGTH: std::ops::RangeInclusive<usize> = 22..=128;

pub async fn create(
    State(app): Shared,
    caller: Caller,
    Body(asked): Body<NewPlayer>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let name = asked.name.as_deref().map(names::clean).transpose()?;
    if asked.once.as_ref().is_some_and(|once| !ONCE_LENGTH.contains(&once.len())) {
        return Err(bad_request("`once` has 22 to 128 characters"));
    }
    if let Some((mut player, token)) = caller.profile(&app).await?.zip(caller.token.clone()) {
        update(&app, &mut player, name, None).await?;
        return Ok(welcome(&app, &caller, player, &token));
    }

    app.limits.players.spend(caller.address)?;
    let token_of = |player| asked.once.as_deref().map(|once| Token::shared(once, player));
    let id = PlayerId::random();
    let token = token_of(id).unwrap_or_else(Token::random);
    let newcomer = Newcomer {
        id,
        name: name.unwrap_or_else(names::random),
        token: token.digest(),
        once: asked.once.as_ref().map(|once| digest("once", &[once.as_bytes()])),
        now: time::wall(),
    };
    let player = app.store.create_player(newcomer).await?;
    let token = token_of(player.id).unwrap_or(token);
    Ok(welcome(&app, &caller, player, &token))
}

pub fn welcome(
    app: &App,
    caller: &Caller,
    player: Profile,
    token: &Token,
) -> (SetCookie, Json<Identity>) {
    let identity = build!(Identity {
        id: player.id.to_string(),
        name: player.name,
        token: token.reveal().to_owned()
    });
    (caller.set_cookie(app, Some(token)), Json(identity))
}

pub async fn me(State(app): Shared, Known(caller, player): Known) -> Answer<(SetCookie, Json<Me>)> {
    Ok((caller.renew_cookie(&app), Json(describe(&app, player).await?)))
}

pub async fn change(
    State(app): Shared,
    Known(_, mut player): Known,
    Body(change): Body<ProfileChange>,
) -> Answer<Json<Me>> {
    let name = change.name.as_deref().map(names::clean).transpose()?;
    update(&app, &mut player, name, change.leaderboard).await?;
    Ok(Json(describe(&app, player).await?))
}

async fn update(
    app: &Arc<App>,
    player: &mut Profile,
    name: Option<String>,
    leaderboard: Option<bool>,
) -> Answer<()> {
    let name = name.filter(|name| *name != player.name);
    if name.is_some() {
        app.limits.renames.spend(player.id)?;
    } else if leaderboard.is_none() {
        return Ok(());
    }
    app.store
        .update_player(player.id, ProfileUpdate { name: name.clone(), leaderboard, seen_ms: None })
        .await?;
    player.leaderboard = leaderboard.unwrap_or(player.leaderboard);
    if let Some(name) = name {
        player.name = name;
        tell_rooms(app, player.id, Order::RefreshNames).await?;
    }
    Ok(())
}

pub async fn tell_rooms(app: &Arc<App>, player: PlayerId, news: Order) -> Stored<()> {
    for id in app.store.seated_rooms(player).await? {
        rooms::notify(app, id, news).await;
    }
    Ok(())
}

async fn describe(app: &App, player: Profile) -> Stored<Me> {
    let mut levels: BTreeMap<_, _> =
        Level::KNOWN.iter().map(|level| (level.to_string(), LevelStats::default())).collect();
    for (level, mut stats) in app.store.stats(player.id).await? {
        stats.rank = score::rank(level, stats.best_score);
        levels.insert(level.to_string(), stats);
    }
    Ok(build!(Me {
        id: player.id.to_string(),
        name: player.name,
        levels,
        leaderboard: player.leaderboard
    }))
}

pub async fn export(State(app): Shared, Known(caller, player): Known) -> Answer<impl IntoResponse> {
    const BATCH: u32 = 500;
    let (mut all, mut before) = (Vec::new(), Some(i64::MAX));
    while let Some(start) = before {
        let games;
        (games, before) = games::history(&app, player.id, start, BATCH).await?;
        all.extend(games);
    }
    let export = build!(Export {
        devices: devices::of(&app, &caller, player.id).await?,
        rooms: super::rooms::under_way(&app, player.id).await?,
        games: all,
        player: describe(&app, player).await?,
    });
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=\"cuatro.json\"")], Json(export)))
}

pub async fn delete(
    State(app): Shared,
    Known(caller, player): Known,
) -> Answer<(StatusCode, SetCookie, ())> {
    // First end their games, while the request can still be repeated if one of them fails.
    let seated = app.store.seated_rooms(player.id).await?;
    for (id, _) in app.store.open_rooms(player.id).await? {
        match rooms::order(&app, id, Order::Forget(player.id)).await {
            Ok(()) | Err(ErrorCode::NoSuchRoom) => {}
            Err(code) => return Err(code.into()),
        }
    }
    if app.cluster.is_some() {
        // Once a room's row is gone, nothing says which node has it in memory.
        for &id in &seated {
            rooms::notify(&app, id, Order::Forget(player.id)).await;
        }
    }
    app.store.delete_player(player.id).await?;
    for id in seated {
        rooms::notify(&app, id, Order::Forget(player.id)).await;
        rooms::notify(&app, id, Order::RefreshNames).await;
    }
    Ok((StatusCode::NO_CONTENT, caller.set_cookie(&app, None), ()))
}

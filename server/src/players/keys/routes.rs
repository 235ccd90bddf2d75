//! Making a key, and signing in with one.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use cuatro_protocol::{
    ErrorCode,
    api::Identity,
    keys::{IssuedKey, NewKey, SavedKey, SignIn},
};

use super::{Handover, Key};
use crate::{
    base::{errors::refusal, time},
    net::{Answer, Caller, SetCookie, extract::Body},
    players::{
        Change, Known, Players,
        browser::{self, Arrival},
        queries,
    },
};

type Shared = State<Arc<Players>>;

pub async fn make(
    State(players): Shared,
    Known(caller, player): Known,
    headers: HeaderMap,
    Body(asked): Body<NewKey>,
) -> Answer<Json<IssuedKey>> {
    if super::card_of(&players.db, player.id).await?.is_some() {
        return Err(ErrorCode::ClassOnly.into());
    }
    let key = Key::random();
    let shown = key.to_show(&caller)?;
    let handover = if asked.unsaved { Handover::Unsaved } else { Handover::Saved };
    let mut statements = super::set(player.id, &key, handover);
    statements.extend(caller.token.as_ref().and_then(|token| browser::set_label(token, &headers)));
    players.change(player.id, Change::Profile, statements).await?;
    Ok(Json(shown))
}

pub async fn note_saved(
    State(players): Shared,
    Known(_, player): Known,
    Body(saved): Body<SavedKey>,
) -> Answer<StatusCode> {
    let key = Key::parse(&saved.key)?;
    if super::owner_of(&players.db, &key).await? != Some(player.id) {
        return Err(ErrorCode::UnknownKey.into());
    }
    players.change(player.id, Change::Profile, vec![super::set_saved(&key)]).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn sign_in(
    State(players): Shared,
    caller: Caller,
    headers: HeaderMap,
    Body(asked): Body<SignIn>,
) -> Answer<(SetCookie, Json<Identity>)> {
    let db = &players.db;
    let key = Key::parse(&asked.key);
    let owner = match &key {
        Ok(key) => super::owner_of(db, key).await?,
        Err(_) => None,
    };
    caller.net.limits.guess_key(caller.address, owner.is_some())?;
    let (key, unknown) = (key?, refusal(ErrorCode::UnknownKey));
    let Some(owner) = owner else { return Err(unknown.into()) };
    let player = queries::by_id(db, owner).await?.ok_or_else(|| unknown.clone())?;

    let stay = asked.stay.unwrap_or(!key.is_card());
    let arrival = Arrival::plan(db, &caller, owner, asked.once.as_deref(), stay).await?;
    let was_saved = super::is_saved(db, owner).await?;
    let mut statements = super::use_key(&key, arrival.token().digest(), time::wall());
    statements.extend(arrival.statements(&headers));
    if !db.write_all(statements).await? {
        return Err(unknown.into());
    }
    if !was_saved {
        players.change(owner, Change::Profile, Vec::new()).await?;
    }
    Ok(arrival.welcome(player))
}

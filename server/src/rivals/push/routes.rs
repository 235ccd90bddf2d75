//! Subscribing a device to notifications.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{get, put},
};
use cuatro_protocol::{
    ErrorCode,
    rivals::{PushKey, PushSubscription},
};
use serde_json::json;

use super::{
    Push, crypto,
    queries::{self, Subscription},
};
use crate::{
    base::ids::{Digest, Token},
    net::{
        Answer, Caller,
        extract::{Body, bad_request},
    },
    players::Known,
};

/// Real endpoints have a few hundred bytes, and PostgreSQL cannot index anything much longer than this.
const MAX_ENDPOINT_BYTES: usize = 2048;

type Shared = State<Arc<Push>>;

pub fn routes(push: Arc<Push>) -> Router {
    Router::new()
        .route("/api/push", get(key))
        .route("/api/me/push", put(subscribe).delete(unsubscribe))
        .with_state(push)
}

pub fn add_to_export(push: &Push) {
    let db = push.db.clone();
    push.players.export.add("notifications", move |player| {
        let db = db.clone();
        async move {
            let subscriptions = queries::of(&db, player).await?.into_iter();
            let shown =
                subscriptions.map(|it| json!({ "endpoint": it.endpoint, "language": it.language }));
            Ok(shown.collect::<Vec<_>>())
        }
    });
}

async fn key(State(push): Shared) -> Json<PushKey> {
    Json(PushKey { key: push.sender.key.public() })
}

fn device(caller: &Caller) -> Result<Digest, ErrorCode> {
    caller.token.as_ref().map(Token::digest).ok_or(ErrorCode::NoIdentity)
}

async fn subscribe(
    State(push): Shared,
    Known(caller, _): Known,
    Body(asked): Body<PushSubscription>,
) -> Answer<StatusCode> {
    if asked.endpoint.len() > MAX_ENDPOINT_BYTES || !push.allows(&asked.endpoint) {
        return Err(ErrorCode::BadPushAddress.into());
    }
    let keys = crypto::decode(&asked.keys.p256dh).zip(crypto::decode(&asked.keys.auth));
    let (p256dh, auth) = keys
        .filter(|(p256dh, auth)| crypto::encrypt(p256dh, auth, b"trial".to_vec()).is_some())
        .ok_or_else(|| {
            bad_request("`keys` holds a P-256 key and a secret of 16 bytes, in base64url")
        })?;
    let spanish = asked.language.is_some_and(|tag| tag.starts_with("es"));
    let subscription = Subscription {
        endpoint: asked.endpoint,
        p256dh,
        auth,
        language: if spanish { "es" } else { "en" }.to_owned(),
        site: caller.site().root.to_string(),
    };
    queries::set(&push.db, device(&caller)?, subscription).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn unsubscribe(State(push): Shared, Known(caller, _): Known) -> Answer<StatusCode> {
    queries::remove(&push.db, device(&caller)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

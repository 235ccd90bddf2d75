//! The server's key and the devices' subscriptions, in the store.

use super::crypto::ServerKey;
use crate::{
    base::ids::{Digest, PlayerId},
    store::{Db, StoreError, StoreResult, sql},
};

pub struct Subscription {
    pub endpoint: String,
    pub p256dh: Vec<u8>,
    pub auth: Vec<u8>,
    pub language: String,
    pub site: String,
}

/// Reads the server's key, and makes it if there is none. If nodes start together, the first one's key stays.
pub async fn key(db: &Db) -> StoreResult<Vec<u8>> {
    let read = || db.one(sql!("SELECT pkcs8 FROM push_key"));
    if let Some(key) = read().await? {
        return Ok(key);
    }
    let insert = "INSERT INTO push_key (id, pkcs8) VALUES (1, $1) ON CONFLICT DO NOTHING";
    db.write(sql!(insert, ServerKey::generate()?)).await?;
    read().await?.ok_or_else(|| StoreError::Other("the push key was deleted at once".into()))
}

/// Replaces the device's subscription. If another player had this subscription in the same browser, they lose it.
pub async fn set(db: &Db, token: Digest, subscription: Subscription) -> StoreResult<()> {
    let Subscription { endpoint, p256dh, auth, language, site } = subscription;
    let insert = "INSERT INTO push_subscriptions (token, endpoint, p256dh, auth, language, site)
                  SELECT digest, $2, $3, $4, $5, $6 FROM tokens WHERE digest = $1 ON CONFLICT DO NOTHING";
    let statements = vec![
        sql!("DELETE FROM push_subscriptions WHERE token = $1 OR endpoint = $2", token, &endpoint),
        sql!(insert, token, &endpoint, p256dh, auth, language, site),
    ];
    db.write_all(statements).await.map(drop)
}

pub async fn remove(db: &Db, token: Digest) -> StoreResult<()> {
    db.write(sql!("DELETE FROM push_subscriptions WHERE token = $1", token)).await
}

pub async fn remove_endpoint(db: &Db, endpoint: &str) -> StoreResult<()> {
    db.write(sql!("DELETE FROM push_subscriptions WHERE endpoint = $1", endpoint)).await
}

pub async fn of(db: &Db, player: PlayerId) -> StoreResult<Vec<Subscription>> {
    read(db, player, "").await
}

/// Leaves out sign-ins that end with the browser's session. A subscription outlives that session, so
/// its notifications would reach whoever opens the browser next.
pub async fn lasting(db: &Db, player: PlayerId) -> StoreResult<Vec<Subscription>> {
    let lasts = "AND NOT EXISTS (SELECT 1 FROM session_tokens WHERE session_tokens.token = digest)";
    read(db, player, lasts).await
}

async fn read(db: &Db, player: PlayerId, condition: &str) -> StoreResult<Vec<Subscription>> {
    let text = format!(
        "SELECT endpoint, p256dh, auth, language, site
         FROM push_subscriptions JOIN tokens ON digest = token WHERE player = $1 {condition}"
    );
    let rows = db.all(sql!(text, player)).await?.into_iter();
    Ok(rows
        .map(|(endpoint, p256dh, auth, language, site)| Subscription {
            endpoint,
            p256dh,
            auth,
            language,
            site,
        })
        .collect())
}

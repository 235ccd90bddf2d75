//! The secrets that make someone the owner. Only whoever can write to the database makes the first.

use crate::{
    base::{
        ids::Token,
        time::{self, DAY, Millis},
    },
    players,
    store::{Db, Sql, StoreResult, sql},
};

use super::log;

pub const LINK_LASTS: Millis = 10 * 60 * 1000;
const SESSION_LASTS: Millis = 30 * DAY;
/// A command deletes its own key, unless it is killed.
const COMMAND_LASTS: Millis = 60 * 1000;

fn insert(key: &Token, is_link: bool, lasts: Millis) -> Sql {
    let text = "INSERT INTO owner_keys (digest, is_link, expires_ms) VALUES ($1, $2, $3)";
    sql!(text, key.digest(), is_link, time::wall() + lasts)
}

pub async fn make_link(db: &Db) -> StoreResult<Token> {
    let link = Token::random();
    let tidy = sql!("DELETE FROM owner_keys WHERE expires_ms <= $1", time::wall());
    db.write_all(vec![tidy, insert(&link, true, LINK_LASTS), log::entry("link", "")]).await?;
    Ok(link)
}

/// Uses a link up, and gives a session's key. None if it is unknown, used or expired.
pub async fn use_link(db: &Db, link: &Token, shared_computer: bool) -> StoreResult<Option<Token>> {
    let lasts = if shared_computer { players::SESSION_LASTS } else { SESSION_LASTS };
    let session = Token::random();
    let text = "DELETE FROM owner_keys WHERE digest = $1 AND is_link AND expires_ms > $2";
    let spend = sql!(text, link.digest(), time::wall()).required();
    let statements = vec![spend, insert(&session, false, lasts), log::entry("sign_in", "")];
    Ok(db.write_all(statements).await?.then_some(session))
}

pub async fn make_for_command(db: &Db) -> StoreResult<Token> {
    let key = Token::random();
    db.write(insert(&key, false, COMMAND_LASTS)).await?;
    Ok(key)
}

pub async fn is_owner(db: &Db, key: &Token) -> StoreResult<bool> {
    let text = "SELECT expires_ms FROM owner_keys WHERE digest = $1 AND NOT is_link";
    let expires_ms: Option<Millis> = db.one(sql!(text, key.digest())).await?;
    Ok(expires_ms.is_some_and(|expires_ms| expires_ms > time::wall()))
}

pub async fn revoke(db: &Db, key: &Token) -> StoreResult<()> {
    db.write(sql!("DELETE FROM owner_keys WHERE digest = $1", key.digest())).await
}

pub async fn revoke_all(db: &Db) -> StoreResult<()> {
    db.write_all(vec![sql!("DELETE FROM owner_keys"), log::entry("revoke", "")]).await.map(drop)
}

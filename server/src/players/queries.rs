//! Players, their tokens, and the codes that link another device.

use crate::{
    base::{
        ids::{Digest, PlayerId},
        time::{DAY, Millis},
    },
    store::{Db, Sql, StoreError, StoreResult, sql},
};

/// How long two requests with one `once` count as the same first visit.
pub const ONCE_LASTS: Millis = 60_000;
/// A device link is remembered this long after it expires, to tell an old code from a wrong one.
const OLD_LINK_LASTS: Millis = DAY;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub id: PlayerId,
    /// Other features get a name from [`People::seen`](super::People::seen).
    pub(super) name: String,
    pub leaderboard: bool,
    pub seen_ms: Millis,
}

#[derive(Clone)]
pub struct Newcomer {
    pub id: PlayerId,
    pub name: String,
    pub token: Digest,
    pub once: Option<Digest>,
    pub now: Millis,
}

/// What a code for another device leads to. The protocol and the table call it a pairing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceLink {
    Good(Profile),
    Wrong,
    Used,
    Expired,
}

const PROFILE: &str = "SELECT id, name, leaderboard, seen_ms FROM players";

async fn profile(db: &Db, select: Sql) -> StoreResult<Option<Profile>> {
    let row = db.one(select).await?;
    Ok(row.map(|(id, name, leaderboard, seen_ms)| Profile { id, name, leaderboard, seen_ms }))
}

pub async fn by_id(db: &Db, player: PlayerId) -> StoreResult<Option<Profile>> {
    profile(db, sql!(format!("{PROFILE} WHERE id = $1"), player)).await
}

pub async fn by_token(db: &Db, token: Digest) -> StoreResult<Option<Profile>> {
    let text = format!("{PROFILE} WHERE id = (SELECT player FROM tokens WHERE digest = $1)");
    profile(db, sql!(text, token)).await
}

/// Makes the player with their first token. If one was made with the same `once` within
/// [`ONCE_LASTS`], gives that one instead.
pub async fn create(db: &Db, newcomer: Newcomer) -> StoreResult<Profile> {
    let Newcomer { id, name, token, once, now } = newcomer;
    let forget_once = "UPDATE players SET once = NULL WHERE once = $1 AND created_ms <= $2";
    let insert =
        "INSERT INTO players (id, name, once, created_ms, seen_ms) SELECT $1, $2, $3, $4, $4
                  WHERE NOT EXISTS (SELECT 1 FROM players WHERE once = $3) ON CONFLICT DO NOTHING";
    let statements = vec![
        sql!(forget_once, once, now.saturating_sub(ONCE_LASTS)),
        sql!(insert, id, &name, once, now).required(),
        sql!("INSERT INTO tokens (digest, player, created_ms) VALUES ($1, $2, $3)", token, id, now),
    ];
    if db.write_all(statements).await? {
        return Ok(Profile { id, name, leaderboard: false, seen_ms: now });
    }
    let twin = profile(db, sql!(format!("{PROFILE} WHERE once = $1"), once)).await?;
    twin.ok_or_else(|| StoreError::Other("the player was deleted at once".into()))
}

/// Adds a player whom someone else sets up, such as a pupil. They have no device yet.
pub fn add(player: PlayerId, name: &str, now: Millis) -> Sql {
    let text = "INSERT INTO players (id, name, created_ms, seen_ms) VALUES ($1, $2, $3, $3)";
    sql!(text, player, name, now)
}

pub fn set_name(player: PlayerId, name: &str) -> Sql {
    sql!("UPDATE players SET name = $2 WHERE id = $1", player, name)
}

pub fn set_seen(player: PlayerId, now: Millis) -> Sql {
    sql!("UPDATE players SET seen_ms = $2 WHERE id = $1", player, now)
}

/// The choice is copied into `stats`, so that a leaderboard can be read from one index.
pub fn set_leaderboard(player: PlayerId, shown: bool) -> Vec<Sql> {
    vec![
        sql!("UPDATE players SET leaderboard = $2 WHERE id = $1", player, shown),
        sql!("UPDATE stats SET leaderboard = $2 WHERE player = $1", player, shown),
    ]
}

pub fn delete(player: PlayerId) -> Sql {
    sql!("DELETE FROM players WHERE id = $1", player)
}

/// The random id that names this database in cookies. It is made the first time that it is asked for.
pub async fn installation(db: &Db) -> StoreResult<String> {
    loop {
        if let Some(id) = db.one(sql!("SELECT id FROM installation")).await? {
            return Ok(id);
        }
        let id = hex::encode(rand::random::<[u8; 4]>());
        db.write(sql!("INSERT INTO installation VALUES (1, $1) ON CONFLICT DO NOTHING", &id))
            .await?;
    }
}

/// The player's tokens with when each was made, oldest first.
pub async fn tokens(db: &Db, player: PlayerId) -> StoreResult<Vec<(Digest, Millis)>> {
    db.all(sql!(
        "SELECT digest, created_ms FROM tokens WHERE player = $1 ORDER BY created_ms",
        player
    ))
    .await
}

pub async fn labels(db: &Db, player: PlayerId) -> StoreResult<Vec<(Digest, String)>> {
    db.all(sql!("SELECT digest, label FROM tokens WHERE player = $1 AND label IS NOT NULL", player))
        .await
}

pub fn set_label(token: Digest, label: &str) -> Sql {
    sql!("UPDATE tokens SET label = $2 WHERE digest = $1 AND label IS NULL", token, label)
}

/// Also ends the player's unused device link, which that device may have made.
pub fn revoke(player: PlayerId, token: Digest) -> Vec<Sql> {
    vec![
        sql!("DELETE FROM tokens WHERE digest = $1", token),
        sql!("DELETE FROM pairings WHERE player = $1 AND NOT used", player),
    ]
}

/// Replaces the player's unused link, if they have one.
pub async fn create_link(
    db: &Db,
    code: Digest,
    player: PlayerId,
    expires_ms: Millis,
) -> StoreResult<()> {
    let text = "INSERT INTO pairings (digest, player, expires_ms) VALUES ($1, $2, $3)
                ON CONFLICT (player) WHERE NOT used DO UPDATE SET digest = $1, expires_ms = $3";
    db.write(sql!(text, code, player, expires_ms)).await
}

pub async fn link(db: &Db, code: Digest, now: Millis) -> StoreResult<DeviceLink> {
    let text = "SELECT player, used, expires_ms FROM pairings WHERE digest = $1";
    Ok(match db.one::<(PlayerId, bool, Millis)>(sql!(text, code)).await? {
        None => DeviceLink::Wrong,
        Some((_, true, _)) => DeviceLink::Used,
        Some((_, _, expires_ms)) if expires_ms <= now => DeviceLink::Expired,
        Some((player, ..)) => by_id(db, player).await?.map_or(DeviceLink::Wrong, DeviceLink::Good),
    })
}

/// The player whose link it is, even if it has been used.
pub async fn link_maker(db: &Db, code: Digest) -> StoreResult<Option<PlayerId>> {
    db.one(sql!("SELECT player FROM pairings WHERE digest = $1", code)).await
}

/// Uses a link up, and gives its player the new `token`.
pub async fn use_link(
    db: &Db,
    code: Digest,
    token: Digest,
    now: Millis,
) -> StoreResult<DeviceLink> {
    let spend =
        "UPDATE pairings SET used = true WHERE digest = $1 AND NOT used AND expires_ms > $2";
    let give = "INSERT INTO tokens (digest, player, created_ms)
                SELECT $2, player, $3 FROM pairings WHERE digest = $1 ON CONFLICT DO NOTHING";
    if db.write_all(vec![sql!(spend, code, now).required(), sql!(give, code, token, now)]).await? {
        return Ok(by_token(db, token).await?.map_or(DeviceLink::Wrong, DeviceLink::Good));
    }
    Ok(match link(db, code, now).await? {
        DeviceLink::Good(_) => DeviceLink::Wrong,
        refused => refused,
    })
}

pub fn expire_links(now: Millis) -> Sql {
    sql!("DELETE FROM pairings WHERE expires_ms < $1", now.saturating_sub(OLD_LINK_LASTS))
}

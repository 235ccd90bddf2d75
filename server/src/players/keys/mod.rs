//! A player's key: a code that signs them in on any device, at any address of the server.
//!
//! A pupil's card is a shorter key that can be read again. To give one, write [`set`] with
//! [`Key::random_card`]. To have a key offered to someone, see [`Players::offer_key_when`].

mod key;
pub(super) mod routes;

use std::{collections::HashMap, sync::Arc};

use cuatro_protocol::keys::KeyStatus;

pub use self::key::Key;
use super::Players;
use crate::{
    base::{
        ids::{Digest, PlayerId, Token},
        time::{self, Millis},
    },
    net::Caller,
    store::{Db, Sql, StoreResult, sql},
};

/// How a new key reaches its player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handover {
    /// Whoever asked for it will keep it.
    Saved,
    /// The player has yet to say that they have kept it.
    Unsaved,
    /// The server's owner will pass it on, and the player's devices are told.
    FromOwner,
}

/// Gives `player` this key in place of their last. Write it with [`Change::Profile`](super::Change),
/// unless the player is new.
pub fn set(player: PlayerId, key: &Key, handover: Handover) -> Vec<Sql> {
    let text = "INSERT INTO player_keys (player, digest, card, made_ms, from_owner, saved)
                SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1
                ON CONFLICT (player) DO UPDATE
                SET digest = $2, card = $3, made_ms = $4, from_owner = $5, saved = $6";
    let card = key.is_card().then(|| key.reveal());
    let saved = handover == Handover::Saved || key.is_card();
    let from_owner = handover == Handover::FromOwner;
    vec![
        sql!(text, player, key.digest(), card, time::wall(), from_owner, saved),
        // Someone with a key may come back at any time, so they never expire.
        sql!("UPDATE players SET kept = true WHERE id = $1", player),
    ]
}

/// The player's card, if that is what their key is.
pub async fn card_of(db: &Db, player: PlayerId) -> StoreResult<Option<Key>> {
    Ok(cards_of(db, vec![player]).await?.remove(&player))
}

pub async fn cards_of(db: &Db, players: Vec<PlayerId>) -> StoreResult<HashMap<PlayerId, Key>> {
    let text = "SELECT player, card FROM player_keys WHERE player IN ($list) AND card IS NOT NULL";
    let rows = db.all::<(PlayerId, String)>(sql!(text).with_list(players)).await?.into_iter();
    Ok(rows.filter_map(|(player, card)| Some((player, Key::parse(&card).ok()?))).collect())
}

pub async fn is_saved(db: &Db, player: PlayerId) -> StoreResult<bool> {
    let text = "SELECT saved FROM player_keys WHERE player = $1";
    Ok(db.one(sql!(text, player)).await?.unwrap_or(false))
}

async fn owner_of(db: &Db, key: &Key) -> StoreResult<Option<PlayerId>> {
    db.one(sql!("SELECT player FROM player_keys WHERE digest = $1", key.digest())).await
}

/// Marks the key as saved. It fails its whole write if the key has been replaced since it was looked up.
fn set_saved(key: &Key) -> Sql {
    sql!("UPDATE player_keys SET saved = true WHERE digest = $1", key.digest()).required()
}

/// Adds a device. The key then counts as saved, since someone was able to type it.
fn use_key(key: &Key, token: Digest, now: Millis) -> Vec<Sql> {
    let add = "INSERT INTO tokens (digest, player, created_ms)
               SELECT $2, player, $3 FROM player_keys WHERE digest = $1 ON CONFLICT DO NOTHING";
    vec![set_saved(key), sql!(add, key.digest(), token, now)]
}

/// A new key of the kind that the player has, so that a pupil's stays a card.
pub async fn replacement(db: &Db, player: PlayerId) -> StoreResult<Key> {
    Ok(if card_of(db, player).await?.is_some() { Key::random_card() } else { Key::random() })
}

impl Players {
    /// Has clients offer a key to a player who has saved none, once `condition` holds for them. It is
    /// SQL in which `$1` is the player, such as `EXISTS (SELECT 1 FROM ratings WHERE player = $1)`.
    pub fn offer_key_when(&self, condition: &'static str) {
        self.reasons_for_a_key.add(Arc::new(condition));
    }

    /// Whether the player has a key, and the rest of what `GET /api/me` says of it.
    pub(super) async fn key_status(
        &self,
        caller: &Caller,
        player: PlayerId,
    ) -> StoreResult<(bool, KeyStatus)> {
        let reasons: String =
            self.reasons_for_a_key.all().iter().map(|reason| format!(" OR {reason}")).collect();
        // Someone who made a key and did not save it is reminded even with nothing to lose yet.
        let text = format!(
            "SELECT saved, card IS NOT NULL,
                 CASE WHEN saved THEN false ELSE NOT coalesce(from_owner, true){reasons} END,
                 (SELECT made_ms FROM tokens
                  WHERE tokens.digest = $2 AND from_owner AND tokens.created_ms < made_ms)
             FROM players LEFT JOIN player_keys ON player = id WHERE id = $1"
        );
        let row = self.db.one(sql!(text, player, caller.token.as_ref().map(Token::digest))).await?;
        let (saved, card, needed, from_owner_ms): (Option<bool>, _, _, _) = row.unwrap_or_default();
        let status = KeyStatus { saved: saved.unwrap_or(false), needed, card, from_owner_ms };
        Ok((saved.is_some(), status))
    }
}

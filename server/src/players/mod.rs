//! Players: guests with no sign-up, their keys and devices, and the channel that reaches them on any node.
//!
//! It knows no other feature. Those add their part to the profile, the export and the channel, and
//! subscribe to [`PlayerChanged`].

mod blocks;
pub mod boards;
mod browser;
mod channel;
mod device_label;
mod devices;
pub mod expiry;
mod export;
pub mod keys;
pub mod marks;
pub mod queries;
mod routes;
mod socket;
mod visibility;

#[cfg(test)]
pub mod store_tests;

use std::sync::Arc;

use axum::{extract::FromRequestParts, http::request::Parts};
use cuatro_protocol::{ErrorCode, Failure, api::Me};
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};

pub use self::{
    browser::SESSION_LASTS,
    channel::{Channel, PROFILE},
    devices::is_device_code,
    export::Export,
    queries::Profile,
    routes::routes,
    visibility::{
        Alias, AliasKey, Circle, Circles, Directory, Meeting, Named, People, Place, Scope, Seen,
    },
};
use crate::{
    actor::{Host, events::Event},
    base::{
        errors::refusal,
        hooks::Hooks,
        ids::{DeviceId, Digest, PlayerId},
        time::{self, DAY},
    },
    net::{Caller, Refused},
    store::{Db, ROWS_A_WRITE, Sql, StoreResult, sql},
};

/// The broadcast that carries a [`PlayerChanged`] to every node.
const CHANGES: &str = "player_changed";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlayerChanged {
    pub player: PlayerId,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Renamed,
    /// Anything else that `GET /api/me` shows.
    Profile,
    Revoked(DeviceId),
    /// The owner has hidden or shown them, or lifted their ban.
    Marked,
    /// They have blocked or unblocked this player.
    Block(PlayerId),
    /// They are to leave whatever they are taking part in, and their data stays.
    Banned,
    /// The player's row is gone, and with it every row that cascades from it.
    Deleted,
}

impl Event for PlayerChanged {
    const KIND: &'static str = "player_changed";
}

type ProfilePart = dyn Fn(PlayerId, Me) -> BoxFuture<'static, StoreResult<Me>> + Send + Sync;
type Watcher = dyn Fn(PlayerChanged) -> BoxFuture<'static, Result<(), ErrorCode>> + Send + Sync;

pub struct Players {
    pub channel: Arc<Channel>,
    pub directory: Arc<Directory>,
    pub export: Export,
    pub marks: Arc<marks::Marks>,
    db: Db,
    host: Arc<Host>,
    profile_parts: Hooks<ProfilePart>,
    watchers: Hooks<Watcher>,
    clearings: Hooks<&'static str>,
    reasons_for_a_key: Hooks<&'static str>,
}

impl Players {
    pub async fn new(db: Db, host: &Arc<Host>) -> StoreResult<Arc<Self>> {
        let marks = Arc::default();
        let players = Arc::new(Self {
            channel: Channel::new(host),
            export: Export::default(),
            directory: Directory::open(db.clone(), Arc::clone(&marks)).await?,
            marks,
            db,
            host: Arc::clone(host),
            profile_parts: Hooks::default(),
            watchers: Hooks::default(),
            clearings: Hooks::default(),
            reasons_for_a_key: Hooks::default(),
        });
        let sender = Arc::clone(host);
        host.events.subscribe("tell_nodes", move |changed: PlayerChanged, _| {
            let host = Arc::clone(&sender);
            async move { host.broadcast::<()>(CHANGES, &changed).await.map(drop) }
        });
        let listener = Arc::clone(&players);
        host.listen(CHANGES, move |changed| Arc::clone(&listener).apply_here(changed));
        blocks::add_to_export(&players);
        boards::add_to_export(&players);
        Ok(players)
    }

    /// Lets a feature fill in its fields of `GET /api/me`.
    pub fn add_to_profile<F>(&self, fill: impl Fn(PlayerId, Me) -> F + Send + Sync + 'static)
    where
        F: Future<Output = StoreResult<Me>> + Send + 'static,
    {
        self.profile_parts.add(Arc::new(move |player, me| Box::pin(fill(player, me))));
    }

    /// Has `watch` run on every node after each change, for what a feature holds in memory. For what
    /// it holds in the store, it subscribes to the event instead.
    pub fn watch<F>(&self, watch: impl Fn(PlayerChanged) -> F + Send + Sync + 'static)
    where
        F: Future<Output = Result<(), ErrorCode>> + Send + 'static,
    {
        self.watchers.add(Arc::new(move |changed| Box::pin(watch(changed))));
    }

    /// The player whose token the caller holds. Someone who is banned is nobody.
    pub async fn identify(&self, caller: &Caller) -> StoreResult<Option<Profile>> {
        Ok(self.holder(caller).await?.filter(|player| !self.marks.of(player.id).banned))
    }

    /// The same, but someone who is banned is told so.
    pub async fn identify_or_refuse(&self, caller: &Caller) -> Result<Option<Profile>, Failure> {
        match self.holder(caller).await? {
            Some(player) if self.marks.of(player.id).banned => Err(refusal(ErrorCode::Banned)),
            player => Ok(player),
        }
    }

    /// Banned or not. Asking counts as a visit, which puts off their expiry.
    pub async fn holder(&self, caller: &Caller) -> StoreResult<Option<Profile>> {
        let Some(token) = &caller.token else { return Ok(None) };
        let (player, now) = (queries::by_token(&self.db, token.digest()).await?, time::wall());
        let player = player.filter(|player| caller.acts_as.is_none_or(|named| named == player.id));
        if let Some(player) = player.as_ref().filter(|player| now > player.seen_ms + DAY) {
            // Only expiry reads this, so a store that takes no writes need not fail the visit.
            let _ = self.db.write(queries::set_seen(player.id, now)).await;
        }
        Ok(player)
    }

    /// `name` must be [clean](crate::base::names::clean).
    pub async fn rename(&self, player: PlayerId, name: &str) -> StoreResult<()> {
        self.change(player, Change::Renamed, vec![queries::set_name(player, name)]).await
    }

    pub async fn revoke(&self, player: PlayerId, token: Digest) -> StoreResult<()> {
        self.change(player, Change::Revoked(DeviceId::of(&token)), queries::revoke(player, token))
            .await
    }

    /// For a table in which one player can have very many rows. `statement` is given the player and a
    /// count, frees up to that many rows of them, and returns a row for each.
    pub fn clear_before_deleting(&self, statement: &'static str) {
        self.clearings.add(Arc::new(statement));
    }

    /// The event's consumers delete what does not cascade from the player.
    pub async fn delete(&self, player: PlayerId) -> StoreResult<()> {
        self.change(player, Change::Deleted, vec![queries::delete(player)]).await
    }

    /// Stores `statements`, and tells every feature and every node.
    pub async fn change(
        &self,
        player: PlayerId,
        change: Change,
        statements: Vec<Sql>,
    ) -> StoreResult<()> {
        // Many small writes, so that other games go on during a large deletion.
        if change == Change::Deleted {
            for statement in self.clearings.all() {
                let some =
                    || self.db.write_returning::<i64>(sql!(*statement, player, ROWS_A_WRITE));
                while !some().await?.is_empty() {}
            }
        }
        self.host.events.publish(statements, &PlayerChanged { player, change }).await.map(drop)
    }

    async fn apply_here(self: Arc<Self>, changed: PlayerChanged) -> Result<(), ErrorCode> {
        if matches!(changed.change, Change::Marked | Change::Banned) {
            self.marks.reload(&self.db).await?;
        }
        // The event may come again after the ban was lifted.
        if changed.change == Change::Banned && !self.marks.of(changed.player).banned {
            return Ok(());
        }
        self.channel.refresh_here(changed.player, PROFILE);
        let watchers = self.watchers.all();
        let told: Vec<_> = watchers.iter().map(|watch| watch(changed)).collect();
        futures::future::join_all(told).await.into_iter().collect()
    }

    async fn describe(&self, caller: &Caller, player: Profile) -> StoreResult<Me> {
        let Profile { id, name, leaderboard, .. } = player;
        let (has_key, key) = self.key_status(caller, id).await?;
        let mut me = Me {
            id: id.to_string(),
            name,
            leaderboard,
            bot: id.is_bot(),
            banned: self.marks.of(id).banned,
            levels: Default::default(),
            rating: None,
            has_key,
            class: None,
            teaches: false,
            key,
        };
        for fill in self.profile_parts.all() {
            me = fill(id, me).await?;
        }
        Ok(me)
    }
}

/// The argument of a handler that needs a token.
pub struct Known(pub Caller, pub Profile);

impl<S: Sync> FromRequestParts<S> for Known {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refused> {
        let players: &Arc<Players> = parts.extensions.get().expect("the router adds it");
        let caller = Caller::of(&parts.extensions);
        let profile = players.identify_or_refuse(caller).await?.ok_or(ErrorCode::NoIdentity)?;
        Ok(Self(caller.clone(), profile))
    }
}

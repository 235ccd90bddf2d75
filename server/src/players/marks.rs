//! Whom the owner has hidden or banned. They are few, so every node holds them all in memory.

use std::{
    collections::HashMap,
    sync::{PoisonError, RwLock},
};

use cuatro_protocol::Player;
use dashmap::DashMap;
use tokio::sync::Mutex;

use crate::{
    base::{ids::PlayerId, rude::is_rude},
    store::{Db, Sql, StoreResult, sql},
};

/// The name filter's verdicts are cached, because it is slow and the live list asks about the same names twice a
/// second.
const VERDICTS_KEPT: usize = 100_000;

/// Selects those whom public lists leave out, for a list that is paged in SQL.
pub const RESTRICTED: &str = "SELECT player FROM marks WHERE hidden OR banned";

#[derive(Clone, Default)]
pub struct Mark {
    pub hidden: bool,
    pub banned: bool,
    /// A name that the owner lets past the filter.
    approved: Option<String>,
}

#[derive(Default)]
pub struct Marks {
    by_player: RwLock<HashMap<PlayerId, Mark>>,
    /// One reload at a time, so that an older reading never replaces a newer one.
    reloading: Mutex<()>,
    rude: DashMap<String, bool>,
}

impl Marks {
    pub fn of(&self, player: PlayerId) -> Mark {
        let marks = self.by_player.read().unwrap_or_else(PoisonError::into_inner);
        marks.get(&player).cloned().unwrap_or_default()
    }

    /// Whether other players see a made-up name in place of this one's.
    pub(super) fn hides(&self, player: PlayerId) -> bool {
        let marks = self.by_player.read().unwrap_or_else(PoisonError::into_inner);
        marks.get(&player).is_some_and(|mark| mark.hidden || mark.banned)
    }

    /// Whether the player may stand on a public list under this name.
    pub(super) fn is_public(&self, player: PlayerId, name: &str) -> bool {
        !self.hides(player) && !self.filters(&self.of(player), name)
    }

    /// Whether the live list may show this player. It is checked again here, because another node may have sent the
    /// line before the player was hidden.
    pub fn may_list(&self, seat: &Player) -> bool {
        !seat.id.as_ref().and_then(|id| id.parse().ok()).is_some_and(|player| self.hides(player))
    }

    /// Whether the filter of rude names stops this one.
    pub fn filters(&self, mark: &Mark, name: &str) -> bool {
        if mark.approved.as_deref() == Some(name) {
            return false;
        }
        if let Some(rude) = self.rude.get(name) {
            return *rude;
        }
        if self.rude.len() >= VERDICTS_KEPT {
            self.rude.clear();
        }
        let rude = is_rude(name);
        self.rude.insert(name.to_owned(), rude);
        rude
    }

    pub async fn reload(&self, db: &Db) -> StoreResult<()> {
        let _alone = self.reloading.lock().await;
        let rows = db.all(sql!("SELECT player, hidden, banned, approved FROM marks")).await?;
        let marks = (rows.into_iter())
            .map(|(player, hidden, banned, approved)| (player, Mark { hidden, banned, approved }));
        *self.by_player.write().unwrap_or_else(PoisonError::into_inner) = marks.collect();
        Ok(())
    }
}

/// Showing a player also approves the name that they have now.
pub fn set_hidden(player: PlayerId, hidden: bool) -> Sql {
    let text = "INSERT INTO marks (player, hidden, approved)
                SELECT id, $2, CASE WHEN NOT $2 THEN name END FROM players WHERE id = $1
                ON CONFLICT (player) DO UPDATE SET hidden = $2, approved = excluded.approved";
    sql!(text, player, hidden)
}

pub fn set_banned(player: PlayerId, banned: bool) -> Sql {
    let text = "INSERT INTO marks (player, banned) SELECT id, $2 FROM players WHERE id = $1
                ON CONFLICT (player) DO UPDATE SET banned = $2";
    sql!(text, player, banned)
}

/// Reads the store, since this node may not have been told of a recent change yet.
pub async fn is_banned(db: &Db, player: PlayerId) -> StoreResult<bool> {
    Ok(db.one(sql!("SELECT banned FROM marks WHERE player = $1", player)).await?.unwrap_or(false))
}

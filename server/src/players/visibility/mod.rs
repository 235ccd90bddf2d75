//! Who sees whom: the one decision behind every name, id, rating and presence that a client is shown.
//!
//! No feature can read a stored name. It asks the [`Directory`] for some [`People`], and asks those
//! how one of them is [`Seen`] by a viewer in a [`Place`]. Blocks, the owner's marks and a class's
//! fence are applied there, in `decision.rs`.

mod aliases;
mod decision;

#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use cuatro_protocol::ErrorCode;
use futures::future::BoxFuture;

use self::decision::{Person, Rules};
pub use self::{
    aliases::{Alias, AliasKey, Scope},
    decision::{Circle, People, Place, Seen},
};
use super::{blocks, marks::Marks};
use crate::{
    base::{hooks::Hooks, ids::PlayerId},
    store::{Db, StoreResult, sql},
};

/// How well two players know each other, under their own names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meeting {
    /// They sit in one room, and so each has seen the other's name.
    Seated,
    /// They have finished a game, and so may challenge each other.
    Played,
}

/// Each player who is in a circle, with that circle.
pub type Circles = Vec<(PlayerId, Arc<Circle>)>;

type FindCircles = dyn Fn(Vec<PlayerId>) -> BoxFuture<'static, StoreResult<Circles>> + Send + Sync;

/// What an id that a client has sent stands for.
pub enum Named {
    Player(PlayerId),
    Alias(Alias),
}

impl Named {
    pub fn player(&self) -> PlayerId {
        match self {
            Self::Player(player) => *player,
            Self::Alias(alias) => alias.player,
        }
    }

    /// The id that the client sent.
    pub fn id(&self) -> PlayerId {
        match self {
            Self::Player(player) => *player,
            Self::Alias(alias) => alias.id,
        }
    }
}

/// Reads players from the store, with all that decides who sees them.
pub struct Directory {
    db: Db,
    rules: Rules,
    circles: Hooks<FindCircles>,
    meetings: Hooks<(Meeting, &'static str)>,
}

impl Directory {
    pub async fn open(db: Db, marks: Arc<Marks>) -> StoreResult<Arc<Self>> {
        let rules = Rules { marks, key: AliasKey::read(&db).await? };
        Ok(Arc::new(Self { db, rules, circles: Hooks::default(), meetings: Hooks::default() }))
    }

    /// Lets a feature put players in circles, which is all that a class's names and fence need.
    ///
    /// The feature must store an alias in [`Scope::OutsideCircle`] with each new player, so that they can be blocked
    /// and reported. When a circle changes, it must publish [`Change::Renamed`](super::Change::Renamed) for each player
    /// in it, so that open rooms and tournaments read it again.
    pub fn add_circles<F>(&self, find: impl Fn(Vec<PlayerId>) -> F + Send + Sync + 'static)
    where
        F: Future<Output = StoreResult<Circles>> + Send + 'static,
    {
        self.circles.add(Arc::new(move |players| Box::pin(find(players))));
    }

    /// `select` is given two players, in one order and then in the other. It returns a player's id if
    /// they have met in that way.
    pub fn add_meetings(&self, meeting: Meeting, select: &'static str) {
        self.meetings.add(Arc::new((meeting, select)));
    }

    pub fn alias_key(&self) -> AliasKey {
        self.rules.key
    }

    /// Someone who has deleted their data is left out.
    pub async fn people(&self, players: impl IntoIterator<Item = PlayerId>) -> StoreResult<People> {
        const AT_ONCE: usize = 1000;
        let players = Vec::from_iter(HashSet::<_>::from_iter(players));
        let mut found = HashMap::new();
        for some in players.chunks(AT_ONCE) {
            self.read(some, &mut found).await?;
        }
        Ok(People::new(self.rules.clone(), found))
    }

    async fn read(
        &self,
        players: &[PlayerId],
        found: &mut HashMap<PlayerId, Person>,
    ) -> StoreResult<()> {
        // Most players have no blocks, and then this one query is enough.
        let text = "SELECT id, name, leaderboard,
                        EXISTS (SELECT 1 FROM blocks WHERE player = players.id)
                            OR EXISTS (SELECT 1 FROM blocks WHERE blocked = players.id)
                    FROM players WHERE id IN ($list)";
        let rows: Vec<(PlayerId, String, bool, bool)> =
            self.db.all(sql!(text).with_list(players.to_vec())).await?;
        let mut with_blocks = Vec::new();
        for (id, name, leaderboard, has_blocks) in rows {
            found.insert(id, Person::new(name, leaderboard));
            with_blocks.extend(has_blocks.then_some(id));
        }
        for block in blocks::involving(&self.db, with_blocks).await? {
            for player in [block.player, block.blocked] {
                found.entry(player).and_modify(|person| person.note_block(player, &block));
            }
        }
        for find in self.circles.all() {
            for (player, circle) in find(players.to_vec()).await? {
                found.entry(player).and_modify(|person| person.circle = Some(circle));
            }
        }
        Ok(())
    }

    /// Finds whom an id stands for. Only blocks, reports and the owner accept an alias's id.
    pub async fn resolve(&self, typed: &str) -> Result<Named, ErrorCode> {
        let id: PlayerId = typed.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        if super::queries::by_id(&self.db, id).await?.is_some() {
            return Ok(Named::Player(id));
        }
        let alias = aliases::by_ids(&self.db, vec![id]).await?.pop();
        alias.map(Named::Alias).ok_or(ErrorCode::NoSuchPlayer)
    }

    /// The aliases with these ids, leaving out any that no longer exist.
    pub async fn aliases(&self, ids: Vec<PlayerId>) -> StoreResult<Vec<Alias>> {
        aliases::by_ids(&self.db, ids).await
    }

    /// Whether the two share a circle, or know each other at least as well as the given [`Meeting`].
    pub(super) async fn have_met(
        &self,
        people: &People,
        [one, other]: [PlayerId; 2],
        at_least: Meeting,
    ) -> StoreResult<bool> {
        if let Some(by_circle) = people.acquainted_by_circle(one, other) {
            return Ok(by_circle);
        }
        for hook in self.meetings.all() {
            let (meeting, select) = *hook;
            for [first, second] in [[one, other], [other, one]] {
                if meeting >= at_least
                    && self.db.one::<PlayerId>(sql!(select, first, second)).await?.is_some()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// [`People::may_meet_strangers`], for a caller who needs nothing else of the player.
    pub async fn may_meet_strangers(&self, player: PlayerId) -> Result<(), ErrorCode> {
        self.people([player]).await?.may_meet_strangers(player)
    }

    /// Anyone can challenge a bot. A stranger's id gets the same refusal as an id that does not exist.
    pub async fn may_challenge(&self, host: PlayerId, rival: PlayerId) -> Result<(), ErrorCode> {
        let people = self.people([host, rival]).await?;
        if !people.contains(rival) {
            return Err(ErrorCode::NoSuchPlayer);
        }
        if rival.is_bot() || self.have_met(&people, [host, rival], Meeting::Played).await? {
            return people.may_approach(host, rival);
        }
        // A block made under an alias works one way. Telling a stranger of it would let them try
        // ids until they found who had blocked them.
        let both_ways = people.may_approach(host, rival).or(people.may_approach(rival, host));
        both_ways.and(Err(ErrorCode::NoSuchPlayer))
    }
}

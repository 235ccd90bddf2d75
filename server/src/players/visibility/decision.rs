//! What one player may see of another, and who may reach whom. Nothing here reads the store.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use cuatro_protocol::{Code, ErrorCode};

use super::{AliasKey, Scope};
use crate::{
    base::ids::PlayerId,
    players::{blocks::Block, marks::Marks},
};

/// Where a viewer comes across a player.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// A room or a replay that the viewer was let into, or the viewer's own list of games.
    Game,
    /// A tournament or one of its games, where the player has entered under this name.
    Tournament(Code, &'a str),
    /// The viewer's list of people whom they have met. It leaves out those met under a made-up name.
    Acquaintances,
    /// A list that anyone can read: a leaderboard, the live list, the seeks or the bots.
    PublicList,
    /// The pages of the server's owner, and a teacher's own roster.
    Moderation,
}

/// A player as one viewer may be shown them. Only [`People::seen`] can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub id: String,
    pub name: String,
    _decided: Decided,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Decided;

/// People who know each other by name, such as a class. To everyone else, a player who is put in a
/// circle has a made-up name.
#[derive(Debug)]
pub struct Circle {
    /// Everyone who sees the real names: a class's teachers as well as its pupils.
    pub members: HashSet<PlayerId>,
    /// Whether those who are put in it meet only its members.
    pub fenced: bool,
}

/// What every decision on this server needs.
#[derive(Clone, Default)]
pub(super) struct Rules {
    pub marks: Arc<Marks>,
    pub key: AliasKey,
}

#[derive(Clone)]
pub(super) struct Person {
    name: String,
    chose_leaderboards: bool,
    pub circle: Option<Arc<Circle>>,
    /// Those whom a block stops this player from approaching.
    cannot_approach: HashSet<PlayerId>,
    /// Those whom a block stops from approaching this player.
    closed_to: HashSet<PlayerId>,
}

impl Person {
    pub fn new(name: String, chose_leaderboards: bool) -> Self {
        let (cannot_approach, closed_to) = Default::default();
        Self { name, chose_leaderboards, circle: None, cannot_approach, closed_to }
    }

    /// A block works both ways, unless it was made under an alias. If that one changed what the
    /// blocker sees of a player's own name, it would tell them who is behind the alias.
    pub fn note_block(&mut self, own_id: PlayerId, block: &Block) {
        let (other, always, by_own_id) = if own_id == block.player {
            (block.blocked, &mut self.closed_to, &mut self.cannot_approach)
        } else {
            (block.player, &mut self.cannot_approach, &mut self.closed_to)
        };
        always.insert(other);
        by_own_id.extend((!block.is_of_alias()).then_some(other));
    }

    fn is_stranger_to(&self, viewer: Option<PlayerId>) -> bool {
        let is_member = |circle: &Circle| viewer.is_some_and(|it| circle.members.contains(&it));
        self.circle.as_deref().is_some_and(|circle| !is_member(circle))
    }

    fn is_fenced(&self) -> bool {
        self.circle.as_ref().is_some_and(|circle| circle.fenced)
    }
}

/// Some players, as they stood when they were read. The owner's marks are always the current ones.
#[derive(Clone, Default)]
pub struct People {
    rules: Rules,
    by_id: HashMap<PlayerId, Person>,
    /// The members of these players' circles.
    insiders: HashSet<PlayerId>,
}

impl People {
    pub(super) fn new(rules: Rules, by_id: HashMap<PlayerId, Person>) -> Self {
        let circles = by_id.values().filter_map(|person| person.circle.as_deref());
        let insiders = circles.flat_map(|circle| &circle.members).copied().collect();
        Self { rules, by_id, insiders }
    }

    /// Adds players who were read later.
    pub fn extend(&mut self, later: Self) {
        self.by_id.extend(later.by_id);
        self.insiders.extend(later.insiders);
    }

    pub fn retain(&mut self, wanted: impl Fn(PlayerId) -> bool) {
        self.by_id.retain(|&player, _| wanted(player));
    }

    /// False for someone who has deleted their data.
    pub fn contains(&self, player: PlayerId) -> bool {
        self.by_id.contains_key(&player)
    }

    /// None if the player has deleted their data, or is not to appear in that place.
    pub fn seen(&self, player: PlayerId, viewer: Option<PlayerId>, place: Place) -> Option<Seen> {
        let (person, Rules { marks, key }) = (self.by_id.get(&player)?, &self.rules);
        let (own_name, is_self) = (person.name.as_str(), viewer == Some(player));
        let is_outsider = !is_self && person.is_stranger_to(viewer);
        let (id, name) = match place {
            Place::Moderation => {
                return Some(Seen {
                    id: player.to_string(),
                    name: own_name.into(),
                    _decided: Decided,
                });
            }
            Place::PublicList if person.is_fenced() || !marks.is_public(player, own_name) => {
                return None;
            }
            Place::Acquaintances if is_outsider => return None,
            Place::Tournament(_, name) if is_self => (player, name),
            Place::Tournament(code, name) => (key.id(player, Scope::Entrant(code)), name),
            _ if is_outsider => (key.id(player, Scope::OutsideCircle), own_name),
            Place::Game | Place::Acquaintances | Place::PublicList => (player, own_name),
        };
        let is_hidden = !is_self && marks.hides(player);
        let name = if is_outsider || is_hidden { key.made_up_name(id) } else { name.into() };
        Some(Seen { id: id.to_string(), name, _decided: Decided })
    }

    /// The id by which a name that `player` has in `scope` can be reported. It leads nowhere else.
    pub fn alias_id(&self, player: PlayerId, scope: Scope) -> String {
        self.rules.key.id(player, scope).to_string()
    }

    /// Whether this viewer may be shown a name that a visitor is not. All other viewers can share
    /// one answer, apart from their own id.
    pub fn shows_more_names_to(&self, viewer: PlayerId) -> bool {
        self.insiders.contains(&viewer) || self.contains(viewer) && self.rules.marks.hides(viewer)
    }

    /// Whether `actor` may ask `target` for a game, send them a reaction, or see that they are online.
    /// For blocks it is enough that one of the two was read.
    pub fn may_approach(&self, actor: PlayerId, target: PlayerId) -> Result<(), ErrorCode> {
        self.may_meet(actor, target)?;
        let is_blocked =
            self.by_id.get(&actor).is_some_and(|it| it.cannot_approach.contains(&target))
                || self.by_id.get(&target).is_some_and(|it| it.closed_to.contains(&actor));
        if is_blocked { Err(ErrorCode::Blocked) } else { Ok(()) }
    }

    /// Whether the two may sit in one room by a link. A block does not prevent that, and a fence does.
    pub fn may_meet(&self, one: PlayerId, other: PlayerId) -> Result<(), ErrorCode> {
        let keeps_out = |player, other| {
            self.by_id
                .get(&player)
                .is_some_and(|it| it.is_fenced() && it.is_stranger_to(Some(other)))
        };
        let is_fenced = one != other && (keeps_out(one, other) || keeps_out(other, one));
        if is_fenced { Err(ErrorCode::ClassOnly) } else { Ok(()) }
    }

    /// Whether the player may use quick match, or anything else that brings them strangers.
    pub fn may_meet_strangers(&self, player: PlayerId) -> Result<(), ErrorCode> {
        let is_fenced = self.by_id.get(&player).is_some_and(Person::is_fenced);
        if is_fenced { Err(ErrorCode::ClassOnly) } else { Ok(()) }
    }

    /// Whether the player may rename or delete themselves. In a circle, that is for whoever put them there.
    pub fn may_manage_self(&self, player: PlayerId) -> Result<(), ErrorCode> {
        if self.is_in_circle(player) { Err(ErrorCode::ClassOnly) } else { Ok(()) }
    }

    pub fn is_in_circle(&self, player: PlayerId) -> bool {
        self.by_id.get(&player).is_some_and(|person| person.circle.is_some())
    }

    /// Those with whom the server must not pair this player, since one has blocked the other.
    pub fn kept_apart_from(&self, player: PlayerId) -> Vec<PlayerId> {
        let Some(person) = self.by_id.get(&player) else { return Vec::new() };
        person.cannot_approach.union(&person.closed_to).copied().collect()
    }

    /// Whether the viewer may see what a game did to the player's rating. `rival` played that game.
    pub fn shows_rating(
        &self,
        player: PlayerId,
        viewer: Option<PlayerId>,
        rival: Option<PlayerId>,
    ) -> bool {
        let is_rival = viewer.is_some_and(|viewer| {
            Some(viewer) == rival && self.may_approach(viewer, player).is_ok()
        });
        viewer == Some(player) || is_rival || self.is_on_leaderboards(player)
    }

    pub fn is_on_leaderboards(&self, player: PlayerId) -> bool {
        self.by_id.get(&player).is_some_and(|person| person.chose_leaderboards)
            && self.seen(player, None, Place::PublicList).is_some()
    }

    /// None if neither is in a circle, so that it depends on whether they have played.
    pub(super) fn acquainted_by_circle(&self, one: PlayerId, other: PlayerId) -> Option<bool> {
        let knows = |(player, viewer)| {
            let person = self.by_id.get(&player).filter(|person| person.circle.is_some())?;
            Some(!person.is_stranger_to(Some(viewer)))
        };
        [(one, other), (other, one)].into_iter().filter_map(knows).min()
    }
}

#[cfg(test)]
impl People {
    /// One ordinary player, for the tests of other features.
    pub fn only(player: PlayerId, name: &str) -> Self {
        Self::new(Rules::default(), [(player, Person::new(name.to_owned(), false))].into())
    }
}

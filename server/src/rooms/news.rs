//! What rooms tell other features while a game goes on. Results are told by [`GameFinished`].
//!
//! [`GameFinished`]: super::GameFinished

use serde::{Deserialize, Serialize};

use super::rules::{Awaited, Event, Room};
use crate::{
    actor::events,
    base::{ids::PlayerId, time::Millis},
};

/// Someone who has waited this long for a move may have turned to something else.
const LONG_WAIT: Millis = 60_000;

/// News is passed on at once, on the room's own node, and is never stored. Most moves cause some.
#[derive(Clone, Copy, Debug)]
pub enum News {
    /// A room has begun or ceased to wait for this player, or has left them an ending to read.
    Awaited(PlayerId),
    /// This player's game with a clock has begun.
    ClockStarted(PlayerId),
}

impl News {
    /// Tells the news of one step. `before` is None for a new room, and `after` is None for a deleted one.
    pub fn between(before: Option<&Room>, after: Option<&Room>, mut tell: impl FnMut(Self)) {
        let waiting = |room: &Room| {
            let offers = room.expected().map(|player| room.offer_to(player?));
            room.awaits().map(|awaited| (awaited, room.expected(), room.game.due_ms, offers))
        };
        if before.and_then(waiting) != after.and_then(waiting) {
            let former = before.filter(|room| after.map(Room::expected) != Some(room.expected()));
            let people = former.into_iter().chain(after).flat_map(Room::people);
            people.for_each(|player| tell(Self::Awaited(player)));
        }
        let clocked = |room: &&Room| room.clock().and(room.turn()).is_some();
        if let (None, Some(room)) = (before.filter(clocked), after.filter(clocked)) {
            room.people().for_each(|player| tell(Self::ClockStarted(player)));
        }
    }
}

/// A room is waiting for a player who may not know it. Stored with the step that made it so.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerCalled {
    pub player: PlayerId,
    pub code: cuatro_protocol::Code,
    pub awaited: Awaited,
    /// Their days for this move are running out.
    pub reminder: bool,
    /// They had a connection to the room.
    pub present: bool,
}

impl events::Event for PlayerCalled {
    const KIND: &'static str = "player_called";
}

impl PlayerCalled {
    pub fn to_new(room: &Room) -> Option<Self> {
        let player = room.origin.rival()?;
        let awaited = Awaited::AnswerToChallenge;
        Some(Self { player, code: room.code, awaited, reminder: false, present: false })
    }

    /// None for a move between two people who are both present, so that such a move needs no extra write.
    pub fn between(before: &Room, after: &Room, event: Event) -> Option<Self> {
        let is_new = |&player: &PlayerId| {
            after.offer_to(player).is_some_and(|offer| Some(offer) != before.offer_to(player))
        };
        let offered = after.people().find(is_new).filter(|_| after.clock().is_none());
        let player = offered.or(after.awaits().map(|(player, _)| player))?;
        let awaited = after.awaits_from(player)?;
        let present = after.is_present(player);
        // After a long wait, a connected player may have left the page open in a tab that they no longer look at.
        let was_slow = after.clock().is_none() && after.updated_ms >= before.updated_ms + LONG_WAIT;
        let after_long_wait =
            was_slow || after.days_per_move().is_some() || before.seats() != after.seats();
        let reminder = event == Event::Reminded;
        let has_changed = offered.is_some() || before.awaits() != after.awaits();
        let news = has_changed && (!present || after_long_wait);
        (news || reminder).then_some(Self { player, code: after.code, awaited, reminder, present })
    }
}

/// A game with no clock has ended, and this player may not know it. Stored with its ending.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameEndMissed {
    pub player: PlayerId,
    pub code: cuatro_protocol::Code,
    /// They had a connection to the room.
    pub present: bool,
}

impl events::Event for GameEndMissed {
    const KIND: &'static str = "game_end_missed";
}

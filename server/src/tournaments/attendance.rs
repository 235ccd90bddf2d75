//! Who is present: whoever holds the tournament's socket, or their latest game's. It is kept in
//! memory only.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use futures::future::join_all;
use tokio::time::timeout;

use super::{
    referee,
    rules::{GRACE, GameNumber, Moment, Presence, Tournament},
};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    rooms::Rooms,
    store::Db,
};

/// How often the games' rooms are asked about players who have no socket to the tournament.
const CHECK_EVERY: Millis = 2000;
/// A room that is slower to answer is changing hands, and its players are reconnecting.
const ROOM_ANSWERS_IN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Attendance {
    /// How many of the tournament's sockets each player holds.
    sockets: HashMap<PlayerId, u32>,
    /// Those last seen in their latest game's room.
    in_rooms: HashSet<PlayerId>,
    /// The players who are expected back, and until when, by the steady clock.
    expected: HashMap<PlayerId, Millis>,
    checked: Millis,
    /// Whether someone with a game under way has no socket to the tournament, and so must be looked for in their room.
    lacks_a_player: bool,
}

/// A copy of who is present, to compare with another or to use on another thread.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Roll(HashMap<PlayerId, Presence>);

impl Roll {
    pub fn presence(&self, player: PlayerId) -> Presence {
        self.0.get(&player).copied().unwrap_or(Presence::Away)
    }
}

impl Attendance {
    pub fn connect(&mut self, player: PlayerId) {
        *self.sockets.entry(player).or_default() += 1;
        self.expected.remove(&player);
        self.in_rooms.remove(&player);
    }

    pub fn disconnect(&mut self, player: PlayerId) {
        let left = self.sockets.remove(&player).unwrap_or(1) - 1;
        if left > 0 {
            self.sockets.insert(player, left);
        }
        self.expect(player);
    }

    pub fn expect(&mut self, player: PlayerId) {
        if !self.sockets.contains_key(&player) {
            self.expected.insert(player, time::steady() + GRACE);
        }
    }

    fn presence(&self, player: PlayerId) -> Presence {
        if self.sockets.contains_key(&player) || self.in_rooms.contains(&player) {
            Presence::Here
        } else if self.expected.contains_key(&player) {
            Presence::Expected
        } else {
            Presence::Away
        }
    }

    /// `now` is by the tournament's own clock.
    pub fn at<T>(&self, now: Millis, look: impl FnOnce(&Moment) -> T) -> T {
        look(&Moment { now, wall: time::wall(), presence: &|player| self.presence(player) })
    }

    /// Everyone who is not away.
    pub fn roll(&self) -> Roll {
        let known = self.sockets.keys().chain(&self.in_rooms).chain(self.expected.keys());
        Roll(known.map(|&player| (player, self.presence(player))).collect())
    }

    /// When [`Self::look_in_rooms`] has something to do, by the steady clock.
    pub fn next_check(&self) -> Option<Millis> {
        (!self.in_rooms.is_empty() || !self.expected.is_empty() || self.lacks_a_player)
            .then_some(self.checked + CHECK_EVERY)
    }

    /// Asks the rooms who is present: at once for the games that are `ending`, and now and then for the other players
    /// who have no socket to the tournament.
    pub async fn look_in_rooms(
        &mut self,
        tournament: &Tournament,
        ending: &[GameNumber],
        db: &Db,
        rooms: &Rooms,
    ) {
        let now = time::steady();
        self.expected.retain(|_, until| *until > now);
        let unseen: Vec<_> = tournament
            .latest_games()
            .filter(|(player, _)| !self.sockets.contains_key(player))
            .collect();
        let playing = unseen.iter().filter(|&&(_, game)| tournament.is_being_played(game));
        let mut doubtful: HashSet<_> = playing.map(|&(player, _)| player).collect();
        self.lacks_a_player = !doubtful.is_empty();
        if self.checked + CHECK_EVERY <= now {
            self.checked = now;
            doubtful.extend(self.in_rooms.drain().chain(self.expected.keys().copied()));
        } else {
            doubtful.clear();
        }
        let asked = unseen
            .into_iter()
            .filter(|(player, game)| ending.contains(game) || doubtful.contains(player));
        let ask = |(player, game)| async move {
            let answer = timeout(
                ROOM_ANSWERS_IN,
                referee::is_in_room(db, rooms, tournament.code, game, player),
            );
            (player, answer.await.ok().and_then(Result::ok))
        };
        let asked: Vec<_> = asked.map(ask).collect();
        for (player, is_there) in join_all(asked).await {
            self.in_rooms.remove(&player);
            match is_there {
                Some(true) => drop(self.in_rooms.insert(player)),
                None if !self.expected.contains_key(&player) => self.expect(player),
                _ => {}
            }
        }
    }
}

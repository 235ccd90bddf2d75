//! The live list and TV. Both show only rooms with a player connected, and those are in memory, so
//! neither ever reads the stored games.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
    str::FromStr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use cuatro_protocol::{
    Code,
    api::{LiveRoom, LiveRooms},
    lobby::{LobbyMessage, Tv},
};

use super::{Subscriber, changes, exchange::Exchange};
use crate::{
    base::time::{self, Millis},
    net::socket::Frame,
    players::marks::Marks,
    rooms::{Live, LiveBoards},
    store::StoreResult,
};

/// A game without a move for this long is not worth watching.
const STALE: Millis = 5 * 60 * 1000;
/// TV leaves a game sooner: its player may have gone.
const STALE_ON_TV: Millis = 45 * 1000;
/// How many rooms followers are sent.
const FIRST_PAGE: usize = 24;

#[derive(Default)]
pub struct LiveList {
    ours: LiveBoards,
    marks: Arc<Marks>,
    /// From a cluster's other nodes.
    theirs: Mutex<Vec<Live>>,
    /// For those who follow 7 × 6 alone, and for those who take every board.
    channels: [Mutex<Channel>; 2],
}

/// The followers, and what they were last told.
#[derive(Default)]
struct Channel {
    followers: HashMap<u64, Follower>,
    list: LiveRooms,
    tv: Tv,
}

struct Follower {
    subscriber: Subscriber,
    /// It lacks what the channel last told, so changes are of no use to it.
    is_behind: bool,
}

/// The list's order: the most watched first, and then by code, so that boards do not jump about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(Reverse<u32>, Code);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0.0, self.1)
    }
}

impl FromStr for Place {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (spectators, code) = text.split_once('.').ok_or(())?;
        Ok(Self(Reverse(spectators.parse().map_err(drop)?), code.parse().map_err(drop)?))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LiveList {
    pub fn new(ours: LiveBoards, marks: Arc<Marks>) -> Self {
        Self { ours, marks, ..Self::default() }
    }

    pub async fn share(&self, exchange: &dyn Exchange) -> StoreResult<()> {
        let ours: Vec<_> = self.ours.iter().map(|entry| entry.value().clone()).collect();
        let theirs = exchange.share_live(&ours).await;
        *lock(&self.theirs) = theirs.clone().unwrap_or_default();
        theirs.map(drop)
    }

    fn each(&self, stale: Millis, all_boards: bool, mut visit: impl FnMut(&LiveRoom)) {
        let oldest = time::wall().saturating_sub(stale);
        let mut if_fresh = |live: &Live| {
            if live.moved_ms >= oldest
                && (all_boards || live.room.board.is_classic())
                && live.room.players.iter().all(|player| self.marks.may_list(player))
            {
                visit(&live.room);
            }
        };
        lock(&self.theirs).iter().for_each(&mut if_fresh);
        self.ours.iter().for_each(|entry| if_fresh(entry.value()));
    }

    pub fn page(&self, after: Option<Place>, limit: usize, all_boards: bool) -> LiveRooms {
        let mut best = BTreeMap::new();
        let mut more = false;
        self.each(STALE, all_boards, |room| {
            let place = Place(Reverse(room.spectators), room.code);
            if after.is_some_and(|after| place <= after) {
                return;
            }
            more |= best.len() == limit;
            if best.len() < limit || best.last_key_value().is_some_and(|(last, _)| place < *last) {
                best.insert(place, room.clone());
            }
            if best.len() > limit {
                best.pop_last();
            }
        });
        let next = best.last_key_value().filter(|_| more).map(|(last, _)| last.to_string());
        // For a moment, a room that has changed hands is both ours and another node's.
        let mut seen = HashSet::new();
        let rooms = best.into_values().filter(|room| seen.insert(room.code)).collect();
        LiveRooms { rooms, next }
    }

    pub fn follow(&self, id: u64, subscriber: Subscriber, exhibition: Code) {
        self.unfollow(id);
        let all_boards = subscriber.all_boards;
        let mut channel = lock(&self.channels[usize::from(all_boards)]);
        // While there are followers, the broadcasts keep it fresh.
        if channel.followers.is_empty() {
            self.refresh(&mut channel, all_boards, exhibition);
        }
        let mut follower = Follower { subscriber, is_behind: true };
        follower.send(&channel.whole());
        channel.followers.insert(id, follower);
    }

    pub fn unfollow(&self, id: u64) {
        for channel in &self.channels {
            lock(channel).followers.remove(&id);
        }
    }

    pub fn broadcast(&self, exhibition: Code) {
        for (channel, all_boards) in self.channels.iter().zip([false, true]) {
            let mut channel = lock(channel);
            if !channel.followers.is_empty() {
                self.refresh(&mut channel, all_boards, exhibition);
            }
        }
    }

    /// TV stays with the game that it is `showing` unless another has more spectators.
    fn for_tv(&self, showing: Code, all_boards: bool) -> Option<Code> {
        let mut best = None;
        self.each(STALE_ON_TV, all_boards, |room| {
            best = best.max(Some((room.spectators, room.code == showing, Reverse(room.code))));
        });
        best.map(|(.., Reverse(code))| code)
    }

    fn refresh(&self, channel: &mut Channel, all_boards: bool, exhibition: Code) {
        let list = self.page(None, FIRST_PAGE, all_boards);
        let choice = self.for_tv(channel.tv.code, all_boards);
        let tv = Tv { code: choice.unwrap_or(exhibition), exhibition: choice.is_none() };
        channel.tell(list, tv);
    }
}

impl Channel {
    fn whole(&self) -> [Frame; 2] {
        [LobbyMessage::Live(self.list.clone()), LobbyMessage::Tv(self.tv.clone())]
            .map(|message| Frame::of(&message))
    }

    /// Takes the list and TV's choice as they are now, and sends each follower what it lacks.
    fn tell(&mut self, list: LiveRooms, tv: Tv) {
        let (mut news, mut news_as_changes) = (Vec::new(), Vec::new());
        if list != self.list {
            let changes = LobbyMessage::LiveChanges(changes::in_live(&self.list, &list));
            news.push(Frame::of(&LobbyMessage::Live(list.clone())));
            news_as_changes.push(Frame::of(&changes));
        }
        if tv != self.tv {
            let frame = Frame::of(&LobbyMessage::Tv(tv.clone()));
            news.push(frame.clone());
            news_as_changes.push(frame);
        }
        (self.list, self.tv) = (list, tv);
        let whole = self.followers.values().any(|it| it.is_behind).then(|| self.whole());
        for follower in self.followers.values_mut() {
            follower.send(match &whole {
                Some(whole) if follower.is_behind => &whole[..],
                _ if follower.subscriber.takes_changes => &news_as_changes[..],
                _ => &news[..],
            });
        }
    }
}

impl Follower {
    /// One who reads slowly is sent nothing until they have caught up, and then the whole list.
    fn send(&mut self, frames: &[Frame]) {
        let outbox = &self.subscriber.outbox;
        self.is_behind = outbox.is_half_full()
            || frames.iter().any(|frame| outbox.queue(frame.clone()).is_err());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::ids::{RoomId, random_code},
        net::socket::Outbox,
    };

    fn post(list: &LiveList, id: i64, spectators: u32, moved_ms: Millis) {
        list.ours.insert(
            RoomId(id),
            Live {
                room: LiveRoom { code: random_code(), spectators, ..Default::default() },
                moved_ms,
            },
        );
    }

    #[test]
    fn pages_run_from_the_most_watched_and_miss_nobody() {
        let list = LiveList::default();
        (0..10).for_each(|id| post(&list, id, id as u32 / 2, time::wall()));
        let (mut seen, mut after) = (Vec::new(), None);
        loop {
            let page = list.page(after, 3, false);
            seen.extend(page.rooms.iter().map(|room| room.spectators));
            let Some(next) = page.next else { break };
            after = Some(next.parse().unwrap());
        }
        assert_eq!(seen, [4, 4, 3, 3, 2, 2, 1, 1, 0, 0]);
    }

    #[test]
    fn tv_leaves_a_game_that_stands_still_however_many_watch_it() {
        let list = LiveList::default();
        post(&list, 1, 9, time::wall() - 60_000);
        let still = list.page(None, 1, false).rooms[0].code;
        assert_eq!(list.for_tv(still, false), None);
        post(&list, 2, 0, time::wall());
        post(&list, 3, 0, time::wall());
        for room in &list.page(None, 3, false).rooms[1..] {
            assert_eq!(list.for_tv(room.code, false), Some(room.code));
        }
    }

    #[test]
    fn a_follower_who_has_missed_changes_gets_the_whole_list() {
        let (list, exhibition) = (LiveList::default(), random_code());
        let (outbox, mut frames) = Outbox::new(None);
        list.follow(1, Subscriber { outbox, all_boards: false, takes_changes: true }, exhibition);
        let (mut known, mut wholes) = (LiveRooms::default(), 0);
        for round in 0..200 {
            post(&list, round % 3, round as u32, time::wall());
            list.broadcast(exhibition);
            while round >= 198
                && let Ok(Frame::Text(text)) = frames.try_recv()
            {
                match serde_json::from_str(&text).unwrap() {
                    LobbyMessage::Live(whole) => (known, wholes) = (whole, wholes + 1),
                    LobbyMessage::LiveChanges(changes) => known.apply(&changes),
                    _ => {}
                }
            }
        }
        assert_eq!((known, wholes), (list.page(None, FIRST_PAGE, false), 2));
    }

    #[test]
    fn a_game_without_a_move_in_five_minutes_is_left_out() {
        let list = LiveList::default();
        post(&list, 1, 1, time::wall() - 4 * 60_000);
        post(&list, 2, 2, time::wall() - 6 * 60_000);
        assert_eq!(
            list.page(None, 5, false).rooms.iter().map(|room| room.spectators).collect::<Vec<_>>(),
            [1]
        );
    }
}

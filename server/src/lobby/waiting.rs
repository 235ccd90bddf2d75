//! The list of who is waiting for a game, for the connections that follow it.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use cuatro_protocol::{
    Failure,
    lobby::{LobbyMessage, OpenSeek, Seeks},
};
use dashmap::DashMap;
use tokio::sync::Notify;

use super::{Lobby, Subscriber, changes, seek::Seek};
use crate::{base::ids::PlayerId, net::socket::Frame, players::Place};

const SHOWN: usize = 50;

struct Follower {
    player: Option<PlayerId>,
    subscriber: Subscriber,
    /// The list as it has it.
    sent: Option<Arc<Seeks>>,
}

/// The list as some followers see it now. Most of them had the same list before, so the message that
/// brings them up to date is made once.
struct Edition {
    list: Arc<Seeks>,
    /// By the address of the list that a follower had, and whether they take changes. That list is
    /// kept beside its message, so that no other can come to have its address.
    messages: HashMap<(Option<usize>, bool), Update>,
}

struct Update {
    _from: Option<Arc<Seeks>>,
    /// None if nothing has changed.
    frame: Option<Frame>,
}

impl Edition {
    /// One who has fallen behind is brought up to date when they have caught up.
    fn send_to(&mut self, Follower { subscriber, sent, .. }: &mut Follower) {
        let Subscriber { outbox, takes_changes, .. } = &*subscriber;
        if outbox.is_half_full() {
            return;
        }
        let key = (sent.as_ref().map(|list| Arc::as_ptr(list).addr()), *takes_changes);
        let update = self.messages.entry(key).or_insert_with(|| {
            let message = match sent.as_deref() {
                Some(before) if *before == *self.list => None,
                Some(before) if *takes_changes => {
                    Some(LobbyMessage::SeekChanges(changes::in_seeks(before, &self.list)))
                }
                _ => Some(LobbyMessage::Seeks(Seeks::clone(&self.list))),
            };
            Update { _from: sent.clone(), frame: message.as_ref().map(Frame::of) }
        });
        if update.frame.clone().is_none_or(|frame| outbox.queue(frame).is_ok()) {
            *sent = Some(Arc::clone(&self.list));
        }
    }
}

#[derive(Default)]
pub struct WaitingList {
    followers: DashMap<u64, Follower>,
    /// Counted seldom, since it asks every node. Zero when it is to be counted again.
    online: AtomicU32,
    /// Something has changed on this node. Changes on the others are found by looking.
    pub changed: Notify,
}

impl WaitingList {
    pub fn follow(&self, id: u64, player: Option<PlayerId>, subscriber: Subscriber) {
        self.followers.insert(id, Follower { player, subscriber, sent: None });
        self.changed.notify_one();
    }

    pub fn unfollow(&self, id: u64) {
        self.followers.remove(&id);
    }

    pub fn recount(&self) {
        self.online.store(0, Relaxed);
    }
}

/// Brings each follower's list up to date.
pub async fn send(lobby: &Lobby) -> Result<(), Failure> {
    let list = &lobby.waiting;
    if list.followers.is_empty() {
        return Ok(());
    }
    let mut seeks = lobby.exchange.waiting().await?;
    let seekers: HashSet<_> = seeks.iter().map(|seek| seek.player).collect();
    if list.online.load(Relaxed) == 0 {
        let online = lobby.players.channel.online(None).await.unwrap_or_default();
        list.online.store(
            online.union(&seekers).filter(|player| !player.is_bot()).count() as u32,
            Relaxed,
        );
    }
    let online = list.online.load(Relaxed).max(seekers.len() as u32);
    seeks.truncate(SHOWN);
    let people: Vec<_> = seeks.iter().map(|seek| seek.player).collect();
    let people = lobby.players.directory.people(people).await?;

    let line = |seek: &Seek, viewer: Option<PlayerId>| {
        viewer.map_or(Ok(()), |viewer| people.may_approach(viewer, seek.player)).ok()?;
        let place = if viewer == Some(seek.player) { Place::Game } else { Place::PublicList };
        Some(OpenSeek {
            id: format!("{:016x}", seek.ticket.0),
            name: people.seen(seek.player, viewer, place)?.name,
            clock: seek.wish.clock,
            rated: seek.wish.rated,
            rating: seek.rating.filter(|_| seek.wish.rated),
            board: seek.board(),
            you: viewer == Some(seek.player),
        })
    };
    let seen_by = |viewer: Option<PlayerId>, all_boards: bool| {
        let taken = seeks.iter().filter(|seek| all_boards || seek.board().is_classic());
        let seeks = taken.filter_map(|seek| line(seek, viewer)).collect();
        Edition { list: Arc::new(Seeks { seeks, online }), messages: HashMap::new() }
    };
    // Most followers see one of two lists, which are made once.
    let mut common = [false, true].map(|all_boards| seen_by(None, all_boards));
    let concerned: HashSet<_> = (seeks.iter())
        .flat_map(|seek| people.kept_apart_from(seek.player).into_iter().chain([seek.player]))
        .collect();
    for mut follower in list.followers.iter_mut() {
        let is_concerned =
            |&it: &PlayerId| concerned.contains(&it) || people.shows_more_names_to(it);
        let all_boards = follower.subscriber.all_boards;
        match follower.player.filter(is_concerned) {
            Some(player) => seen_by(Some(player), all_boards).send_to(&mut follower),
            None => common[usize::from(all_boards)].send_to(&mut follower),
        }
    }
    Ok(())
}

//! The list of who is waiting for a game, for the connections that follow it.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use cuatro_protocol::{
    Failure,
    lobby::{LobbyMessage, OpenSeek, Seeks},
};
use dashmap::DashMap;
use tokio::sync::Notify;

use super::{Lobby, seek::Seek};
use crate::{
    base::ids::PlayerId,
    net::socket::{Frame, Outbox},
    players::Place,
};

const SHOWN: usize = 50;

struct Follower {
    player: Option<PlayerId>,
    all_boards: bool,
    outbox: Outbox,
    /// The hash of what it was last sent.
    sent: Option<u64>,
}

#[derive(Default)]
pub struct WaitingList {
    followers: DashMap<u64, Follower>,
    hasher: RandomState,
    /// Counted seldom, since it asks every node. Zero when it is to be counted again.
    online: AtomicU32,
    /// Something has changed on this node. Changes on the others are found by looking.
    pub changed: Notify,
}

impl WaitingList {
    pub fn follow(&self, id: u64, player: Option<PlayerId>, all_boards: bool, outbox: Outbox) {
        self.followers.insert(id, Follower { player, all_boards, outbox, sent: None });
        self.changed.notify_one();
    }

    pub fn unfollow(&self, id: u64) {
        self.followers.remove(&id);
    }

    pub fn recount(&self) {
        self.online.store(0, Relaxed);
    }
}

/// Sends each follower the list, if it is not the one that they have.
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
        let frame = Frame::of(&LobbyMessage::Seeks(Seeks { seeks, online }));
        let hash =
            if let Frame::Text(text) = &frame { list.hasher.hash_one(text.as_str()) } else { 0 };
        (frame, hash)
    };
    // Most followers see one of two lists, which are made once.
    let common = [false, true].map(|all_boards| seen_by(None, all_boards));
    let concerned: HashSet<_> = (seeks.iter())
        .flat_map(|seek| people.kept_apart_from(seek.player).into_iter().chain([seek.player]))
        .collect();
    for mut follower in list.followers.iter_mut() {
        let is_concerned =
            |&it: &PlayerId| concerned.contains(&it) || people.shows_more_names_to(it);
        let own = follower
            .player
            .filter(is_concerned)
            .map(|player| seen_by(Some(player), follower.all_boards));
        let (frame, hash) = own.as_ref().unwrap_or(&common[usize::from(follower.all_boards)]);
        // One who has fallen behind is sent the list as it stands when they have caught up.
        if follower.sent != Some(*hash) && !follower.outbox.is_half_full() {
            follower.sent = follower.outbox.queue(frame.clone()).ok().map(|()| *hash);
        }
    }
    Ok(())
}

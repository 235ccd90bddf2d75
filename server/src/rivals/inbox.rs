//! The rooms that are waiting for a player. It is read from the rooms themselves each time, so it
//! has no table that could fall out of step with them.

use std::{
    cmp::Reverse,
    collections::HashSet,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use cuatro_protocol::{
    me::MeMessage,
    rivals::{Inbox, InboxItem, InboxKind},
};
use tokio::{sync::Notify, time::sleep};

use super::Rivals;
use crate::{
    base::ids::PlayerId,
    players::People,
    rooms::{
        News, queries,
        rules::{Awaited, Room},
    },
    store::StoreResult,
};

const SECTION: &str = "inbox";
/// Between two rounds of refreshes, so that on a busy server one round serves many moves.
const GAP: Duration = Duration::from_millis(200);
const AFTER_FAILURE: Duration = Duration::from_secs(1);

/// The players whose inboxes have changed since their sockets were last told.
#[derive(Default)]
pub struct Outdated {
    players: Mutex<HashSet<PlayerId>>,
    added: Notify,
}

impl Outdated {
    fn players(&self) -> MutexGuard<'_, HashSet<PlayerId>> {
        self.players.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, players: impl IntoIterator<Item = PlayerId>) {
        self.players().extend(players);
        self.added.notify_one();
    }
}

pub fn follow_rooms(rivals: &Arc<Rivals>) {
    let reader = Arc::clone(rivals);
    rivals.players.channel.add_section(SECTION, move |player| {
        let rivals = Arc::clone(&reader);
        async move { Ok(MeMessage::Inbox(of(&rivals, player).await?)) }
    });
    let watcher = Arc::clone(rivals);
    rivals.rooms.watch(move |news| {
        if let News::Awaited(player) = news
            && watcher.players.channel.may_be_online(player)
        {
            watcher.outdated.add([player]);
        }
    });
}

pub async fn send_changes(rivals: Arc<Rivals>) {
    loop {
        rivals.outdated.added.notified().await;
        let players = Vec::from_iter(mem::take(&mut *rivals.outdated.players()));
        if rivals.players.channel.refresh(Some(&players), SECTION).await.is_err() {
            rivals.outdated.add(players);
            sleep(AFTER_FAILURE).await;
        }
        sleep(GAP).await;
    }
}

pub async fn of(rivals: &Rivals, player: PlayerId) -> StoreResult<Inbox> {
    let rooms = queries::awaiting(&rivals.db, player).await?;
    let mut rooms: Vec<_> =
        rooms.into_iter().filter_map(|(_, room)| Some((kind(&room, player)?, room))).collect();
    rooms.sort_by_key(|(_, room)| {
        (room.clock().is_none(), deadline(room).unwrap_or(u64::MAX), Reverse(room.updated_ms))
    });
    let people: Vec<_> = rooms.iter().flat_map(|(_, room)| room.people()).collect();
    let people = rivals.players.directory.people(people).await?;
    let items = rooms.iter().filter_map(|(kind, room)| item(*kind, room, player, &people));
    Ok(Inbox { items: items.collect() })
}

pub fn kind(room: &Room, player: PlayerId) -> Option<InboxKind> {
    match room.awaits()? {
        (_, Awaited::Move) if room.arrangement().is_some() => Some(InboxKind::Tournament),
        (awaited, _) if awaited != player => None,
        (_, Awaited::Move) => Some(InboxKind::YourTurn),
        (_, Awaited::AnswerToChallenge) => Some(InboxKind::Challenge),
        (_, Awaited::AnswerToRematch) => Some(InboxKind::Rematch),
    }
}

fn deadline(room: &Room) -> Option<u64> {
    room.challenge_expires_ms().or(room.game.due_ms)
}

/// None if the rival has deleted their data, or asks for a new game and may not. A game under way
/// must be finished even after a block.
pub fn item(kind: InboxKind, room: &Room, player: PlayerId, people: &People) -> Option<InboxItem> {
    let seat = room.expected().iter().position(|&person| person != Some(player))?;
    if matches!(kind, InboxKind::Challenge | InboxKind::Rematch) {
        people.may_approach(room.expected()[seat]?, player).ok()?;
    }
    let rival =
        room.players(people, Some(player))[seat].take().filter(|rival| rival.id.is_some())?;
    Some(InboxItem {
        kind,
        code: room.code,
        name: rival.name,
        rival: rival.id,
        clock: room.clock(),
        days_per_move: room.days_per_move(),
        rated: room.rated(),
        deadline_ms: deadline(room),
    })
}

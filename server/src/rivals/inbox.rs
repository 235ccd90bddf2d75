//! The rooms that are waiting for a player, those that the player waits for, and what ended in
//! their absence. What waits is read from the rooms themselves, so it cannot fall out of step.

use std::{
    cmp::Reverse,
    collections::HashSet,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use cuatro_protocol::{
    Player,
    me::MeMessage,
    rivals::{Inbox, InboxEnding, InboxItem, InboxKind, Subject, TimedGame},
};
use tokio::{sync::Notify, time::sleep};

use super::Rivals;
use crate::{
    base::ids::PlayerId,
    players::{People, Place, Players},
    rooms::{
        News,
        endings::{self, MissedEnding},
        queries,
        rules::{Awaited, Room},
    },
    store::{Db, StoreResult},
};

const SECTION: &str = "inbox";
/// The time between two rounds of refreshes, so that on a busy server one round serves many moves.
const GAP: Duration = Duration::from_millis(200);
const ENDINGS_SHOWN: u32 = 20;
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
    let db = &rivals.db;
    // Endings are read before the rooms, so that a request is never shown as both ended and waiting.
    let endings = endings(db, &rivals.players, player, ENDINGS_SHOWN).await?;
    let all: Vec<_> = queries::awaiting(db, player).await?.into_iter().map(|(_, it)| it).collect();
    let mut rooms: Vec<_> =
        all.iter().filter_map(|room| Some((kind(room, player)?, room))).collect();
    rooms.sort_by_key(|(_, room)| {
        (room.clock().is_none(), deadline(room).unwrap_or(u64::MAX), Reverse(room.updated_ms))
    });
    let people: Vec<_> = all.iter().flat_map(Room::people).collect();
    let people = rivals.players.directory.people(people).await?;
    let items = rooms.iter().filter_map(|(kind, room)| item(*kind, room, player, &people));
    let sent = all.iter().filter_map(|room| line(sent_kind(room, player)?, room, player, &people));
    let timed =
        all.iter().filter(|room| room.clock().and(room.turn()).is_some()).filter_map(|room| {
            Some(TimedGame { code: room.code, name: rival_in(room, player, &people)?.name })
        });
    Ok(Inbox { items: items.collect(), sent: sent.collect(), timed: timed.collect(), endings })
}

/// The latest first.
pub async fn endings(
    db: &Db,
    players: &Players,
    player: PlayerId,
    limit: u32,
) -> StoreResult<Vec<InboxEnding>> {
    let mut missed = endings::missed_by(db, player, limit).await?;
    if missed.is_empty() {
        return Ok(Vec::new());
    }
    let rivals: Vec<_> = missed.iter().filter_map(|it| it.rival).chain([player]).collect();
    let people = players.directory.people(rivals).await?;
    // The request of someone who is blocked was never shown, so its end is not shown either.
    missed.retain(|MissedEnding { rival, ending, .. }| {
        let is_request = matches!(ending.subject, Subject::Challenge | Subject::Rematch);
        ending.yours
            || !is_request
            || rival.is_none_or(|it| people.may_approach(it, player).is_ok())
    });
    let named = |MissedEnding { rival, ending, .. }| {
        let seen = rival.and_then(|rival| people.seen(rival, Some(player), Place::Game));
        InboxEnding { name: seen.map(|seen| seen.name).unwrap_or_default(), ..ending }
    };
    Ok(missed.into_iter().map(named).collect())
}

/// What the player has asked of their rival, if that waits for an answer.
fn sent_kind(room: &Room, player: PlayerId) -> Option<InboxKind> {
    match room.awaits().filter(|&(awaited, _)| awaited != player)?.1 {
        Awaited::AnswerToChallenge => Some(InboxKind::Challenge),
        Awaited::AnswerToRematch => Some(InboxKind::Rematch),
        Awaited::Move | Awaited::AnswerToOffer => None,
    }
}

/// None if the rival has deleted their data.
fn rival_in(room: &Room, player: PlayerId, people: &People) -> Option<Player> {
    let seat = room.expected().iter().position(|&person| person != Some(player))?;
    let rival = room.players(people, Some(player))[seat]
        .take()
        .or_else(|| room.challenged(people, Some(player)));
    rival.filter(|rival| rival.id.is_some())
}

pub fn kind(room: &Room, player: PlayerId) -> Option<InboxKind> {
    if room.arrangement().and(room.turn()).is_some() {
        return Some(InboxKind::Tournament);
    }
    Some(match room.awaits_from(player)? {
        Awaited::Move => InboxKind::YourTurn,
        Awaited::AnswerToChallenge => InboxKind::Challenge,
        Awaited::AnswerToRematch => InboxKind::Rematch,
        Awaited::AnswerToOffer => InboxKind::Offer,
    })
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
    line(kind, room, player, people)
}

fn line(kind: InboxKind, room: &Room, player: PlayerId, people: &People) -> Option<InboxItem> {
    let rival = rival_in(room, player, people)?;
    Some(InboxItem {
        kind,
        code: room.code,
        name: rival.name,
        rival: rival.id,
        clock: room.clock(),
        days_per_move: room.days_per_move(),
        rated: room.rated(),
        board: room.board(),
        deadline_ms: deadline(room),
        offer: room.offer_to(player),
    })
}

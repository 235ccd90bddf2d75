//! Quick match. The exchange keeps the queue and pairs it; here a pair gets its room and is told.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{Clock, Code, ErrorCode, api::RoomLink, close, lobby::LobbyMessage};
use dashmap::DashMap;
use tokio::time::sleep;

use super::{
    Lobby,
    exchange::QueueNews,
    seek::{Seek, Ticket},
};
use crate::{
    base::{errors::refusal, ids::PlayerId, tasks::Tasks},
    net::{
        address::Site,
        socket::{Frame, Outbox},
    },
    rooms::rules::Origin,
};

const AFTER_FAILURE: Duration = Duration::from_secs(1);

/// This node's connections that wait for a rival.
#[derive(Default)]
pub struct Seekers(DashMap<Ticket, (Outbox, Site)>);

impl Seekers {
    pub fn expect(&self, ticket: Ticket, outbox: Outbox, site: Site) {
        self.0.insert(ticket, (outbox, site));
    }

    pub fn forget(&self, ticket: Ticket) {
        self.0.remove(&ticket);
    }

    /// Whether this seek has had no news yet.
    pub fn expects(&self, ticket: Ticket) -> bool {
        self.0.contains_key(&ticket)
    }

    fn tell(&self, ticket: Ticket, news: impl FnOnce(&Site) -> Frame) {
        if let Some((_, (outbox, site))) = self.0.remove(&ticket) {
            let _ = outbox.queue(news(&site));
        }
    }
}

pub async fn make_matches(lobby: Arc<Lobby>, tasks: Tasks) {
    loop {
        match lobby.exchange.queue_news().await {
            Ok(news) => {
                news.into_iter().for_each(|news| act_on(&lobby, &tasks, news));
                lobby.waiting.changed.notify_one();
            }
            Err(error) => {
                tracing::error!(%error, "cannot read the quick-match queue");
                sleep(AFTER_FAILURE).await;
            }
        }
    }
}

fn act_on(lobby: &Arc<Lobby>, tasks: &Tasks, news: QueueNews) {
    match news {
        QueueNews::Paired(pair) => drop(tasks.tracker.spawn(seat(Arc::clone(lobby), pair))),
        QueueNews::Matched(ticket, code) => {
            lobby.seekers.tell(ticket, |site| {
                Frame::of(&LobbyMessage::Matched(RoomLink { code, url: site.room(code) }))
            });
        }
        QueueNews::Ended(ticket, cause) => {
            lobby.seekers.tell(ticket, |_| Frame::of(&LobbyMessage::SeekEnded { cause }))
        }
        // A client seeks again when it reconnects.
        QueueNews::Dropped(ticket) => {
            lobby.seekers.tell(ticket, |_| Frame::Close(close::RESTARTING))
        }
    }
}

async fn seat(lobby: Arc<Lobby>, [one, two]: [Seek; 2]) {
    let room = make_room(&lobby, &one, two.player, one.clock_with(two.wish.clock)).await;
    announce(&lobby, &[one.ticket, two.ticket], room).await;
}

/// Seats `player` against the owner of an open seek. Their own seek goes with it, so that two who
/// tap each other get one room. `own` is one that their connection has had no news of.
pub async fn take(
    lobby: &Lobby,
    player: PlayerId,
    ticket: Ticket,
    own: Option<Ticket>,
    all_boards: bool,
) -> Result<Code, ErrorCode> {
    let waiting = lobby.exchange.waiting().await?;
    let people = lobby.players.directory.people([player]).await?;
    people.may_meet_strangers(player)?;
    let seek = (waiting.iter())
        .filter(|seek| all_boards || seek.board().is_classic())
        .find(|seek| seek.ticket == ticket && people.may_approach(player, seek.player).is_ok())
        .ok_or(ErrorCode::NoSuchSeek)?;
    if seek.player == player {
        return Err(ErrorCode::NotYourself);
    }
    let own = own.or(waiting.iter().find(|seek| seek.player == player).map(|seek| seek.ticket));
    let tickets: Vec<_> = [ticket].into_iter().chain(own).collect();
    if !lobby.exchange.take(&tickets).await? {
        return Err(ErrorCode::NoSuchSeek);
    }
    let room = make_room(lobby, seek, player, seek.clock_with(None)).await;
    announce(lobby, &tickets, room).await;
    room?.ok_or(ErrorCode::NoSuchSeek)
}

/// None if, while they waited, one of them was deleted or banned, or a block came to stop the second
/// from approaching the first.
async fn make_room(
    lobby: &Lobby,
    seek: &Seek,
    rival: PlayerId,
    clock: Clock,
) -> Result<Option<Code>, ErrorCode> {
    let mut players = [seek.player, rival];
    let people = lobby.players.directory.people(players).await?;
    let may_play = |player| people.contains(player) && !lobby.players.marks.of(player).banned;
    if !players.into_iter().all(may_play) || people.may_approach(players[1], players[0]).is_err() {
        return Ok(None);
    }
    // Starting is an advantage, so it must not follow from who came first.
    if rand::random() {
        players.reverse();
    }
    lobby
        .rooms
        .create(Origin::Quick { players, clock, rated: seek.wish.rated, board: seek.board() })
        .await
        .map(Some)
}

async fn announce(lobby: &Lobby, tickets: &[Ticket], room: Result<Option<Code>, ErrorCode>) {
    if let Err(code) = room {
        // Left to seek again, they would pair and fail for as long as the store does.
        let failure = Frame::of(&LobbyMessage::Error(refusal(code)));
        tickets.iter().for_each(|&ticket| lobby.seekers.tell(ticket, |_| failure.clone()));
    }
    if let Err(error) = lobby.exchange.announce_room(tickets, room.unwrap_or_default()).await {
        tracing::error!(%error, "cannot announce a quick match");
    }
}

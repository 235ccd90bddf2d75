//! Quick match. The exchange keeps the queue and pairs it; here a pair gets its room and is told.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{ErrorCode, api::RoomLink, build, close, lobby::LobbyMessage};
use dashmap::DashMap;
use tokio::time::sleep;

use super::{
    Lobby,
    exchange::{QueueNews, Seek, Ticket},
};
use crate::{
    base::{errors::refusal, tasks::Tasks},
    net::{
        address::Site,
        socket::{Frame, Outbox},
    },
    players,
    rooms::rules::Kind,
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
            Ok(news) => news.into_iter().for_each(|news| act_on(&lobby, &tasks, news)),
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
                Frame::of(&LobbyMessage::Matched(build!(RoomLink { code, url: site.room(code) })))
            });
        }
        QueueNews::Ended(ticket) => {
            lobby.seekers.tell(ticket, |_| Frame::of(&LobbyMessage::SeekEnded))
        }
        // A client seeks again when it reconnects.
        QueueNews::Dropped(ticket) => {
            lobby.seekers.tell(ticket, |_| Frame::Close(close::RESTARTING))
        }
    }
}

async fn seat(lobby: Arc<Lobby>, mut pair: [Seek; 2]) {
    // Starting is an advantage, so it must not follow from who came first.
    if rand::random() {
        pair.reverse();
    }
    let players = pair.map(|seek| seek.player);
    let room = match players::queries::names(&lobby.db, players).await {
        // One of them deleted their data while waiting.
        Ok(names) if names.len() < players.len() => Ok(None),
        Ok(_) => lobby
            .rooms
            .create(Kind::Quick { players, clock: pair[0].clock, rated: false })
            .await
            .map(Some),
        Err(error) => Err(error.into()),
    };
    if room.is_err() {
        // Left to seek again, these two would pair and fail for as long as the store does.
        let failure = Frame::of(&LobbyMessage::Error(refusal(ErrorCode::Unavailable)));
        pair.iter().for_each(|seek| lobby.seekers.tell(seek.ticket, |_| failure.clone()));
    }
    let announced =
        lobby.exchange.announce_room(pair.map(|seek| seek.ticket), room.unwrap_or_default()).await;
    if let Err(error) = room.and(announced.map_err(ErrorCode::from)) {
        tracing::error!(%error, "cannot seat a quick match");
    }
}

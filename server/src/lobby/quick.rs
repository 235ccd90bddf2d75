//! Quick match. The store keeps the queue and pairs it; here a pair gets its room and is told.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{ErrorCode, api::RoomLink, build, close, lobby::LobbyMessage};
use dashmap::DashMap;
use tokio::time::sleep;

use crate::{
    address::Site,
    app::App,
    refusal::refusal,
    room::Kind,
    rooms,
    socket::{Frame, Outbox},
    store::{QueueNews, Seek, Ticket},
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

pub async fn make_matches(app: Arc<App>) {
    loop {
        match app.store.queue_news().await {
            Ok(news) => news.into_iter().for_each(|news| act_on(&app, news)),
            Err(error) => {
                tracing::error!(%error, "cannot read the quick-match queue");
                sleep(AFTER_FAILURE).await;
            }
        }
    }
}

fn act_on(app: &Arc<App>, news: QueueNews) {
    match news {
        QueueNews::Paired(pair) => drop(app.tasks.spawn(seat(Arc::clone(app), pair))),
        QueueNews::Matched(ticket, code) => {
            app.seekers.tell(ticket, |site| {
                Frame::of(&LobbyMessage::Matched(build!(RoomLink { code, url: site.room(code) })))
            });
        }
        QueueNews::Ended(ticket) => {
            app.seekers.tell(ticket, |_| Frame::of(&LobbyMessage::SeekEnded))
        }
        // A client seeks again when it reconnects.
        QueueNews::Dropped(ticket) => app.seekers.tell(ticket, |_| Frame::Close(close::RESTARTING)),
    }
}

async fn seat(app: Arc<App>, mut pair: [Seek; 2]) {
    // Starting is an advantage, so it must not follow from who came first.
    if rand::random() {
        pair.reverse();
    }
    let players = pair.map(|seek| seek.player);
    let room = match app.store.names(players.to_vec()).await {
        // One of them deleted their data while waiting.
        Ok(names) if names.len() < players.len() => Ok(None),
        Ok(_) => rooms::create(&*app.store, Kind::Quick { players, clock: pair[0].clock })
            .await
            .map(Some),
        Err(error) => Err(error),
    };
    if room.is_err() {
        // Left to seek again, these two would pair and fail for as long as the store does.
        let failure = Frame::of(&LobbyMessage::Error(refusal(ErrorCode::Unavailable)));
        pair.iter().for_each(|seek| app.seekers.tell(seek.ticket, |_| failure.clone()));
    }
    let settled =
        app.store.settle(pair.map(|seek| seek.ticket), room.clone().unwrap_or_default()).await;
    if let Err(error) = room.and(settled) {
        tracing::error!(%error, "cannot seat a quick match");
    }
}

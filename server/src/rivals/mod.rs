//! What spans the games between people: the inbox, challenges, rivals, ratings and push.

mod blocks;
mod challenges;
mod history;
mod inbox;
pub mod push;
pub mod ratings;
mod routes;

#[cfg(test)]
mod store_tests;

use std::sync::Arc;

use async_trait::async_trait;
use cuatro_protocol::{Code, Failure, rivals::Rating};

pub use self::routes::routes;
use crate::{
    actor::Host,
    base::{ids::PlayerId, tasks::Tasks},
    lobby::Ratings,
    players::Players,
    rooms::{Challenges, Rooms, rules::Terms},
    store::{Db, StoreResult},
};

pub struct Rivals {
    db: Db,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    outdated: inbox::Outdated,
    challenging: challenges::Turns,
}

impl Rivals {
    pub fn new(db: Db, host: &Host, players: Arc<Players>, rooms: Arc<Rooms>) -> Arc<Self> {
        let (outdated, challenging) = Default::default();
        let rivals = Arc::new(Self { db, players, rooms, outdated, challenging });
        rivals.rooms.make_challenges_with(rivals.clone());
        inbox::follow_rooms(&rivals);
        blocks::follow_players(&rivals, host);
        history::add_meetings(&rivals.players.directory);
        history::follow_games(&rivals.db, host, &rivals.rooms);
        ratings::follow_games(&rivals.db, host, &rivals.players);
        history::CLEARINGS.into_iter().chain(ratings::queries::CLEARINGS).for_each(|statement| {
            rivals.players.clear_before_deleting(statement);
        });
        rivals.players.offer_key_when("EXISTS (SELECT 1 FROM ratings WHERE player = $1)");
        routes::add_to_profile_and_export(&rivals);
        rivals
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.spawn(inbox::send_changes(Arc::clone(self)));
        challenges::sweep(self.db.clone(), tasks);
    }
}

#[async_trait]
impl Challenges for Rivals {
    async fn challenge(
        &self,
        host: PlayerId,
        rival: PlayerId,
        terms: Terms,
    ) -> Result<Code, Failure> {
        challenges::make(self, host, rival, terms).await
    }
}

#[async_trait]
impl Ratings for Rivals {
    async fn of(&self, player: PlayerId) -> StoreResult<Option<Rating>> {
        ratings::queries::shown(&self.db, player).await
    }
}

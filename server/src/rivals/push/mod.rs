//! Web Push: tells a player who is not looking that a room waits for them, or a game has ended.
//!
//! A notification is sent from a task of its own, so neither a move nor another event waits for a
//! push service. One that cannot be delivered in a few tries is dropped: the inbox still has it.

mod crypto;
mod queries;
mod routes;
mod sender;
mod services;
mod words;

use std::{sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use tokio::{sync::Semaphore, time::sleep};

use self::{
    crypto::ServerKey,
    queries::Subscription,
    sender::{Reply, Sender},
};
pub use self::{routes::routes, services::PushService};
use super::inbox;
use crate::{
    actor::Host,
    base::{ids::PlayerId, tasks::Tasks},
    players::Players,
    rooms::{self, GameEndMissed, PlayerCalled},
    store::{Db, StoreResult},
};

const TRIES: u32 = 3;
/// The wait before the first retry. It doubles after each failure, unless the service names a wait of its own.
const FIRST_RETRY: Duration = Duration::from_secs(5);
/// A service that asks for a longer wait is not tried again.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// Bounds the sockets and memory that a push service which hangs can hold.
const MAX_PENDING: usize = 256;

/// What a notification is about.
#[derive(Clone)]
enum Call {
    Awaited(PlayerCalled),
    GameEnded(GameEndMissed),
}

impl Call {
    /// The player, and whether they had a connection to the room.
    fn recipient(&self) -> (PlayerId, bool) {
        match *self {
            Self::Awaited(PlayerCalled { player, present, .. })
            | Self::GameEnded(GameEndMissed { player, present, .. }) => (player, present),
        }
    }
}

pub struct Push {
    db: Db,
    players: Arc<Players>,
    services: Vec<PushService>,
    sender: Sender,
    pending: Arc<Semaphore>,
    tasks: Tasks,
}

impl Push {
    pub async fn new(
        db: Db,
        host: &Host,
        players: Arc<Players>,
        services: Vec<PushService>,
        tasks: Tasks,
    ) -> StoreResult<Arc<Self>> {
        let sender = Sender::new(ServerKey::read(&queries::key(&db).await?)?);
        let pending = Arc::new(Semaphore::new(MAX_PENDING));
        let push = Arc::new(Self { db, players, services, sender, pending, tasks });
        let consumer = Arc::clone(&push);
        host.events.subscribe("push", move |called, _| {
            Arc::clone(&consumer).consume(Call::Awaited(called))
        });
        let consumer = Arc::clone(&push);
        host.events.subscribe("push", move |missed, _| {
            Arc::clone(&consumer).consume(Call::GameEnded(missed))
        });
        routes::add_to_export(&push);
        Ok(push)
    }

    fn allows(&self, endpoint: &str) -> bool {
        self.services.iter().any(|service| service.serves(endpoint))
    }

    async fn consume(self: Arc<Self>, called: Call) -> Result<(), ErrorCode> {
        for subscription in queries::lasting(&self.db, called.recipient().0).await? {
            // The operator may have taken this service off the list since the device subscribed.
            if !self.allows(&subscription.endpoint) {
                continue;
            }
            let Ok(permit) = Arc::clone(&self.pending).try_acquire_owned() else {
                count("dropped");
                continue;
            };
            let (push, called) = (Arc::clone(&self), called.clone());
            self.tasks.spawn(async move {
                count(push.deliver(&called, &subscription).await.unwrap_or("dropped"));
                drop(permit);
            });
        }
        Ok(())
    }

    /// Gives what came of it, for the metrics.
    async fn deliver(&self, called: &Call, to: &Subscription) -> Result<&'static str, ErrorCode> {
        for tried in 0..TRIES {
            let Some(message) = self.message(called, to).await? else { return Ok("unneeded") };
            let wait = match self.sender.send(to, &message).await {
                Reply::Taken => return Ok("sent"),
                Reply::Gone => {
                    queries::remove_endpoint(&self.db, &to.endpoint).await?;
                    return Ok("gone");
                }
                Reply::Refused => break,
                Reply::Later(asked) => asked.unwrap_or(FIRST_RETRY * 2_u32.pow(tried)),
            };
            if wait > LONGEST_WAIT || tried + 1 == TRIES {
                break;
            }
            sleep(wait).await;
        }
        Ok("failed")
    }

    /// Made anew for each try. None if the player is looking, or the room no longer waits for them.
    async fn message(
        &self,
        called: &Call,
        to: &Subscription,
    ) -> Result<Option<words::Message>, ErrorCode> {
        let (db, (player, present)) = (&self.db, called.recipient());
        // A client that has only the room's socket cannot say that its page is hidden, so it counts as looking.
        if self.players.channel.is_looking(player).await?.unwrap_or(present) {
            return Ok(None);
        }
        let called = match called {
            Call::Awaited(called) => called,
            Call::GameEnded(missed) => {
                let unread = inbox::endings(db, &self.players, player, u32::MAX).await?;
                let ending = unread.iter().find(|it| it.code == missed.code && it.game.is_some());
                return Ok(ending.map(|ending| words::game_ended(ending, &to.language)));
            }
        };
        let Some(id) = rooms::queries::find(db, called.code).await? else { return Ok(None) };
        let Some(room) = rooms::queries::read(db, id).await? else { return Ok(None) };
        // If the room now waits for something else, that has caused its own notification.
        if room.awaits_from(player) != Some(called.awaited) {
            return Ok(None);
        }
        let Some(kind) = inbox::kind(&room, player) else { return Ok(None) };
        let people = self.players.directory.people(room.people()).await?;
        let item = inbox::item(kind, &room, player, &people);
        Ok(item.map(|item| words::message(&item, called.reminder, &to.language)))
    }
}

fn count(outcome: &'static str) {
    metrics::counter!("cuatro_pushes_total", "outcome" => outcome).increment(1);
}

//! Classes: a teacher's pupils for a term, with their cards, homework, questions and league.
//!
//! A pupil is an ordinary player whose key is a card. The class is their circle in
//! [`players`](crate::players), which is what hides their names and keeps strangers away. All else
//! is rows, so there is no actor: any node answers any request.

mod access;
mod deletion;
mod fence;
mod homework;
mod league;
mod marking;
mod own_data;
mod pasted;
mod progress;
mod pupils;
mod queries;
mod question;
mod record;
mod report;
mod routes;
mod settings;
mod solution;

use std::{fmt, future::ready, sync::Arc};

use cuatro_protocol::{classes::ClassSummary, me::MeMessage};
use rand::Rng;

pub use self::{fence::guard_public_lists, routes::routes};
use crate::{
    actor::Host,
    base::{ids::PlayerId, tasks::Tasks},
    coach::Coach,
    players::Players,
    rooms::Rooms,
    store::{Db, Value},
    tournaments::Tournaments,
};

/// The broadcast that tells a class's pupils, on every node, to read it again.
const NEWS: &str = "class_news";

/// The most characters in a class's name or an assignment's title.
const MAX_TITLE_CHARS: usize = 60;

/// The longest body that holds pasted text, such as a register with all its columns.
const MAX_PASTED_BYTES: usize = 64 * 1024;

/// The id of a class, an assignment or a question. Random, so that nodes need not agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct Id(i64);

impl Id {
    fn random() -> Self {
        Self(rand::rng().random_range(1..i64::MAX))
    }

    fn parse(text: &str) -> Option<Self> {
        i64::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Self {
        id.0.into()
    }
}

pub struct Classes {
    db: Db,
    host: Arc<Host>,
    players: Arc<Players>,
    coach: Arc<Coach>,
    tournaments: Arc<Tournaments>,
}

impl Classes {
    pub fn new(
        db: Db,
        host: &Arc<Host>,
        players: Arc<Players>,
        rooms: &Rooms,
        coach: Arc<Coach>,
        tournaments: Arc<Tournaments>,
    ) -> Arc<Self> {
        let channel = Arc::clone(&players.channel);
        host.listen(NEWS, move |(pupils, class): (Vec<PlayerId>, ClassSummary)| {
            channel.send_here(&pupils, &MeMessage::Class(class));
            ready(Ok(()))
        });
        let classes = Arc::new(Self { db, host: Arc::clone(host), players, coach, tournaments });
        fence::register(&classes);
        homework::register(&classes);
        league::register(&classes);
        record::register(&classes, rooms);
        own_data::register(&classes);
        deletion::register(&classes);
        classes
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        record::review_games(self, tasks);
    }

    /// Has the pupils' pages read their class again. The change is stored already, and a page also
    /// reads it whenever it reconnects, so a failure here does not fail the request.
    async fn tell_pupils(&self, class: Id) {
        let read =
            tokio::try_join!(queries::pupils(&self.db, class), queries::summary(&self.db, class));
        if let Ok((pupils, Some(class))) = read {
            let _ = self.host.broadcast::<()>(NEWS, &(pupils, class)).await;
        }
    }
}

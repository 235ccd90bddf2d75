//! Moderation: the owner's routes and commands, players' reports, and the notice to everyone.

mod accuracy;
mod acts;
pub mod backups;
pub mod check;
pub mod command;
mod hard_moves;
pub mod hosting;
mod keys;
mod log;
mod notice;
mod overview;
mod reports;
mod routes;

use std::{sync::Arc, time::Duration};

use self::notice::NoticeBoard;
pub use self::routes::routes;
use crate::{
    actor::Host,
    ai::Ai,
    base::time::{self, Millis},
    net::Net,
    players::Players,
    rooms::Rooms,
    store::{Db, StoreResult},
    tournaments::Tournaments,
};

/// Changes are broadcast at once. Reloading this often catches a broadcast that this node missed,
/// and takes down a notice that has expired.
const RELOAD: Duration = Duration::from_secs(10);

const LOG_SWEEP: Duration = Duration::from_secs(60 * 60);

/// The parts that moderation acts on.
pub struct Parts {
    pub db: Db,
    pub host: Arc<Host>,
    pub hosting: hosting::Hosting,
    pub net: Arc<Net>,
    pub players: Arc<Players>,
    pub rooms: Arc<Rooms>,
    pub tournaments: Arc<Tournaments>,
}

pub struct Admin {
    parts: Parts,
    notice: Arc<NoticeBoard>,
    started_ms: Millis,
}

impl Admin {
    pub async fn new(parts: Parts) -> StoreResult<Arc<Self>> {
        let notice = NoticeBoard::new(parts.db.clone(), &parts.host, parts.players.channel.clone());
        let admin = Arc::new(Self { parts, notice, started_ms: time::wall() });
        admin.reload().await?;
        overview::answer_for_this_node(&admin);
        reports::add_to_export(&admin.parts.db, &admin.parts.players);
        accuracy::queue_rated_games(&admin.parts.db, &admin.parts.host);
        Ok(admin)
    }

    pub fn start(self: &Arc<Self>, ai: Arc<Ai>) {
        let tasks = &self.parts.net.tasks;
        tasks.every(RELOAD, Arc::clone(self), |admin| async move { Ok(admin.reload().await?) });
        tasks.every(LOG_SWEEP, self.parts.db.clone(), |db| async move {
            Ok(db.write(log::forget_old_names(time::wall())).await?)
        });
        accuracy::work_through_queue(self.parts.db.clone(), ai, tasks);
    }

    async fn reload(&self) -> StoreResult<()> {
        self.parts.players.marks.reload(&self.parts.db).await?;
        self.notice.reload().await
    }
}

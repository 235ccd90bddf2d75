//! What the solver says of a game or a position, and what a player can learn from it: reviews with reasons, the
//! analysis board and its studies, hints, puzzles, the trainer and progress.

mod for_features;
pub mod lessons;
mod mistakes;
mod positions;
mod progress;
mod puzzles;
mod reviews;
mod routes;
mod stored;
pub mod studies;
mod trainer;
mod verdicts;
mod wire;

use std::{sync::Arc, time::Duration};

use self::reviews::Reviews;
pub use self::{
    mistakes::{MistakeCounts, mistake_words},
    progress::shows_skill,
    puzzles::{Tried, TryOutcome, draw_puzzles},
    routes::routes,
};
use crate::{
    ai::{Ai, Asker},
    base::{hooks::Hooks, ids::PlayerId, tasks::Tasks},
    net::Caller,
    players::Players,
    rooms::Rooms,
    store::{Db, Sql, sql},
};

pub struct Coach {
    db: Db,
    ai: Arc<Ai>,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    reviews: Arc<Reviews>,
    /// Whether a player may have a position of their choosing solved.
    analysis: bool,
    try_watchers: Hooks<puzzles::TryWatcher>,
    homework_checks: Hooks<puzzles::HomeworkCheck>,
}

impl Coach {
    /// A review that nobody has asked about for `unwanted` is dropped.
    pub fn new(
        db: Db,
        ai: Arc<Ai>,
        players: Arc<Players>,
        rooms: Arc<Rooms>,
        tasks: Tasks,
        analysis: bool,
        unwanted: Duration,
    ) -> Arc<Self> {
        let reviews = Arc::new(Reviews::new(db.clone(), Arc::clone(&ai), tasks, unwanted));
        puzzles::add_to_export(db.clone(), &players);
        lessons::register(db.clone(), &players);
        studies::register(db.clone(), &players);
        trainer::register(db.clone(), &players);
        // After three finished games or solved puzzles, a player has progress to lose, and is offered a key.
        players.offer_key_when(
            "EXISTS (SELECT 1 FROM games
                     WHERE (person1 = $1 OR person2 = $1) AND NOT aborted LIMIT 1 OFFSET 2)",
        );
        players.offer_key_when(
            "EXISTS (SELECT 1 FROM puzzle_tries WHERE player = $1 AND solved LIMIT 1 OFFSET 2)",
        );
        players.clear_before_deleting(
            "DELETE FROM puzzle_tries WHERE player = $1 AND puzzle IN
                 (SELECT puzzle FROM puzzle_tries WHERE player = $1 LIMIT $2) RETURNING player",
        );
        let (try_watchers, homework_checks) = Default::default();
        Arc::new(Self { db, ai, players, rooms, reviews, analysis, try_watchers, homework_checks })
    }
}

/// Stops a player who has something stored from expiring as an idle guest.
fn keep(player: PlayerId) -> Sql {
    sql!("UPDATE players SET kept = true WHERE id = $1 AND NOT kept", player)
}

fn asker(caller: &Caller) -> Asker {
    Asker::new(caller.address, caller.device())
}

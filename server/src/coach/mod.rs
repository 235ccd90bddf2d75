//! The solver's word on a finished game or on a position.

mod for_features;
mod reviews;
mod routes;

use std::{sync::Arc, time::Duration};

use self::reviews::Reviews;
pub use self::routes::routes;
use crate::{ai::Ai, base::tasks::Tasks, rooms::Rooms, store::Db};

pub struct Coach {
    db: Db,
    ai: Arc<Ai>,
    rooms: Arc<Rooms>,
    reviews: Arc<Reviews>,
    /// Whether a player may have a position of their choosing solved.
    analysis: bool,
}

impl Coach {
    /// A review that nobody has asked about for `unwanted` is dropped.
    pub fn new(
        db: Db,
        ai: Arc<Ai>,
        rooms: Arc<Rooms>,
        tasks: Tasks,
        analysis: bool,
        unwanted: Duration,
    ) -> Arc<Self> {
        let reviews = Arc::new(Reviews::new(db.clone(), Arc::clone(&ai), tasks, unwanted));
        Arc::new(Self { db, ai, rooms, reviews, analysis })
    }
}

//! Puzzles: the built-in ones, which have a rating, and a player's own mistakes.

mod anonymous;
mod built_in;
mod calendar;
mod for_features;
mod own;
pub mod queries;
pub mod record;
mod routes;
mod task;

pub use self::{
    calendar::Calendar,
    for_features::{HomeworkCheck, Tried, TryOutcome, TryWatcher, draw_puzzles},
    own::Own,
    routes::routes,
};
use crate::{players::Players, store::Db};

pub fn add_to_export(db: Db, players: &Players) {
    players.export.add("puzzles", move |player| {
        let db = db.clone();
        async move { queries::tries(&db, player).await }
    });
}

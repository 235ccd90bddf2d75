//! Finished games, and what they add up to: a history, statistics and leaderboards.

pub mod queries;
mod record;
mod routes;
mod text;

pub use self::{
    record::{GameFinished, GameRecord},
    routes::{add_to_profile_and_export, find, finished, routes},
};

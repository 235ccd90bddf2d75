//! A cluster on loopback, ways to hurt it, and a checker of what its clients were told meanwhile.

pub mod calm;
pub mod chaos;
mod checker;
mod crowd;
mod database;
mod haproxy;
mod nodes;
mod programs;
mod watch;

pub use checker::Violation;
pub use database::{Bouncer, Database, PASSWORD};
pub use nodes::Nodes;
pub use programs::signal;
pub use watch::Pauses;

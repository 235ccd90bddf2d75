//! A cluster on loopback, and ways to hurt it.

mod database;
mod programs;

pub use database::{Bouncer, Database, PASSWORD};

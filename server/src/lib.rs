//! The server inside the `cuatro` binary.
//!
//! Internal: nothing here is offered to other programs, which use `cuatro-client` and
//! `cuatro-protocol`. Any of it may change in any release.
//!
//! A move's way is `socket` → `rooms` (one task a room) → `room` (the pure rules) → `store` →
//! every socket of the room.

#![doc(hidden)]

mod accept;
mod address;
mod app;
mod backup;
mod board;
mod chores;
mod cluster;
mod config;
mod copy;
mod folder;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod http;
mod ids;
mod limits;
mod lobby;
mod machine;
mod names;
mod refusal;
mod room;
mod rooms;
mod score;
mod server;
mod socket;
mod store;
mod telemetry;
mod time;

pub use address::PublicUrl;
pub use backup::{BackupError, backup};
pub use cluster::Advertised;
pub use config::{Config, Timing};
pub use copy::{CopyError, copy};
pub use folder::{Holder, holder};
pub use server::{Server, StartError};
pub use store::postgres::copy::Progress;

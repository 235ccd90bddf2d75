//! The server inside the `cuatro` binary.
//!
//! Internal: nothing here is offered to other programs, which use `cuatro-client` and
//! `cuatro-protocol`. Any of it may change in any release.
//!
//! The modules are arranged in floors, and a module imports only from lower ones. `server` wires them together, and
//! docs/contributors/architecture.md gives the reasons.

#![doc(hidden)]

mod actor;
mod admin;
mod ai;
mod base;
mod bots;
mod classes;
mod cluster;
mod coach;
mod config;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod lobby;
mod net;
mod pages;
mod players;
mod rivals;
mod rooms;
mod server;
mod status;
mod store;
mod tournaments;

pub use admin::{
    check::{Findings, check},
    command::Owner,
};
pub use cluster::Advertised;
pub use config::{Config, Timing};
pub use net::{
    address::PublicUrl,
    tls::{Domain, Https},
};
pub use rivals::push::PushService;
pub use server::{Server, StartError};
pub use store::{
    backup::{BackupError, backup},
    copy::{CopyError, copy},
    folder::{FolderError, Holder, holder},
    outside::Location,
    postgres::copy::Progress,
    restore::{RestoreError, restore, restore_latest},
};
pub use url::Url;

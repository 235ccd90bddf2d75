//! The server, tested from outside: the real binary, over real sockets.

#[path = "../common/blocks.rs"]
mod blocks;
#[path = "../common/class.rs"]
mod class;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/deletion.rs"]
mod deletion;
#[path = "../common/jar.rs"]
mod jar;
#[path = "../common/owner.rs"]
mod owner;
#[path = "../common/rated.rs"]
mod rated;
#[path = "../common/who_sees_whom.rs"]
mod who_sees_whom;
#[path = "../common/wire.rs"]
mod wire;

mod backups;
mod boards;
mod channel;
mod classes;
mod clocks;
mod coach;
mod crowd;
mod desktop;
mod devices;
mod durability;
mod endings;
mod faults;
mod https;
mod identity;
mod invitations;
mod keys;
mod limits;
mod machine;
mod moderation;
mod offers;
mod operations;
mod owner_access;
mod pages;
mod pictures;
mod playing;
mod privacy;
mod promises;
mod proxies;
mod puzzles;
mod quick_match;
mod refusals;
mod reviews;
mod rivals;
mod routes;
mod terms;
mod tournaments;
mod training;
mod upkeep;
mod watching;

/// What nearly every test file needs.
mod prelude {
    pub use serde_json::{Value, json};

    pub use crate::{common::Server, wire::*};
}

//! Actors: stored state that one task of one node owns, loaded when someone asks for it.
//!
//! A feature implements [`Actor`], registers it with the [`Host`], and reaches it from any node
//! through [`Actors`]. Its [`State`] is saved through [`Durable`], together with the [`events`]
//! that it has for other features.

mod behaviour;
mod durable;
pub mod events;
mod handle;
mod host;
mod mail;
mod ownership;
mod pauses;
mod registry;
mod run;
pub mod snapshot;
mod socket;

#[cfg(test)]
mod tests;

pub use self::{
    behaviour::{Actor, Status},
    durable::Durable,
    handle::Actors,
    host::Host,
    mail::{Input, Mail, MemberId, Membership, Reply},
    ownership::{Alone, Ownership, Peer},
    snapshot::State,
};

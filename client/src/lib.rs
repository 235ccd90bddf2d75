//! Connects bots and clients to a Cuatro en raya (Four in a Row) server.
//!
//! A [`Client`] is one player at one server. It opens a [`Room`], which keeps the room's state,
//! reconnects by itself and resends a move that the server has not acknowledged.
//!
//! ```no_run
//! use cuatro_client::{Client, protocol::{Level, api::NewRoom}};
//!
//! # async fn bot() -> Result<(), cuatro_client::Error> {
//! let mut client = Client::new("http://localhost:4444")?;
//! client.sign_in(Some("Leftie")).await?;
//! let link = client.create_room(&NewRoom::against(Level::Easy)).await?;
//! let mut room = client.join(link.code).await?;
//! while let Some(game) = room.turn().await? {
//!     let leftmost = game.open_columns().next().expect("a game under way has room");
//!     room.play(leftmost);
//! }
//! println!("{:?}", room.state().game.result);
//! # Ok(()) }
//! ```
//!
//! Everything here needs a tokio runtime. `https://` servers are checked against the system's
//! certificates, or against those in the file that `SSL_CERT_FILE` names.

mod address;
mod client;
mod endpoint;
mod error;
mod http;
#[doc(hidden)]
pub mod internal;
mod lobby;
mod room;
mod socket;
mod transport;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod terminal;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

/// Compiles the guide's example.
#[cfg(doctest)]
#[doc = include_str!("../../docs/programmers/bots.md")]
struct Guide;

pub use client::Client;
pub use cuatro_protocol as protocol;
pub use error::Error;
pub use lobby::Lobby;
pub use room::Room;
pub use socket::Event;

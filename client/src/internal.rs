//! Internal: what our own binary needs. Any release may change it.

use cuatro_protocol::{Board, ErrorCode, bots::BotBoards};
use reqwest::Method;
use serde::de::DeserializeOwned;

use crate::{
    client::{Client, json},
    error::{self, Error},
    http,
    room::Room,
    socket::{Event, ReconnectingSocket},
};

/// A socket that is only listened to, such as `/ws/me`. It reconnects by itself.
pub struct Feed<M>(ReconnectingSocket<M>);

impl<M: DeserializeOwned + Send + 'static> Feed<M> {
    /// Connects to `/ws/NAME`.
    pub async fn open(client: &Client, name: &str) -> Result<Self, Error> {
        ReconnectingSocket::open(&client.endpoint, name).await.map(Self)
    }

    /// Waits for the next event. An error is final. Cancel safe.
    pub async fn next(&mut self) -> Result<Event<M>, Error> {
        self.0.next().await
    }
}

/// Tells the server which boards a bot plays on besides 7 × 6.
pub async fn take_boards(client: &Client, boards: &[Board]) -> Result<(), Error> {
    let body = BotBoards { boards: boards.iter().map(|board| board.name()).collect() };
    http::request(&client.endpoint, Method::PUT, "/api/me/boards", json(&body)).await
}

/// Whether the same request may succeed a little later.
pub fn is_transient(code: ErrorCode) -> bool {
    error::is_transient(code)
}

/// Whether the server has yet to acknowledge a move.
pub fn move_pending(room: &Room) -> bool {
    room.move_pending()
}

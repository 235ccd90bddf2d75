//! One connection to a room, player or spectator, with every message checked.

use std::convert::Infallible;

use cuatro_protocol::{
    Code, ErrorCode,
    room::{ClientMessage, ServerMessage, State},
};

use crate::{Fault, Target, fault::with_timeout, referee::Referee, socket::RoomSocket};

/// A socket and its referee.
pub struct Client {
    socket: RoomSocket,
    referee: Referee,
    code: Code,
    token: Option<String>,
}

impl Client {
    /// Connects to the room `code`, and waits for its `state`.
    pub async fn join(target: &Target, code: Code, token: Option<String>) -> Result<Self, Fault> {
        let (socket, state) = connect(target, code, token.as_deref()).await?;
        Ok(Self { socket, referee: Referee::new(state)?, code, token })
    }

    /// Connects again. The room must still hold all that this client was told.
    pub async fn rejoin(&mut self, target: &Target) -> Result<(), Fault> {
        let (socket, state) = connect(target, self.code, self.token.as_deref()).await?;
        self.socket = socket;
        self.referee.state(state)
    }

    /// The room, as far as this client has read.
    pub fn state(&self) -> &State {
        &self.referee.state
    }

    /// The token that it joined with.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Sends a message.
    pub async fn send(&mut self, message: ClientMessage) -> Result<(), Fault> {
        self.socket.send(&message).await
    }

    /// Reads until the room is as `wanted` says. Safe to cancel.
    pub async fn until(&mut self, wanted: impl Fn(&State) -> bool) -> Result<(), Fault> {
        while !wanted(self.state()) {
            self.read().await?;
        }
        Ok(())
    }

    /// Reads, checks and answers heartbeats until something fails. Safe to cancel.
    pub async fn listen(&mut self) -> Result<Infallible, Fault> {
        loop {
            self.read().await?;
        }
    }

    async fn read(&mut self) -> Result<(), Fault> {
        match self.socket.receive().await? {
            ServerMessage::State(state) => self.referee.state(*state),
            ServerMessage::Moved(moved) => self.referee.moved(&moved),
            ServerMessage::Presence(_) | ServerMessage::Hover(_) => Ok(()),
            other => Err(unasked(&other)),
        }
    }
}

async fn connect(
    target: &Target,
    code: Code,
    token: Option<&str>,
) -> Result<(RoomSocket, State), Fault> {
    // Boxed, so that the handshake does not swell the future of every table.
    Box::pin(with_timeout(async {
        let mut socket = RoomSocket::open(target, code, token).await?;
        match socket.receive().await? {
            ServerMessage::State(state) => Ok((socket, *state)),
            other => Err(unasked(&other)),
        }
    }))
    .await
}

/// The generator sends nothing that deserves a refusal, unless the store is away.
fn unasked(message: &ServerMessage) -> Fault {
    match message {
        ServerMessage::Error(failure) if failure.code == ErrorCode::Unavailable => {
            Fault::lost(failure)
        }
        _ => Fault::Wrong(format!("unexpected {message:?}")),
    }
}

//! A stay in one room: the connection, and the scene that it keeps current.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Column, ErrorCode, Seat,
    room::{ClientMessage, ServerMessage},
};

use super::{
    face::{Flow, Stop},
    scene::{News, Scene},
    session::Session,
};
use crate::{Event, Room};

/// How long leaving waits for the answer to the last thing sent.
const LAST_WORD: Duration = Duration::from_secs(3);

pub struct Visit {
    pub session: Session,
    pub scene: Scene,
    /// Whether a face has shown this room yet.
    pub introduced: bool,
    room: Room,
    /// Messages that a `state` or an `error` has yet to answer.
    unanswered: usize,
}

impl Visit {
    pub fn new(session: Session, room: Room) -> Self {
        let mut scene = Scene::new(session.lang, room.state().clone(), Instant::now());
        scene.presence = Some(room.presence()).filter(|heard| *heard != Default::default());
        scene.has_identity = session.client.token().is_some();
        Self { session, scene, introduced: false, room, unanswered: 0 }
    }

    /// Waits for the room's next event, and says what it changed. Cancel safe.
    pub async fn next(&mut self) -> Flow<Vec<News>> {
        let event = match self.room.next().await {
            Ok(event) => event,
            // Only the host can close a room, so for them it is no failure.
            Err(error) if error.code() == Some(ErrorCode::RoomClosed) && self.hosting() => {
                return Err(Stop::Back);
            }
            Err(error) => return Err(self.session.failed(error)),
        };
        match &event {
            // The close that follows says the same.
            Event::Message(ServerMessage::Error(failure))
                if matches!(failure.code, ErrorCode::RoomClosed | ErrorCode::NoSuchRoom) =>
            {
                return Ok(Vec::new());
            }
            Event::Message(ServerMessage::State(_) | ServerMessage::Error(_)) => {
                self.unanswered = self.unanswered.saturating_sub(1);
            }
            // What was lost gets no answer but the next connection's `state`.
            Event::Disconnected => self.unanswered = self.unanswered.min(1),
            _ => {}
        }
        self.scene.dropping = self.room.move_pending();
        Ok(self.scene.follow(event, Instant::now()))
    }

    fn hosting(&self) -> bool {
        self.scene.own_seat() == Some(Seat::One)
    }

    /// Keeps the scene current while something else is on show. Returns only to fail.
    pub async fn keep_up(&mut self) -> Flow {
        loop {
            self.next().await?;
        }
    }

    pub fn drop_disc(&mut self, column: Column) {
        self.room.play(column);
        self.scene.dropping = true;
    }

    pub fn send(&mut self, messages: Vec<ClientMessage>) {
        for message in messages {
            let passing =
                matches!(message, ClientMessage::Hover { .. } | ClientMessage::React { .. });
            self.unanswered += usize::from(!passing);
            self.room.send(message);
        }
    }

    /// Whether the server has answered everything sent.
    pub fn settled(&self) -> bool {
        self.unanswered == 0 && !self.scene.dropping
    }

    /// Gives a move or a resignation made just before leaving the time to arrive.
    pub async fn leave(mut self) {
        let settle =
            async { while self.scene.connected && !self.settled() && self.next().await.is_ok() {} };
        let _ = tokio::time::timeout(LAST_WORD, settle).await;
    }
}

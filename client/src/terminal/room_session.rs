//! An open room: the connection, and the model that it keeps current.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Code, Column, ErrorCode, Seat,
    api::NewRoom,
    room::{ClientMessage, ServerMessage},
};

use super::{
    flow::{Flow, Stop},
    room_model::{Announcement, RoomModel},
    session::Session,
};
use crate::{Event, Room};

/// How long leaving waits for the answer to the last thing sent.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct RoomSession {
    pub session: Session,
    pub model: RoomModel,
    /// Whether the user interface has shown this room yet.
    pub introduced: bool,
    connection: Room,
    /// Messages that a `state` or an `error` has yet to answer.
    unanswered: usize,
}

impl RoomSession {
    pub fn new(session: Session, connection: Room) -> Self {
        let mut model = RoomModel::new(session.lang, connection.state().clone(), Instant::now());
        model.presence = Some(connection.presence()).filter(|heard| *heard != Default::default());
        model.has_identity = session.client.token().is_some();
        Self { session, model, introduced: false, connection, unanswered: 0 }
    }

    /// Opens a room without taking a seat.
    pub async fn open(session: &Session, code: Code) -> Flow<Self> {
        let connection = session.client.join(code).await.map_err(|error| session.failed(error))?;
        Ok(Self::new(session.clone(), connection))
    }

    /// Takes the free seat of a room, or the user's own.
    pub async fn sit(session: &Session, code: Code) -> Flow<Self> {
        let mut connection =
            session.client.join(code).await.map_err(|error| session.failed(error))?;
        let Err(error) = connection.sit().await else {
            return Ok(Self::new(session.clone(), connection));
        };
        let link = format!("{}/r/{code}", session.client.url());
        Err(match error.code() {
            Some(ErrorCode::SeatTaken) => Stop::Failed(session.lang.room_full(link)),
            Some(ErrorCode::WatchOnly) => Stop::Failed(session.lang.link_only_watches(link)),
            _ => session.failed(error),
        })
    }

    /// Creates a room, or reopens a saved one. If its last game is over, this starts the next, and
    /// also returns a line that says how the last one ended.
    pub async fn host(session: &Session, new: NewRoom) -> Flow<(Self, Option<String>)> {
        let (client, lang) = (&session.client, session.lang);
        let enter = async {
            let mut connection = client.join(client.create_room(&new).await?.code).await?;
            let last = RoomModel::new(lang, connection.state().clone(), Instant::now());
            let ended = last.state.game.result.is_some().then(|| lang.last_game(last.status()));
            if ended.is_some() {
                connection.rematch().await?;
            }
            Ok((Self::new(session.clone(), connection), ended))
        };
        enter.await.map_err(|error| session.failed(error))
    }

    /// Waits for the room's next event, and says what it changed. Cancel safe.
    pub async fn next(&mut self) -> Flow<Vec<Announcement>> {
        let event = match self.connection.next().await {
            Ok(event) => event,
            // Only the host can close a room, so for them it is no failure.
            Err(error) if error.code() == Some(ErrorCode::RoomClosed) && self.hosting() => {
                return Err(Stop::Back);
            }
            Err(error) => return Err(self.session.failed(error)),
        };
        match &event {
            // The socket closes next, which reports the same error.
            Event::Message(ServerMessage::Error(failure))
                if matches!(failure.code, ErrorCode::RoomClosed | ErrorCode::NoSuchRoom) =>
            {
                return Ok(Vec::new());
            }
            Event::Message(ServerMessage::State(_) | ServerMessage::Error(_)) => {
                self.unanswered = self.unanswered.saturating_sub(1);
            }
            // Messages lost with the socket get one answer in all: the next `state`.
            Event::Disconnected => self.unanswered = self.unanswered.min(1),
            _ => {}
        }
        self.model.move_pending = self.connection.move_pending();
        Ok(self.model.follow(event, Instant::now()))
    }

    fn hosting(&self) -> bool {
        self.model.own_seat() == Some(Seat::One)
    }

    /// Keeps the model current while an overlay is open. Returns only with an error.
    pub async fn follow_silently(&mut self) -> Flow {
        loop {
            self.next().await?;
        }
    }

    pub fn drop_disc(&mut self, column: Column) {
        self.connection.play(column);
        self.model.move_pending = true;
    }

    pub fn send(&mut self, messages: Vec<ClientMessage>) {
        for message in messages {
            let has_no_answer =
                matches!(message, ClientMessage::Hover { .. } | ClientMessage::React { .. });
            self.unanswered += usize::from(!has_no_answer);
            self.connection.send(message);
        }
    }

    /// Whether the server has answered everything sent.
    pub fn all_answered(&self) -> bool {
        self.unanswered == 0 && !self.model.move_pending
    }

    /// Waits briefly for the server to acknowledge a last move or resignation.
    pub async fn leave(mut self) {
        let answered = async {
            while self.model.connected && !self.all_answered() && self.next().await.is_ok() {}
        };
        let _ = tokio::time::timeout(LEAVE_TIMEOUT, answered).await;
    }
}

//! An open room: the connection, and the model that it keeps current.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Board, Code, Column, ErrorCode, Failure,
    api::NewRoom,
    bots::BotStatus,
    room::{Action, ClientMessage, ServerMessage},
};

use tokio::sync::{mpsc, watch};

use super::{
    bot_wait,
    flow::{Flow, Stop},
    room_model::{Announcement, RoomModel},
    session::Session,
};
use crate::{Error, Event, Room};

/// How long leaving waits for the answer to the last thing sent.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct RoomSession {
    pub session: Session,
    pub model: RoomModel,
    /// Whether the user interface has shown this room yet.
    pub introduced: bool,
    connection: Room,
    bot_statuses: mpsc::Receiver<BotStatus>,
    /// How many sent messages a `state` or an `error` has yet to answer.
    unanswered: usize,
    /// The game that the user has resigned, until the server shows it as over.
    resigned: Option<u32>,
    /// The game whose resignation must be sent again, because the connection was lost since.
    resend: Option<u32>,
    /// Whether the user has asked to close the room.
    closing: bool,
    /// True while a spectator looks at an earlier move or at an overlay. TV then keeps this game.
    pub browsing: watch::Sender<bool>,
}

/// Whether to ask the user before sitting. A code does not say which board it is for, so they get
/// to see any unusual one first.
fn asks_first(room: &Room) -> bool {
    let state = room.state();
    state.board != Board::CLASSIC && state.allows(Action::Sit)
}

impl RoomSession {
    pub fn new(session: Session, connection: Room) -> Self {
        let mut model = RoomModel::new(session.lang, connection.state().clone(), Instant::now());
        model.presence = Some(connection.presence()).filter(|heard| *heard != Default::default());
        model.has_identity = session.client.token().is_some();
        Self {
            bot_statuses: bot_wait::follow(&session.client, &model.state),
            session,
            model,
            introduced: false,
            connection,
            unanswered: 0,
            resigned: None,
            resend: None,
            closing: false,
            browsing: watch::Sender::new(false),
        }
    }

    /// Opens a room without taking a seat.
    pub async fn open(session: &Session, code: Code) -> Flow<Self> {
        let connection = session.client.join(code).await.map_err(|error| session.failed(error))?;
        Ok(Self::new(session.clone(), connection))
    }

    /// Opens a room, and takes a seat if `sit`. `None` if no room has that code.
    pub async fn find(session: &Session, code: Code, sit: bool) -> Flow<Option<Self>> {
        match session.client.join(code).await {
            Ok(connection) if sit && !asks_first(&connection) => {
                Self::sit(session, connection).await.map(Some)
            }
            Ok(connection) => Ok(Some(Self::new(session.clone(), connection))),
            Err(Error::Refused(Failure { code: ErrorCode::NoSuchRoom, cause: None, .. })) => {
                Ok(None)
            }
            Err(error) => Err(session.failed(error)),
        }
    }

    /// Takes the free seat of a room, or the user's own.
    async fn sit(session: &Session, mut connection: Room) -> Flow<Self> {
        let code = connection.state().code;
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
        if !self.model.seat_free() {
            self.bot_statuses.close();
        }
        let event = tokio::select! {
            event = self.connection.next() => event,
            Some(status) = self.bot_statuses.recv() => {
                self.model.bot_status = Some(status);
                return Ok(Vec::new());
            }
        };
        let event = match event {
            Ok(event) => event,
            // The user closed the room themselves, so this is not a failure.
            Err(error) if error.code() == Some(ErrorCode::RoomClosed) && self.closing => {
                return Err(Stop::Back);
            }
            Err(error) => return Err(self.session.failed(error)),
        };
        match &event {
            // The socket closes next, which reports the same error.
            Event::Message(ServerMessage::Error(Failure {
                code: ErrorCode::NoSuchRoom,
                cause: None,
                ..
            })) => return Ok(Vec::new()),
            // The room is closed, and this says why.
            Event::Message(ServerMessage::Error(failure @ Failure { cause: Some(_), .. })) => {
                let line = self.model.lang.refusal(failure);
                return Err(if self.closing { Stop::Back } else { Stop::Failed(line) });
            }
            Event::Message(ServerMessage::State(_) | ServerMessage::Error(_)) => {
                self.unanswered = self.unanswered.saturating_sub(1);
            }
            // All the messages that were lost with the socket are answered by the next `state`.
            Event::Disconnected => {
                self.unanswered = self.unanswered.min(1);
                self.resend = self.resigned;
            }
            _ => {}
        }
        self.model.move_pending = self.connection.move_pending();
        let news = self.model.follow(event, Instant::now());
        let game = &self.model.state.game;
        self.resigned.take_if(|number| *number != game.number || game.result.is_some());
        // The resignation may have been lost with the old socket. It names its game, so a repeat is
        // harmless.
        if let Some(game) = self.resend.take_if(|_| self.model.connected).and(self.resigned) {
            self.send(vec![ClientMessage::Resign { game }]);
        }
        Ok(news)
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
            match message {
                ClientMessage::Resign { game } => self.resigned = Some(game),
                ClientMessage::CloseRoom => self.closing = true,
                _ => {}
            }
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

    /// Waits briefly for the server to acknowledge a last move or resignation. If it does not,
    /// returns a line that says so.
    pub async fn leave(mut self) -> Option<String> {
        let answered = async {
            while self.model.connected && !self.all_answered() && self.next().await.is_ok() {}
        };
        let _ = tokio::time::timeout(LEAVE_TIMEOUT, answered).await;
        match self.resigned {
            Some(_) if !self.all_answered() => Some(self.model.lang.resignation_unconfirmed()),
            _ => self.model.move_pending.then(|| self.model.lang.move_unconfirmed()),
        }
    }
}

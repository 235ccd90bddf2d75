use std::time::Duration;

use cuatro_protocol::{
    Code, Column, ErrorCode, Failure, Ref, Seat, WithRef,
    room::{ClientMessage, Game, Move, Presence, ServerMessage, State},
};
use tokio::time::{Instant, sleep_until};

use crate::{
    endpoint::Endpoint,
    error::{Error, is_transient},
    socket::{Event, ReconnectingSocket},
    transport,
};

/// The wait before repeating a request that the server was too busy for.
const RETRY: Duration = Duration::from_millis(500);

/// A connection to one room, and the room as it last stood. Dropping it disconnects.
///
/// A lost connection is retried with back-off for as long as the `Room` lives; only a room that is
/// gone ends it. The state advances inside [`Self::next`] and the methods that wait, never between
/// them, so a move is always made on the board that its player saw.
///
/// ```no_run
/// # async fn guest() -> Result<(), cuatro_client::Error> {
/// let (mut client, code) = cuatro_client::Client::from_link("http://localhost:4444/r/K7QM2XPD")?;
/// client.sign_in(None).await?;
/// let mut room = client.join(code).await?;
/// room.sit().await?;
/// while let Some(game) = room.turn().await? {
///     let column = game.open_columns().last().expect("a game under way has room");
///     room.play(column);
/// }
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Room {
    socket: ReconnectingSocket<ServerMessage>,
    state: State,
    presence: Presence,
    /// True from a lost connection until the `state` that starts the next one.
    outdated: bool,
    /// The request that the state does not show yet. It is safe to repeat, since the server takes a
    /// repeat as the same request.
    unacknowledged: Option<Request>,
    /// The `ref` of the latest request, which an error that refuses it repeats.
    reference: u64,
    retry_at: Option<Instant>,
}

#[derive(Clone, Copy, Debug)]
enum Request {
    Sit,
    Move(Move),
    Rematch { game: u32 },
}

impl Request {
    fn message(self) -> ClientMessage {
        match self {
            Self::Sit => ClientMessage::Sit,
            Self::Move(drop) => ClientMessage::Move(drop),
            Self::Rematch { game } => ClientMessage::Rematch { game },
        }
    }

    /// Whether the room is still as it was when this was asked.
    fn is_outstanding(self, state: &State) -> bool {
        let now = &state.game;
        match self {
            Self::Sit => state.you.is_empty(),
            Self::Move(drop) => now.result.is_none() && Move::on(now, drop.column) == drop,
            Self::Rematch { game } => {
                now.number == game && !now.offers.iter().any(|o| state.you.contains(&o.seat))
            }
        }
    }
}

impl Room {
    pub(crate) async fn open(endpoint: &Endpoint, code: Code) -> Result<Self, Error> {
        let mut socket = ReconnectingSocket::open(endpoint, code.as_str()).await?;
        let state = transport::with_timeout(async {
            loop {
                match socket.next().await? {
                    Event::Message(ServerMessage::State(state)) => return Ok(*state),
                    Event::Message(ServerMessage::Error(no)) => return Err(Error::Refused(no)),
                    _ => {}
                }
            }
        })
        .await?;
        socket.rename(state.code.as_str());
        let presence = Presence::default();
        Ok(Self {
            socket,
            state,
            presence,
            outdated: false,
            unacknowledged: None,
            reference: 0,
            retry_at: None,
        })
    }

    /// The room, with every event so far applied.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Who is connected, as last reported: nobody until the first `presence` event.
    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// Takes the free seat, or confirms the one that the player has.
    pub async fn sit(&mut self) -> Result<Seat, Error> {
        if self.state.you.is_empty() {
            self.request(Request::Sit);
        }
        self.until(|room| !room.state.you.is_empty()).await?;
        Ok(self.state.you[0])
    }

    /// Waits until it is this player's turn and gives the game, or `None` once the game is over.
    /// A refusal of anything sent before is an error, after which the room goes on.
    /// So is having no seat, or losing it: `not_seated`. Cancel safe.
    pub async fn turn(&mut self) -> Result<Option<&Game>, Error> {
        self.until(|room| {
            let to_act = room.state.your_turn() || room.state.game.result.is_some();
            to_act && !room.move_pending() || room.state.you.is_empty()
        })
        .await?;
        if self.state.you.is_empty() && self.state.game.result.is_none() {
            return Err(Error::Refused(Failure::new(
                ErrorCode::NotSeated,
                "you have no seat here",
            )));
        }
        Ok(Some(&self.state.game).filter(|game| game.result.is_none()))
    }

    /// Drops a disc on the board that [`Self::state`] shows. The move is repeated until the server
    /// stores or refuses it, and is never played twice or on another board.
    pub fn play(&mut self, column: Column) {
        self.request(Request::Move(Move::on(&self.state.game, column)));
    }

    /// Asks for the next game, and waits until it starts. If the rival declines, it goes on
    /// waiting, since they may still ask in turn.
    pub async fn rematch(&mut self) -> Result<(), Error> {
        let game = self.state.game.number;
        self.request(Request::Rematch { game });
        self.until(|room| room.state.game.number != game).await
    }

    /// Sends any message, once: at once, or when the connection is back.
    pub fn send(&mut self, message: ClientMessage) {
        self.socket.send(&message);
    }

    /// Waits for the next event, and applies it to the state. Messages older than the state are
    /// left out. An error is final: the room is closed, or its code is no longer good. Cancel safe.
    pub async fn next(&mut self) -> Result<Event<ServerMessage>, Error> {
        loop {
            let retry = sleep_until(self.retry_at.unwrap_or_else(Instant::now));
            tokio::select! {
                event = self.socket.next() => {
                    let event = event?;
                    if self.apply(&event) {
                        return Ok(event);
                    }
                }
                () = retry, if self.retry_at.is_some() => self.transmit(),
            }
        }
    }

    pub(crate) fn move_pending(&self) -> bool {
        matches!(self.unacknowledged, Some(Request::Move(_)))
    }

    async fn until(&mut self, done: impl Fn(&Self) -> bool) -> Result<(), Error> {
        while !done(self) {
            if let Event::Message(ServerMessage::Error(failure)) = self.next().await? {
                // A move that came too late is no error: the state already shows what happened
                // first.
                let late = matches!(failure.code, ErrorCode::StaleMove | ErrorCode::GameOver);
                if !late && !is_transient(failure.code) {
                    return Err(Error::Refused(failure));
                }
            }
        }
        Ok(())
    }

    fn request(&mut self, request: Request) {
        self.unacknowledged = Some(request).filter(|request| request.is_outstanding(&self.state));
        self.reference += 1;
        if !self.outdated {
            self.socket.send(&WithRef::new(request.message(), self.reference));
        }
    }

    fn transmit(&mut self) {
        self.retry_at = None;
        if let Some(request) = self.unacknowledged.filter(|_| !self.outdated) {
            self.socket.send(&WithRef::new(request.message(), self.reference));
        }
    }

    /// Returns false for a message older than the state.
    fn apply(&mut self, event: &Event<ServerMessage>) -> bool {
        let was_outdated = self.outdated;
        match event {
            Event::Disconnected => self.outdated = true,
            // A connection's first state always counts: the server may have restored a backup.
            Event::Message(ServerMessage::State(state)) => {
                if !self.outdated && state.seq < self.state.seq {
                    return false;
                }
                self.socket.rename(state.code.as_str());
                self.state.clone_from(state);
                self.outdated = false;
            }
            Event::Message(ServerMessage::Moved(moved)) if !self.state.apply(moved) => {
                return false;
            }
            Event::Message(ServerMessage::Presence(presence)) => self.presence = *presence,
            Event::Message(ServerMessage::Error(failure)) if is_transient(failure.code) => {
                self.retry_at = Some(Instant::now() + RETRY);
            }
            Event::Message(ServerMessage::Error(failure)) => {
                let ours = failure.reference == Some(Ref::from(self.reference));
                self.unacknowledged.take_if(|_| ours);
            }
            _ => {}
        }
        self.unacknowledged.take_if(|request| !request.is_outstanding(&self.state));
        if was_outdated && !self.outdated {
            self.transmit();
        }
        true
    }
}

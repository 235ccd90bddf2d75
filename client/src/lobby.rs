use cuatro_protocol::{
    ErrorCode,
    lobby::{LobbyMessage, LobbyRequest},
};

use crate::{
    endpoint::Endpoint,
    error::{Error, is_transient},
    socket::{Event, ReconnectingSocket},
};

/// A connection to the lobby. After a reconnection it follows and seeks again by itself.
///
/// ```no_run
/// use cuatro_client::{Event, protocol::lobby::{LobbyMessage, LobbyRequest}};
///
/// # async fn tv(client: cuatro_client::Client) -> Result<(), cuatro_client::Error> {
/// let mut lobby = client.lobby().await?;
/// lobby.send(LobbyRequest::Follow);
/// loop {
///     if let Event::Message(LobbyMessage::Tv(tv)) = lobby.next().await? {
///         println!("now on TV: {}", tv.code);
///     }
/// }
/// # }
/// ```
#[derive(Debug)]
pub struct Lobby {
    socket: ReconnectingSocket<LobbyMessage>,
    following: bool,
    all_boards: bool,
    seek: Option<LobbyRequest>,
    /// The server has taken the seek, on this socket.
    queued: bool,
}

impl Lobby {
    pub(crate) async fn open(endpoint: &Endpoint) -> Result<Self, Error> {
        Ok(Self {
            socket: ReconnectingSocket::open(endpoint, "lobby").await?,
            following: false,
            all_boards: false,
            seek: None,
            queued: false,
        })
    }

    /// Sends a request; its answer comes from [`Self::next`].
    pub fn send(&mut self, request: LobbyRequest) {
        self.socket.send(&request);
        match request {
            LobbyRequest::AllBoards => self.all_boards = true,
            LobbyRequest::Follow => self.following = true,
            LobbyRequest::Seek { .. } | LobbyRequest::Find(_) => {
                (self.seek, self.queued) = (Some(request), false)
            }
            LobbyRequest::CancelSeek => self.seek = None,
            _ => {}
        }
    }

    /// Waits for the next event. Cancel safe.
    pub async fn next(&mut self) -> Result<Event<LobbyMessage>, Error> {
        let event = self.socket.next().await?;
        match &event {
            Event::Reconnected => {
                self.queued = false;
                if self.all_boards {
                    self.socket.send(&LobbyRequest::AllBoards);
                }
                let follow = self.following.then_some(&LobbyRequest::Follow);
                follow.into_iter().chain(&self.seek).for_each(|request| self.socket.send(request));
            }
            Event::Message(LobbyMessage::Matched(_) | LobbyMessage::SeekEnded { .. }) => {
                self.seek = None
            }
            Event::Message(LobbyMessage::Seeking(_)) => self.queued = true,
            // Until the seek is queued, `unavailable` only means that one reconnection failed.
            Event::Message(LobbyMessage::Error(failure))
                if !is_transient(failure.code)
                    || (self.queued && failure.code == ErrorCode::Unavailable) =>
            {
                self.seek = None;
            }
            _ => {}
        }
        Ok(event)
    }
}

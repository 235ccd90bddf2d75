use cuatro_protocol::{
    ErrorCode,
    api::LiveRooms,
    lobby::{LobbyMessage, LobbyRequest, Seeks},
};

use crate::{
    endpoint::Endpoint,
    error::{Error, is_transient},
    socket::{Event, ReconnectingSocket},
};

/// A connection to the lobby. After a reconnection it follows and seeks again by itself. The lists
/// travel as changes, but are always given whole, as `Live` and `Seeks`.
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
    following_seeks: bool,
    live: LiveRooms,
    seeks: Seeks,
    all_boards: bool,
    seek: Option<LobbyRequest>,
    /// The server has taken the seek, on this socket.
    queued: bool,
}

impl Lobby {
    pub(crate) async fn open(endpoint: &Endpoint) -> Result<Self, Error> {
        Ok(Self {
            socket: ReconnectingSocket::open(endpoint, "lobby?changes=true").await?,
            following: false,
            following_seeks: false,
            live: LiveRooms::default(),
            seeks: Seeks::default(),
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
            LobbyRequest::FollowSeeks => self.following_seeks = true,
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
                let follow_seeks = self.following_seeks.then_some(&LobbyRequest::FollowSeeks);
                for request in [follow, follow_seeks, self.seek.as_ref()].into_iter().flatten() {
                    self.socket.send(request);
                }
            }
            Event::Message(LobbyMessage::Live(live)) => self.live.clone_from(live),
            Event::Message(LobbyMessage::Seeks(seeks)) => self.seeks.clone_from(seeks),
            Event::Message(LobbyMessage::LiveChanges(changes)) => {
                self.live.apply(changes);
                return Ok(Event::Message(LobbyMessage::Live(self.live.clone())));
            }
            Event::Message(LobbyMessage::SeekChanges(changes)) => {
                self.seeks.apply(changes);
                return Ok(Event::Message(LobbyMessage::Seeks(self.seeks.clone())));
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

use std::fmt;

use cuatro_protocol::{
    Board, Cause, Clock, Code, ErrorCode, Failure,
    api::{Identity, NewPlayer, NewRoom, RoomLink},
    lobby::{LobbyMessage, LobbyRequest, Wish},
};
use reqwest::Method;
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tokio::sync::watch;

use crate::{
    address::Address, endpoint::Endpoint, error::Error, http, lobby::Lobby, room::Room,
    socket::Event,
};

/// One player, or an anonymous spectator, at one server. It holds no connection, and is cheap to
/// clone.
#[derive(Clone)]
pub struct Client {
    pub(crate) endpoint: Endpoint,
}

impl Client {
    /// A client of the server at `url`, with no identity yet. It takes `http://`, `https://`,
    /// `ws://` and `wss://`, a sub-path, and a bare `host:port`.
    ///
    /// ```
    /// let client = cuatro_client::Client::new("wss://example.org/games/cuatro/")?;
    /// assert_eq!(client.url(), "https://example.org/games/cuatro");
    /// # Ok::<(), cuatro_client::Error>(())
    /// ```
    pub fn new(url: &str) -> Result<Self, Error> {
        Address::parse(url).map(Self::at)
    }

    /// A client of the server that a room's link leads to, and the room's code.
    ///
    /// ```
    /// let (client, code) = cuatro_client::Client::from_link("http://192.0.2.7:4444/r/K7QM2XPD")?;
    /// assert_eq!(client.url(), "http://192.0.2.7:4444");
    /// assert_eq!(code.as_str(), "K7QM2XPD");
    /// # Ok::<(), cuatro_client::Error>(())
    /// ```
    pub fn from_link(link: &str) -> Result<(Self, Code), Error> {
        Self::from_link_to("r", link)
    }

    /// Like [`Self::from_link`], for any link of the form `…/KIND/CODE`.
    pub(crate) fn from_link_to(kind: &str, link: &str) -> Result<(Self, Code), Error> {
        Address::parse_link(link, kind).map(|(address, code)| (Self::at(address), code))
    }

    fn at(address: Address) -> Self {
        Self { endpoint: Endpoint { address: watch::Sender::new(address), token: None } }
    }

    /// The same client as the player who holds `token`, kept from an earlier [`Self::sign_in`].
    ///
    /// ```
    /// let client = cuatro_client::Client::new("localhost:4444")?.with_token("secret");
    /// assert_eq!(client.token(), Some("secret"));
    /// # Ok::<(), cuatro_client::Error>(())
    /// ```
    #[must_use]
    pub fn with_token(self, token: impl Into<String>) -> Self {
        Self { endpoint: Endpoint { token: Some(token.into()), ..self.endpoint } }
    }

    #[cfg(feature = "terminal")]
    pub(crate) fn anonymous(&self) -> Self {
        Self { endpoint: Endpoint { token: None, ..self.endpoint.clone() } }
    }

    /// The player's secret. Keep it to come back to the same seats and scores.
    pub fn token(&self) -> Option<&str> {
        self.endpoint.token.as_deref()
    }

    /// The server's address, without a final slash.
    pub fn url(&self) -> String {
        self.address().to_string()
    }

    pub(crate) fn address(&self) -> Address {
        self.endpoint.address()
    }

    /// Stays the same player if the server knows the token, and otherwise becomes a new one.
    /// A `name` renames the player; a new player without one gets one from the server.
    pub async fn sign_in(&mut self, name: Option<&str>) -> Result<Identity, Error> {
        let player = name.map(NewPlayer::named).unwrap_or_default();
        let identity: Identity = self.post("/api/players", &player).await?;
        self.endpoint.token = Some(identity.token.clone());
        Ok(identity)
    }

    /// Opens an invitation, or finds the player's one room against a level or on one screen.
    pub async fn create_room(&self, room: &NewRoom) -> Result<RoomLink, Error> {
        self.post("/api/rooms", room).await
    }

    /// Connects to a room: in the player's seat if they have one, and otherwise as a spectator,
    /// who may [`Room::sit`].
    pub async fn join(&self, code: Code) -> Result<Room, Error> {
        Room::open(&self.endpoint, code).await
    }

    /// Connects to the lobby, for the live list, TV and the quick-match queue.
    pub async fn lobby(&self) -> Result<Lobby, Error> {
        Lobby::open(&self.endpoint).await
    }

    /// Waits for a rival who wants the same clock, and joins the game. Dropping the future leaves
    /// the queue. A newer search by the same player ends this one with `waiting_for_rival`.
    pub async fn quick_match(&self, clock: Clock) -> Result<Room, Error> {
        self.seek(Some(clock), Board::CLASSIC, |_| {}).await
    }

    /// Waits for a quick match at a given clock or at any, and reports when the server is lost and
    /// when it is back.
    pub(crate) async fn seek(
        &self,
        clock: Option<Clock>,
        board: Board,
        connected: impl Fn(bool),
    ) -> Result<Room, Error> {
        let mut lobby = self.lobby().await?;
        lobby.send(LobbyRequest::Find(Wish { clock, rated: false, board: Some(board.name()) }));
        loop {
            let event = lobby.next().await?;
            connected(event != Event::Disconnected);
            let Event::Message(message) = event else { continue };
            let failure = match message {
                LobbyMessage::Matched(link) => return self.join(link.code).await,
                LobbyMessage::Error(failure) => failure,
                LobbyMessage::SeekEnded { cause } => {
                    let why = match cause {
                        Cause::GameStarted => "this player has begun a game with a clock",
                        _ => "this player now waits for a rival on another connection",
                    };
                    Failure { cause: Some(cause), ..Failure::new(ErrorCode::WaitingForRival, why) }
                }
                _ => continue,
            };
            return Err(Error::Refused(failure));
        }
    }

    /// Reads any route; [`protocol::api`](cuatro_protocol::api) has the bodies.
    ///
    /// ```no_run
    /// # async fn show(client: cuatro_client::Client) -> Result<(), cuatro_client::Error> {
    /// let me: cuatro_client::protocol::api::Me = client.get("/api/me").await?;
    /// println!("{} wins against Hard", me.levels["hard"].wins);
    /// # Ok(()) }
    /// ```
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        http::request(&self.endpoint, Method::GET, path, Vec::new()).await
    }

    /// Sends `body` as JSON to a `POST` route. Panics if JSON cannot express it.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Error> {
        http::request(&self.endpoint, Method::POST, path, json(body)).await
    }

    /// Sends `body` as JSON to a `PATCH` route. Panics if JSON cannot express it.
    pub async fn patch<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Error> {
        http::request(&self.endpoint, Method::PATCH, path, json(body)).await
    }

    /// Calls a `DELETE` route.
    pub async fn delete(&self, path: &str) -> Result<(), Error> {
        http::request(&self.endpoint, Method::DELETE, path, Vec::new()).await.map(|IgnoredAny| ())
    }
}

pub(crate) fn json(body: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(body).expect("a request's body is JSON")
}

/// Leaves the token out, so that it reaches no log.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("url", &self.url()).finish_non_exhaustive()
    }
}

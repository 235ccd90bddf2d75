//! A WebSocket that keeps itself connected, in a task of its own so that it answers the server's
//! pings while its owner thinks.

use std::time::Duration;

use cuatro_protocol::{ErrorCode, Failure, close};
use futures::{SinkExt, StreamExt, future::select_ok};
use reqwest::{Method, StatusCode, Upgraded, header};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    sync::{mpsc, watch},
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        handshake::{client::generate_key, derive_accept_key},
        protocol::{Role, WebSocketConfig},
    },
};

use crate::{endpoint::Endpoint, error::Error, transport};

/// After this much silence we ping, and after as much again the socket counts as dead. Short
/// enough that a player whose node freezes is on another within ten seconds.
const SILENCE: Duration = Duration::from_secs(4);
/// A frozen node accepts a connection and never answers, so each time this passes another dial
/// starts beside the first, and may reach another node.
const NEXT_DIAL: Duration = Duration::from_millis(700);
const SPARE_DIALS: u32 = 2;
const HANDSHAKE: Duration = Duration::from_secs(5);
/// Short, since a restarting server is back in a moment and a clock may be running.
const FIRST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(5);
/// How many events may wait for their reader. Beyond this we stop reading, and the server drops us.
const BACKLOG: usize = 1024;
/// tungstenite zero-fills its read buffer at each read, and its default is 128 KiB.
const READ_BUFFER_BYTES: usize = 4096;
const MAX_MESSAGE_BYTES: usize = 1 << 20;

type Socket = WebSocketStream<Upgraded>;

/// What happens on the connection to a room or to the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<M> {
    /// The server sent this. A refusal is a message too, and leaves the connection open.
    Message(M),
    /// The connection is lost, and the library is trying again.
    Disconnected,
    /// It is back. In a room, a fresh `state` follows.
    Reconnected,
}

/// A handle to the socket's task. Dropping it closes the socket once the queued messages are sent.
#[derive(Debug)]
pub(crate) struct ReconnectingSocket<M> {
    outbox: mpsc::UnboundedSender<String>,
    events: mpsc::Receiver<Result<Event<M>, Error>>,
    name: watch::Sender<String>,
    ended: Option<Error>,
}

impl<M: DeserializeOwned + Send + 'static> ReconnectingSocket<M> {
    /// A first attempt that fails is not repeated: a wrong address should fail at once.
    pub async fn open(endpoint: &Endpoint, name: &str) -> Result<Self, Error> {
        let socket = dial_with_spares(endpoint, name).await?;
        let (outbox, outgoing) = mpsc::unbounded_channel();
        let (incoming, events) = mpsc::channel(BACKLOG);
        let name = watch::Sender::new(name.to_owned());
        let task =
            SocketTask { endpoint: endpoint.clone(), name: name.subscribe(), outgoing, incoming };
        tokio::spawn(task.run(socket));
        Ok(Self { outbox, events, name, ended: None })
    }

    /// Makes later reconnections use another name, because a room's owner can replace its code.
    pub fn rename(&self, name: &str) {
        self.name.send_replace(name.into());
    }

    /// While disconnected, messages are queued.
    pub fn send(&self, message: &impl Serialize) {
        let text = serde_json::to_string(message).expect("a message is JSON");
        // If the task has ended, `next` says why.
        let _ = self.outbox.send(text);
    }

    pub async fn next(&mut self) -> Result<Event<M>, Error> {
        match self.events.recv().await {
            Some(Err(error)) => Err(self.ended.insert(error).clone()),
            Some(event) => event,
            None => Err(self.ended.clone().unwrap_or_else(|| Error::unreachable("shut down"))),
        }
    }
}

/// Dials, and starts further dials while there is no answer. Only a failure of the first dial is
/// reported.
async fn dial_with_spares(endpoint: &Endpoint, name: &str) -> Result<Socket, Error> {
    let spares = select_ok((1..=SPARE_DIALS).map(|nth| {
        Box::pin(async move {
            sleep(NEXT_DIAL * nth).await;
            dial(endpoint, name).await
        })
    }));
    tokio::select! {
        first = dial(endpoint, name) => first,
        Ok((socket, _)) = spares => Ok(socket),
    }
}

async fn dial(endpoint: &Endpoint, name: &str) -> Result<Socket, Error> {
    let key = generate_key();
    let request = endpoint
        .request(Method::GET, &format!("/ws/{name}"))?
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, &key);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES));
    transport::with_timeout(async {
        let answer = request.send().await.map_err(|error| Error::from_io(&error))?;
        let status = answer.status();
        if status != StatusCode::SWITCHING_PROTOCOLS {
            return Err(Error::from_answer(status, &transport::read_body(answer).await?));
        }
        let accepted = answer.headers().get(header::SEC_WEBSOCKET_ACCEPT);
        if accepted.is_none_or(|accepted| *accepted != derive_accept_key(key.as_bytes())) {
            return Err(Error::bad_answer("not a WebSocket"));
        }
        let stream = answer.upgrade().await.map_err(|error| Error::from_io(&error))?;
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await)
    })
    .await
}

/// How one socket ended.
enum End {
    /// The handle was dropped.
    Dropped,
    /// The connection was lost, and is worth another try.
    Lost,
    Final(Error),
}

impl End {
    fn of_close(code: Option<u16>) -> Self {
        let refused = |code, message| Self::Final(Error::Refused(Failure::new(code, message)));
        match code {
            Some(close::NO_SUCH_ROOM) => refused(ErrorCode::NoSuchRoom, "no room has that code"),
            Some(close::ROOM_CLOSED) => refused(ErrorCode::RoomClosed, "the room was closed"),
            Some(close::NO_IDENTITY) => refused(ErrorCode::NoIdentity, "the token is not known"),
            _ => Self::Lost,
        }
    }
}

/// The task that owns the socket, and replaces it when it is lost.
struct SocketTask<M> {
    endpoint: Endpoint,
    name: watch::Receiver<String>,
    outgoing: mpsc::UnboundedReceiver<String>,
    incoming: mpsc::Sender<Result<Event<M>, Error>>,
}

impl<M: DeserializeOwned> SocketTask<M> {
    async fn run(mut self, mut socket: Socket) {
        let mut delay = FIRST_DELAY;
        loop {
            let opened = Instant::now();
            match self.relay(socket).await {
                End::Dropped => return,
                End::Final(error) => return self.emit(Err(error)).await,
                End::Lost => self.emit(Ok(Event::Disconnected)).await,
            }
            // A full server accepts and then closes, which must not reset the back-off.
            if opened.elapsed() > LONGEST_DELAY {
                delay = FIRST_DELAY;
            }
            socket = tokio::select! {
                socket = redial(&self.endpoint, &self.name, &mut delay) => socket,
                () = self.incoming.closed() => return,
            };
            self.emit(Ok(Event::Reconnected)).await;
        }
    }

    async fn emit(&self, event: Result<Event<M>, Error>) {
        // A dropped handle is noticed through `outgoing`.
        let _ = self.incoming.send(event).await;
    }

    async fn relay(&mut self, mut socket: Socket) -> End {
        let mut deadline = Instant::now() + SILENCE;
        let mut pinged = false;
        loop {
            let frame = tokio::select! {
                // After a suspend, read what has arrived before checking the deadline.
                biased;
                text = self.outgoing.recv() => text.map_or(Message::Close(None), Message::text),
                frame = socket.next() => {
                    match frame {
                        // A message that this version cannot read is skipped, like one of an
                        // unknown type.
                        Some(Ok(Message::Text(text))) => if let Ok(message) = serde_json::from_str(&text) {
                            self.emit(Ok(Event::Message(message))).await;
                        },
                        Some(Ok(Message::Close(frame))) => {
                            return End::of_close(frame.map(|frame| frame.code.into()));
                        }
                        Some(Ok(_)) => {}
                        Some(Err(_)) | None => return End::Lost,
                    }
                    (deadline, pinged) = (Instant::now() + SILENCE, false);
                    continue;
                }
                () = sleep_until(deadline) => {
                    if pinged {
                        return End::Lost;
                    }
                    (deadline, pinged) = (Instant::now() + SILENCE, true);
                    Message::Ping(Default::default())
                }
            };
            let closing = frame.is_close();
            let sent = timeout(SILENCE, socket.send(frame)).await;
            if closing {
                return End::Dropped;
            }
            if !matches!(sent, Ok(Ok(()))) {
                return End::Lost;
            }
        }
    }
}

async fn redial(
    endpoint: &Endpoint,
    name: &watch::Receiver<String>,
    delay: &mut Duration,
) -> Socket {
    let mut address = endpoint.address.subscribe();
    loop {
        // The jitter spreads out a crowd that lost the same server.
        tokio::select! {
            () = sleep(delay.mul_f64(rand::random_range(0.5..1.0))) => {}
            _ = address.changed() => {}
        }
        *delay = LONGEST_DELAY.min(*delay * 2);
        let name = name.borrow().clone();
        if let Ok(Ok(socket)) = timeout(HANDSHAKE, dial_with_spares(endpoint, &name)).await {
            return socket;
        }
    }
}

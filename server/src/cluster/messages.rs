//! What two nodes say on a link: a WebSocket that carries many visitors, each under a number.
//!
//! Both ends have the same format, so a change to these messages needs a new format.

use std::{
    convert::Infallible,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use cuatro_protocol::{ErrorCode, Failure};
use futures::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use tokio::{net::TcpStream, sync::mpsc, time::sleep};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, Utf8Bytes, protocol::WebSocketConfig},
};

pub const PATH: &str = "/_cluster/link";
/// The header that shows knowledge of the cluster's secret.
pub const PROOF: &str = "cuatro-proof";

/// Each end pings this many times per lease, and hangs up after [`SILENT_PINGS`] with no reply. So
/// the link to a frozen node closes before that node's lease ends.
const PINGS_PER_LEASE: u32 = 10;
const SILENT_PINGS: u32 = 6;
/// Messages that wait to be written. Beyond this their senders wait.
const BACKLOG: usize = 4096;

/// Names a visitor or a request on one link.
pub type Number = u64;

/// From a visitor's node to the actor's owner. Whatever belongs to an actor or a client passes
/// through unread.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Up {
    /// The actor's kind and id, and who is joining it.
    Join(String, i64, Value),
    /// What the visitor's client wrote.
    Text(Box<RawValue>),
    Unreadable(Failure),
    Left,
    Request(String, i64, Value),
    Broadcast(String, Value),
    RoundTrip(u32),
}

/// From the actor's owner to a visitor's node. Text for the client goes by [`frame`] instead.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Down {
    Answer(Result<Value, ErrorCode>),
    Close(u16),
    Ping,
}

/// `NUMBER:MESSAGE`.
pub fn message(number: Number, message: &impl Serialize) -> Message {
    let message = serde_json::to_string(message).expect("messages are plain data");
    Message::text(format!("{number}:{message}"))
}

/// `NUMBER>FRAME`.
pub fn frame(number: Number, frame: &str) -> Message {
    Message::text(format!("{number}>{frame}"))
}

pub enum Received<'a, M> {
    Message(M),
    Frame(&'a str),
}

pub fn read<'a, M: Deserialize<'a>>(text: &'a str) -> Option<(Number, Received<'a, M>)> {
    let (number, rest) = text.split_at(text.find([':', '>'])?);
    let received = match rest.split_at(1) {
        (">", frame) => Received::Frame(frame),
        (_, message) => serde_json::from_str(message).map(Received::Message).ok()?,
    };
    Some((number.parse().ok()?, received))
}

pub fn config() -> WebSocketConfig {
    // The read buffer is zero-filled at every read.
    WebSocketConfig::default().read_buffer_size(8 * 1024)
}

pub fn backlog() -> (mpsc::Sender<Message>, mpsc::Receiver<Message>) {
    mpsc::channel(BACKLOG)
}

/// Writes the backlog and passes on what arrives, until the link breaks. Says why it did.
pub async fn run<F: Future<Output = ()>>(
    socket: WebSocketStream<TcpStream>,
    mut backlog: mpsc::Receiver<Message>,
    pings: &mpsc::Sender<Message>,
    lease: Duration,
    mut receive: impl FnMut(Utf8Bytes) -> F,
) -> String {
    let (mut sink, mut stream) = socket.split();
    let silent_pings = AtomicU32::new(0);
    let write = async {
        let mut batch = Vec::new();
        while backlog.recv_many(&mut batch, BACKLOG).await > 0 {
            for message in batch.drain(..) {
                sink.feed(message).await?;
            }
            sink.flush().await?;
        }
        Err::<Infallible, _>(Error::ConnectionClosed)
    };
    let read = async {
        loop {
            let message = stream.next().await.ok_or(Error::ConnectionClosed)??;
            silent_pings.store(0, Relaxed);
            if let Message::Text(text) = message {
                receive(text).await;
            }
        }
    };
    // Pings are counted and not timed, so that if this node freezes it does not blame the other.
    let watch = async {
        while silent_pings.fetch_add(1, Relaxed) < SILENT_PINGS {
            let _ = pings.try_send(Message::Ping(Default::default()));
            sleep(lease / PINGS_PER_LEASE).await;
        }
    };
    tokio::select! {
        ended = futures::future::try_join::<_, _>(write, read) => {
            let Err::<(_, Infallible), _>(error) = ended;
            error.to_string()
        }
        () = watch => "it has fallen silent".to_owned(),
    }
}

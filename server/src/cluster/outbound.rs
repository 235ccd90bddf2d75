//! The end of a link at the visitor's node, which opens it. To a client's socket it looks like an
//! actor: it has a mailbox, and it fills the socket's outbox.

use std::{
    error::Error,
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use async_trait::async_trait;
use cuatro_protocol::{ErrorCode, close};
use dashmap::DashMap;
use serde_json::Value;
use tokio::{
    net::TcpStream,
    sync::{mpsc, oneshot},
    task::yield_now,
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{self, Message, Utf8Bytes, client::IntoClientRequest, http::StatusCode},
};
use tokio_util::sync::CancellationToken;

use super::messages::{self, Down, Number, Received, Up};
use crate::{
    actor::{Input, Mail, Membership, Peer},
    base::tasks::Tasks,
    net::socket::{Frame, Outbox, parse},
    store::postgres::Node,
};

const MAILBOX: usize = 1024;
/// The wait before a node that cannot be reached is tried again, however many visitors need it.
const REDIAL: Duration = Duration::from_millis(250);
/// Connecting times out after this fraction of a lease. A frozen node accepts and then says
/// nothing, and its actors may soon be free for this node to claim.
const DIALS_PER_LEASE: u32 = 4;

#[derive(Clone)]
pub struct Link(Arc<Shared>);

struct Shared {
    mailbox: mpsc::Sender<Mail>,
    backlog: mpsc::Sender<Message>,
    numbers: AtomicU64,
    questions: DashMap<Number, Question>,
    outboxes: DashMap<Number, Outbox>,
    closing: CancellationToken,
}

struct Question {
    reply: oneshot::Sender<Result<Value, ErrorCode>>,
    /// Set if the question is a visitor's request to join.
    outbox: Option<Outbox>,
}

impl Link {
    /// Returns at once: what is sent meanwhile waits for the connection, or fails with it.
    pub fn open(tasks: &Tasks, node: Node, proof: String, lease: Duration) -> Self {
        let (mailbox, mut mail) = mpsc::channel(MAILBOX);
        let (backlog, unsent) = messages::backlog();
        let (numbers, questions, outboxes) = Default::default();
        let closing = tasks.stopping.child_token();
        let link =
            Self(Arc::new(Shared { mailbox, backlog, numbers, questions, outboxes, closing }));
        let kept = link.clone();
        tasks.tracker.spawn(async move {
            tokio::select! {
                () = kept.carry(&node.address, &proof, unsent, lease) => {}
                () = kept.forward(&mut mail) => {}
                () = kept.0.closing.cancelled() => {}
            }
            drop(mail);
            kept.0.outboxes.retain(|_, outbox| {
                let _ = outbox.queue(Frame::Close(close::RESTARTING));
                false
            });
        });
        link
    }

    pub fn is_open(&self) -> bool {
        !self.0.mailbox.is_closed()
    }

    pub fn close(&self) {
        self.0.closing.cancel();
    }

    fn next_number(&self) -> Number {
        self.0.numbers.fetch_add(1, Relaxed)
    }

    async fn ask(
        &self,
        number: Number,
        up: &Up,
        outbox: Option<&Outbox>,
    ) -> Result<Value, ErrorCode> {
        let (reply, answer) = oneshot::channel();
        self.0.questions.insert(number, Question { reply, outbox: outbox.cloned() });
        self.send(number, up).await;
        tokio::select! {
            biased;
            Ok(answer) = answer => answer,
            () = self.0.mailbox.closed() => {
                self.0.questions.remove(&number);
                Err(ErrorCode::Unavailable)
            }
        }
    }

    async fn send(&self, number: Number, up: &Up) {
        let _ = self.0.backlog.send(messages::message(number, up)).await;
    }

    async fn forward(&self, mail: &mut mpsc::Receiver<Mail>) {
        while let Some(mail) = mail.recv().await {
            let Mail::From(number, input) = mail else { continue };
            let up = match input {
                Input::Text(text) => parse(&text).map_or_else(Up::Unreadable, Up::Text),
                Input::Unreadable(failure) => Up::Unreadable(*failure),
                Input::RoundTrip(ms) => Up::RoundTrip(ms),
                Input::Left | Input::Stranded => {
                    self.leave(number).await;
                    continue;
                }
            };
            self.send(number, &up).await;
        }
    }

    async fn leave(&self, number: Number) {
        if self.0.outboxes.remove(&number).is_some() {
            self.send(number, &Up::Left).await;
        }
    }

    async fn carry(&self, to: &str, proof: &str, unsent: mpsc::Receiver<Message>, lease: Duration) {
        let dialled = timeout(lease / DIALS_PER_LEASE, dial(to, proof)).await;
        match dialled.unwrap_or_else(|_| Err("it does not answer".into())) {
            Ok(socket) => {
                let receive = |text: Utf8Bytes| async move { self.receive(&text).await };
                let why = messages::run(socket, unsent, &self.0.backlog, lease, receive).await;
                tracing::info!(node = to, %why, "the link to another node has ended");
            }
            Err(why) => {
                tracing::warn!(node = to, %why, "cannot reach another node");
                sleep(REDIAL).await;
            }
        }
    }

    async fn receive(&self, text: &str) {
        match messages::read(text) {
            Some((number, Received::Frame(frame))) => {
                self.tell(number, Frame::Text(frame.into())).await
            }
            Some((number, Received::Message(Down::Close(code)))) => {
                self.tell(number, Frame::Close(code)).await;
            }
            Some((number, Received::Message(Down::Ping))) => self.tell(number, Frame::Ping).await,
            Some((number, Received::Message(Down::Answer(answer)))) => {
                let Some((_, Question { reply, outbox })) = self.0.questions.remove(&number) else {
                    return;
                };
                // The outbox must be listed now, since the visitor's first frame may be the next message.
                if let (Ok(_), Some(outbox)) = (&answer, outbox) {
                    self.0.outboxes.insert(number, outbox);
                }
                if reply.send(answer).is_err() {
                    self.leave(number).await;
                }
            }
            _ => {}
        }
    }

    /// As in an actor, a slow reader is dropped and holds nobody up.
    async fn tell(&self, number: Number, frame: Frame) {
        let room_left = self
            .0
            .outboxes
            .get(&number)
            .and_then(|outbox| outbox.queue(frame).ok().map(|()| !outbox.is_half_full()));
        match room_left {
            Some(true) => {}
            // Let the socket's task run, or a burst from the link would make it look slow.
            Some(false) => yield_now().await,
            None => self.leave(number).await,
        }
    }
}

#[async_trait]
impl Peer for Link {
    async fn join(
        &self,
        kind: &str,
        id: i64,
        visitor: Value,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        let up = Up::Join(kind.to_owned(), id, visitor);
        let number = self.next_number();
        self.ask(number, &up, Some(outbox)).await?;
        Ok(Membership { member: number, mailbox: self.0.mailbox.clone() })
    }

    async fn request(&self, kind: &str, id: i64, request: Value) -> Result<Value, ErrorCode> {
        self.ask(self.next_number(), &Up::Request(kind.to_owned(), id, request), None).await
    }

    async fn broadcast(&self, topic: &str, message: Value) -> Result<Value, ErrorCode> {
        self.ask(self.next_number(), &Up::Broadcast(topic.to_owned(), message), None).await
    }
}

/// What dialling a node has shown.
pub enum Presence {
    Alive,
    /// Nothing listens at its address, or what does no longer has that lease.
    Gone,
}

/// Dials until it knows. That is never, while the node is frozen or its machine is down.
pub async fn probe(address: &str, proof: &str) -> Presence {
    loop {
        let Err(error) = dial(address, proof).await else { return Presence::Alive };
        if let Some(tungstenite::Error::Http(answer)) = error.downcast_ref() {
            let is_another = answer.status() == StatusCode::FORBIDDEN;
            return if is_another { Presence::Gone } else { Presence::Alive };
        }
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::ConnectionRefused) {
            return Presence::Gone;
        }
        sleep(REDIAL).await;
    }
}

type Dialled = Result<WebSocketStream<TcpStream>, Box<dyn Error + Send + Sync>>;

async fn dial(address: &str, proof: &str) -> Dialled {
    let mut request = format!("ws://{address}{}", messages::PATH).into_client_request()?;
    request.headers_mut().insert(messages::PROOF, proof.parse()?);
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(client_async_with_config(request, stream, Some(messages::config())).await?.0)
}

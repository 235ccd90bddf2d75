//! The visitors' end of a link. To a socket it looks like a room: it has a mailbox, and it fills
//! the socket's outbox.

use std::{
    error::Error,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use cuatro_protocol::{ErrorCode, close};
use dashmap::DashMap;
use tokio::{
    net::TcpStream,
    sync::{mpsc, oneshot},
    task::yield_now,
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, client::IntoClientRequest},
};

use super::talk::{self, Down, Heard, Number, Up};
use crate::{
    app::App,
    ids::RoomId,
    rooms::{Mail, Membership, Order, Visitor},
    socket::{Frame, Outbox},
};

const MAILBOX: usize = 1024;
/// However many visitors want it, a node that cannot be reached is dialled no more often.
const REDIAL: Duration = Duration::from_millis(250);
/// A frozen node accepts the connection and says nothing, and meanwhile its rooms may come free.
const DIALS_A_LEASE: u32 = 4;

#[derive(Clone)]
pub struct Link(Arc<Shared>);

struct Shared {
    mailbox: mpsc::Sender<Mail>,
    backlog: mpsc::Sender<Message>,
    numbers: AtomicU64,
    questions: DashMap<Number, Question>,
    outboxes: DashMap<Number, Outbox>,
}

struct Question {
    reply: oneshot::Sender<Result<(), ErrorCode>>,
    /// Of a visitor who asks to join.
    outbox: Option<Outbox>,
}

impl Link {
    /// Returns at once: what is sent meanwhile waits for the connection, or fails with it.
    pub fn open(app: &Arc<App>, address: String, proof: String) -> Self {
        let (mailbox, mut mail) = mpsc::channel(MAILBOX);
        let (backlog, unsent) = talk::backlog();
        let (numbers, questions, outboxes) = Default::default();
        let link = Self(Arc::new(Shared { mailbox, backlog, numbers, questions, outboxes }));
        let (kept, stopping, lease) = (link.clone(), app.stopping.clone(), app.config.timing.lease);
        app.tasks.spawn(async move {
            tokio::select! {
                () = kept.carry(&address, &proof, unsent, lease) => {}
                () = kept.forward(&mut mail) => {}
                () = stopping.cancelled() => {}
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

    pub async fn join(
        &self,
        room: RoomId,
        visitor: &Visitor,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        let number = self.0.numbers.fetch_add(1, Relaxed);
        self.ask(number, &Up::Join(room, visitor.clone()), Some(outbox)).await?;
        Ok(Membership { member: number, mailbox: self.0.mailbox.clone() })
    }

    pub async fn order(&self, room: RoomId, order: Order) -> Result<(), ErrorCode> {
        self.ask(self.0.numbers.fetch_add(1, Relaxed), &Up::Order(room, order), None).await
    }

    async fn ask(&self, number: Number, up: &Up, outbox: Option<&Outbox>) -> Result<(), ErrorCode> {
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
        let _ = self.0.backlog.send(talk::message(number, up)).await;
    }

    async fn forward(&self, mail: &mut mpsc::Receiver<Mail>) {
        while let Some(mail) = mail.recv().await {
            match mail {
                Mail::Said(number, message) => self.send(number, &Up::Said(message)).await,
                Mail::Garbled(number, failure) => self.send(number, &Up::Garbled(*failure)).await,
                Mail::Left(number) => self.leave(number).await,
                _ => {}
            }
        }
    }

    async fn leave(&self, number: Number) {
        if self.0.outboxes.remove(&number).is_some() {
            self.send(number, &Up::Left).await;
        }
    }

    async fn carry(&self, to: &str, proof: &str, unsent: mpsc::Receiver<Message>, lease: Duration) {
        let dialled = timeout(lease / DIALS_A_LEASE, dial(to, proof)).await;
        match dialled.unwrap_or_else(|_| Err("it does not answer".into())) {
            Ok(socket) => {
                let hear = |text: Utf8Bytes| async move { self.hear(&text).await };
                let why = talk::converse(socket, unsent, &self.0.backlog, lease, hear).await;
                tracing::info!(node = to, %why, "the link to another node has ended");
            }
            Err(why) => {
                tracing::warn!(node = to, %why, "cannot reach another node");
                sleep(REDIAL).await;
            }
        }
    }

    async fn hear(&self, text: &str) {
        match talk::read(text) {
            Some((number, Heard::Frame(frame))) => {
                self.tell(number, Frame::Text(frame.into())).await
            }
            Some((number, Heard::Message(Down::Close(code)))) => {
                self.tell(number, Frame::Close(code)).await;
            }
            Some((number, Heard::Message(Down::Answer(answer)))) => {
                let Some((_, Question { reply, outbox })) = self.0.questions.remove(&number) else {
                    return;
                };
                // Here and not by the asker, since the visitor's first frame comes next.
                if let (Ok(()), Some(outbox)) = (answer, outbox) {
                    self.0.outboxes.insert(number, outbox);
                }
                if reply.send(answer).is_err() {
                    self.leave(number).await;
                }
            }
            _ => {}
        }
    }

    /// As in a room, a slow reader is dropped and holds nobody up.
    async fn tell(&self, number: Number, frame: Frame) {
        let room_left = self
            .0
            .outboxes
            .get(&number)
            .and_then(|outbox| outbox.queue(frame).ok().map(|()| !outbox.is_half_full()));
        match room_left {
            Some(true) => {}
            // A burst from the link must not count against a socket that has not had its turn.
            Some(false) => yield_now().await,
            None => self.leave(number).await,
        }
    }
}

type Dialled = Result<WebSocketStream<TcpStream>, Box<dyn Error + Send + Sync>>;

async fn dial(address: &str, proof: &str) -> Dialled {
    let mut request = format!("ws://{address}{}", talk::PATH).into_client_request()?;
    request.headers_mut().insert(talk::PROOF, proof.parse()?);
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(client_async_with_config(request, stream, Some(talk::config())).await?.0)
}

//! The owner's end of a link. It lets visitors into this node's own rooms and passes nobody on,
//! which is what keeps a visitor's way to one hop.

use std::{collections::HashMap, future::ready, sync::Arc};

use axum::{
    body::Body,
    extract::{Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use cuatro_protocol::{ErrorCode, Failure, close};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use subtle::ConstantTimeEq;
use tokio::{net::TcpStream, sync::mpsc};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message, Utf8Bytes, handshake::server::create_response_with_body, protocol::Role,
    },
};

use super::talk::{self, Down, Heard, Number, Up};
use crate::{
    app::App,
    ids::RoomId,
    rooms::{self, Mail, Visitor},
    socket::{Frame, Outbox},
    store::postgres::{Lease, NodeId},
};

/// A visitor this many messages ahead of their room is sent away: the link waits for nobody.
const UNHEARD: usize = 1024;

/// The route that another node dials.
pub async fn admit(State(app): State<Arc<App>>, mut request: Request) -> Response {
    let shown = request.headers().get(talk::PROOF).map_or(&[][..], |proof| proof.as_bytes());
    let proven = app.cluster.as_ref().and_then(|cluster| {
        let (lease, node) = (&cluster.store.lease, cluster.store.lease.node()?);
        let right = cluster.proof_for(node).as_bytes().ct_eq(shown);
        bool::from(right).then(|| (Arc::clone(lease), node))
    });
    match (proven, create_response_with_body(&request, Body::empty)) {
        (Some((lease, node)), Ok(response)) => {
            app.spawn(serve(Arc::clone(&app), hyper::upgrade::on(&mut request), lease, node));
            response
        }
        _ => {
            let why = "Only a node of this cluster can use this route.";
            let failure = Failure::new(ErrorCode::NoIdentity, why);
            (StatusCode::FORBIDDEN, axum::Json(failure)).into_response()
        }
    }
}

async fn serve(app: Arc<App>, upgrade: OnUpgrade, lease: Arc<Lease>, node: NodeId) {
    let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>())
    else {
        return;
    };
    let (stream, read) = (parts.io.into_inner(), parts.read_buf.to_vec());
    let socket =
        WebSocketStream::from_partially_read(stream, read, Role::Server, Some(talk::config()))
            .await;
    let (backlog, unsent) = talk::backlog();
    let mut gate = Gate { app, backlog: backlog.clone(), visitors: HashMap::new() };
    let hear = |text: Utf8Bytes| {
        if let Some((number, heard)) = talk::read(&text) {
            gate.hear(number, heard);
        }
        ready(())
    };
    tokio::select! {
        why = talk::converse(socket, unsent, &backlog, lease.length, hear) => {
            tracing::debug!(%why, "a link from another node has ended");
        }
        _ = lease.changed_from(Some(node)) => {}
    }
}

struct Gate {
    app: Arc<App>,
    backlog: mpsc::Sender<Message>,
    visitors: HashMap<Number, mpsc::Sender<Box<Up>>>,
}

impl Gate {
    fn hear(&mut self, number: Number, heard: Heard<Up>) {
        let back = || Back { number, backlog: self.backlog.clone() };
        match heard {
            Heard::Message(Up::Join(room, visitor)) => {
                let (says, said) = mpsc::channel(UNHEARD);
                self.app.tasks.spawn(visit(Arc::clone(&self.app), room, visitor, said, back()));
                // Those who were refused never say that they have left.
                if self.visitors.len() == self.visitors.capacity() {
                    self.visitors.retain(|_, says| !says.is_closed());
                    self.visitors.reserve(self.visitors.len());
                }
                self.visitors.insert(number, says);
            }
            Heard::Message(Up::Order(room, order)) => {
                let (app, back) = (Arc::clone(&self.app), back());
                self.app.spawn(async move {
                    back.send(&Down::Answer(rooms::order_here(&app, room, order).await)).await;
                });
            }
            Heard::Message(up) => {
                let left = matches!(up, Up::Left);
                let says = self.visitors.get(&number);
                if says.is_some_and(|says| says.try_send(Box::new(up)).is_err() || left) {
                    self.visitors.remove(&number);
                }
            }
            Heard::Frame(_) | Heard::Unknown => {
                let refusal = Down::Answer(Err(ErrorCode::BadMessage));
                let _ = self.backlog.try_send(talk::message(number, &refusal));
            }
        }
    }
}

/// The way back to one visitor.
struct Back {
    number: Number,
    backlog: mpsc::Sender<Message>,
}

impl Back {
    async fn send(&self, down: &Down) {
        let _ = self.backlog.send(talk::message(self.number, down)).await;
    }
}

/// Stands in for the visitor's socket.
async fn visit(
    app: Arc<App>,
    room: RoomId,
    visitor: Visitor,
    mut said: mpsc::Receiver<Box<Up>>,
    back: Back,
) {
    let (outbox, mut frames) = Outbox::new(None);
    let joined = Box::pin(rooms::join_here(&app, room, &visitor, &outbox)).await;
    drop(outbox);
    back.send(&Down::Answer(joined.as_ref().map(drop).map_err(|code| *code))).await;
    let Ok(membership) = joined else { return };
    let close = loop {
        tokio::select! {
            biased;
            frame = frames.recv() => match frame {
                Some(Frame::Text(text)) => drop(back.backlog.send(talk::frame(back.number, &text)).await),
                Some(Frame::Rest) => {}
                Some(Frame::Close(code)) => break Some(code),
                None if membership.mailbox.is_closed() => break Some(close::RESTARTING),
                None => break Some(close::TOO_SLOW),
            },
            up = said.recv() => match up.map(|up| *up) {
                Some(Up::Said(message)) => membership.say(Ok(message)).await,
                Some(Up::Garbled(failure)) => membership.say(Err(failure)).await,
                Some(_) => break None,
                // The link is gone, by no fault of the visitor's.
                None if back.backlog.is_closed() => {
                    let _ = membership.mailbox.send(Mail::Stranded(membership.member)).await;
                    break None;
                }
                None => break Some(close::RATE_LIMITED),
            },
        }
    };
    if let Some(code) = close {
        back.send(&Down::Close(code)).await;
    }
    membership.leave().await;
}

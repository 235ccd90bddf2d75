//! The end of a link at the actors' owner. It reaches only this node's own actors and forwards
//! nothing, so a message crosses one link at most.

use std::{collections::HashMap, future::ready, sync::Arc};

use axum::{
    Json, Router,
    body::Body,
    extract::{Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use cuatro_protocol::{ErrorCode, Failure, close};
use hyper::upgrade::OnUpgrade;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::sync::mpsc;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message, Utf8Bytes, handshake::server::create_response_with_body, protocol::Role,
    },
};

use super::{
    Cluster,
    messages::{self, Down, Number, Received, Up},
};
use crate::{
    actor::{Host, Input},
    base::tasks::Tasks,
    net::{
        Answer,
        accept::Stream,
        socket::{Frame, Outbox, bare_stream},
    },
    store::postgres::NodeId,
};

/// A visitor with this many unread messages is disconnected, so that one cannot stall the link.
const UNREAD: usize = 1024;

type Parts = (Arc<Cluster>, Arc<Host>);

/// The route that another node dials, and the one that a load balancer polls.
pub fn routes(cluster: Arc<Cluster>, host: Arc<Host>) -> Router {
    Router::new()
        .route(messages::PATH, get(accept))
        .route("/readyz", get(readiness))
        .with_state((cluster, host))
}

/// Unlike `/healthz` it does not wait for the database, so no answer means that the node is frozen.
async fn readiness(State((cluster, _)): State<Parts>) -> Answer<Json<Value>> {
    cluster.store.lease.node().ok_or(ErrorCode::Unavailable)?;
    Ok(Json(json!({ "status": "ok" })))
}

async fn accept(State((cluster, host)): State<Parts>, mut request: Request) -> Response {
    let shown = request.headers().get(messages::PROOF).map_or(&[][..], |proof| proof.as_bytes());
    let proves = |node: &NodeId| cluster.proof_for(*node).as_bytes().ct_eq(shown).into();
    let proven = cluster.store.lease.node().filter(proves);
    match (proven, create_response_with_body(&request, Body::empty)) {
        (Some(node), Ok(response)) => {
            let pending = hyper::upgrade::on(&mut request);
            cluster.tasks.spawn(serve((Arc::clone(&cluster), host), pending, node));
            response
        }
        _ => {
            let why = "Only a node of this cluster can use this route.";
            let failure = Failure::new(ErrorCode::NoIdentity, why);
            (StatusCode::FORBIDDEN, Json(failure)).into_response()
        }
    }
}

async fn serve((cluster, host): Parts, pending: OnUpgrade, node: NodeId) {
    // A node has no certificate, so the stream is plain.
    let Some((Stream::Left(stream), read)) = bare_stream(pending).await else { return };
    let config = Some(messages::config());
    let socket = WebSocketStream::from_partially_read(stream, read, Role::Server, config).await;
    let (backlog, unsent) = messages::backlog();
    let tasks = cluster.tasks.clone();
    let mut link = Inbound { host, tasks, backlog: backlog.clone(), visitors: HashMap::new() };
    let receive = |text: Utf8Bytes| {
        if let Some((number, Received::Message(up))) = messages::read(&text) {
            link.receive(number, up);
        }
        ready(())
    };
    let lease = &cluster.store.lease;
    tokio::select! {
        why = messages::run(socket, unsent, &backlog, lease.length, receive) => {
            tracing::debug!(%why, "a link from another node has ended");
        }
        _ = lease.changed_from(Some(node)) => {}
    }
}

struct Inbound {
    host: Arc<Host>,
    tasks: Tasks,
    backlog: mpsc::Sender<Message>,
    visitors: HashMap<Number, mpsc::Sender<Input>>,
}

impl Inbound {
    fn receive(&mut self, number: Number, up: Up) {
        match up {
            Up::Join(kind, id, visitor) => self.join(number, kind, id, visitor),
            Up::Request(kind, id, request) => self.request(number, kind, id, request),
            Up::Broadcast(topic, message) => {
                let host = Arc::clone(&self.host);
                self.answer(number, async move { host.broadcast_here(&topic, message).await });
            }
            Up::Text(text) => self.pass_on(number, Input::Text(text.get().into())),
            Up::Unreadable(failure) => self.pass_on(number, Input::Unreadable(Box::new(failure))),
            Up::RoundTrip(ms) => self.pass_on(number, Input::RoundTrip(ms)),
            Up::Left => {
                self.pass_on(number, Input::Left);
                self.visitors.remove(&number);
            }
        }
    }

    fn join(&mut self, number: Number, kind: String, id: i64, visitor: Value) {
        let (sender, inputs) = mpsc::channel(UNREAD);
        let (host, back) = (Arc::clone(&self.host), self.back(number));
        self.tasks.tracker.spawn(stand_in(host, (kind, id), visitor, inputs, back));
        // A visitor who was refused sends no `Left`, so clear those out before the map grows.
        if self.visitors.len() == self.visitors.capacity() {
            self.visitors.retain(|_, sender| !sender.is_closed());
            self.visitors.reserve(self.visitors.len());
        }
        self.visitors.insert(number, sender);
    }

    fn request(&self, number: Number, kind: String, id: i64, request: Value) {
        let host = Arc::clone(&self.host);
        self.answer(number, async move { host.request_here(&kind, id, request).await });
    }

    fn answer(
        &self,
        number: Number,
        answer: impl Future<Output = Result<Value, ErrorCode>> + Send + 'static,
    ) {
        let back = self.back(number);
        self.tasks.spawn(async move { back.send(&Down::Answer(answer.await)).await });
    }

    fn pass_on(&mut self, number: Number, input: Input) {
        if self.visitors.get(&number).is_some_and(|sender| sender.try_send(input).is_err()) {
            self.visitors.remove(&number);
        }
    }

    fn back(&self, number: Number) -> Back {
        Back { number, backlog: self.backlog.clone() }
    }
}

/// The way back to one visitor or asker.
struct Back {
    number: Number,
    backlog: mpsc::Sender<Message>,
}

impl Back {
    async fn send(&self, down: &Down) {
        let _ = self.backlog.send(messages::message(self.number, down)).await;
    }
}

/// Stands in for the socket of a visitor at another node.
async fn stand_in(
    host: Arc<Host>,
    (kind, id): (String, i64),
    visitor: Value,
    mut inputs: mpsc::Receiver<Input>,
    back: Back,
) {
    let (outbox, mut frames) = Outbox::new(None);
    let joined = Box::pin(host.join_here(&kind, id, visitor, &outbox)).await;
    drop(outbox);
    back.send(&Down::Answer(joined.as_ref().map(|_| Value::Null).map_err(|code| *code))).await;
    let Ok(membership) = joined else { return };
    let close = loop {
        tokio::select! {
            biased;
            frame = frames.recv() => match frame {
                Some(Frame::Text(text)) => drop(back.backlog.send(messages::frame(back.number, &text)).await),
                Some(Frame::Rest) => {}
                Some(Frame::Ping) => back.send(&Down::Ping).await,
                Some(Frame::Close(code)) => break Some(code),
                None if membership.mailbox.is_closed() => break Some(close::RESTARTING),
                None => break Some(close::TOO_SLOW),
            },
            input = inputs.recv() => match input {
                Some(Input::Left) => break None,
                Some(input) => drop(membership.send(input).await),
                // The link is gone, by no fault of the visitor's.
                None if back.backlog.is_closed() => {
                    membership.send(Input::Stranded).await;
                    break None;
                }
                None => break Some(close::RATE_LIMITED),
            },
        }
    };
    if let Some(code) = close {
        back.send(&Down::Close(code)).await;
    }
    membership.send(Input::Left).await;
}

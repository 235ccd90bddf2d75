//! WebSockets. hyper does the upgrade and hands the bare stream over, because axum's own
//! upgrade brings another tungstenite and keeps hyper's buffers alive.

mod connection;
mod fragments;
mod messages;
mod outbox;
mod shared;

#[cfg(test)]
mod tests;

use axum::{
    body::Body,
    extract::{FromRequest, Request},
    response::Response,
};
use cuatro_protocol::{ErrorCode, Failure};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

pub use self::{
    connection::{Connection, End, Incoming},
    messages::{error_frame, not_text, parse},
    outbox::{Frame, Outbox},
};
use super::{Answer, Caller, Refused, accept::Stream};
use crate::base::errors::refusal;

/// A request to open a WebSocket. It is a handler's last argument.
pub struct Upgrade {
    caller: Caller,
    pending: OnUpgrade,
    response: Response,
}

impl<S: Sync> FromRequest<S> for Upgrade {
    type Rejection = Refused;

    async fn from_request(mut request: Request, _: &S) -> Answer<Self> {
        let caller = Caller::of(request.extensions()).clone();
        let response = create_response_with_body(&request, Body::empty).map_err(|error| {
            // Only a WebSocket client sends this key, so what is missing was lost on the way.
            if request.headers().contains_key("sec-websocket-key") && caller.net.hints.lost_upgrade.is_due() {
                tracing::warn!(
                    "a WebSocket came without its upgrade ({error}); have the proxy use HTTP/1.1 and \
                     pass the headers Upgrade and Connection"
                );
            }
            Failure::new(ErrorCode::BadRequest, format!("This route is a WebSocket. {error}."))
        })?;

        Ok(Self { caller, pending: hyper::upgrade::on(&mut request), response })
    }
}

impl Upgrade {
    /// Gives the handshake's response, and runs `serve` once the socket is open and within the
    /// limits. A shutdown waits for it, so it must end when the server stops.
    pub fn accept<F>(self, serve: impl FnOnce(Connection, Caller) -> F + Send + 'static) -> Response
    where
        F: Future<Output = ()> + Send,
    {
        let Self { caller, pending, response } = self;
        caller.net.tasks.tracker.clone().spawn(async move {
            let Some((stream, already_read)) = bare_stream(pending).await else { return };
            let mut connection = Connection::new(&caller.net, stream, already_read).await;
            match caller.net.limits.sockets.enter(Some(caller.address)) {
                Ok(permit) => {
                    connection.hold(permit);
                    serve(connection, caller).await;
                }
                Err(code) => connection.refuse(refusal(code)).await,
            }
        });
        response
    }
}

/// The upgraded stream, and what hyper has already read from it.
pub async fn bare_stream(pending: OnUpgrade) -> Option<(Stream, Vec<u8>)> {
    let parts = pending.await.ok()?.downcast::<TokioIo<Stream>>().ok()?;
    Some((parts.io.into_inner(), parts.read_buf.to_vec()))
}

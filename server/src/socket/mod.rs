//! WebSockets. hyper does the upgrade and hands the bare TCP stream over, because axum's own
//! upgrade brings another tungstenite and keeps hyper's buffers alive.

mod line;
mod lobby;
mod outbox;
mod room;
mod wire;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{Request, State},
    response::Response,
};
use cuatro_protocol::{ErrorCode, Failure, close};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

pub use self::outbox::{Frame, Outbox};
use self::wire::Wire;
use crate::{
    app::App,
    http::{Answer, Caller, Segment},
    refusal::refusal,
};

/// `GET /ws/CODE` and `GET /ws/lobby`.
pub async fn upgrade(
    State(app): State<Arc<App>>,
    Segment(place): Segment,
    caller: Caller,
    mut request: Request,
) -> Answer<Response> {
    let response = create_response_with_body(&request, Body::empty).map_err(|error| {
        Failure::new(ErrorCode::BadRequest, format!("This route is a WebSocket. {error}."))
    })?;
    app.tasks.spawn(welcome(Arc::clone(&app), hyper::upgrade::on(&mut request), caller, place));
    Ok(response)
}

/// The conversation gets a task of its own, which is far smaller than what leads up to it.
async fn welcome(app: Arc<App>, upgrade: OnUpgrade, caller: Caller, place: String) {
    let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>())
    else {
        return;
    };
    let wire = Wire::new(&app, parts.io.into_inner(), parts.read_buf.to_vec()).await;
    let pass = match app.limits.sockets.enter(Some(caller.address)) {
        Ok(pass) => pass,
        Err(code) => return turn_away(&app, wire, refusal(code)).await,
    };
    if place == "lobby" {
        app.tasks.spawn(lobby::converse(Arc::clone(&app), wire, caller, pass));
    } else {
        match room::enter(&app, &wire, &caller, &place).await {
            Ok(entered) => drop(app.tasks.spawn(room::converse(Box::new(wire), entered, pass))),
            Err(failure) => turn_away(&app, wire, failure).await,
        }
    }
}

async fn turn_away(app: &App, wire: Wire, failure: Failure) {
    let code = match failure.code {
        _ if app.stopping.is_cancelled() => return wire.close(close::RESTARTING).await,
        ErrorCode::NoSuchRoom => close::NO_SUCH_ROOM,
        ErrorCode::RateLimited => close::RATE_LIMITED,
        _ => close::TRY_LATER,
    };
    wire.refuse(failure, code).await;
}

//! The accept loop. axum's own loop sets no timeout for a request's head, and no `TCP_NODELAY`.

use std::{net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use cuatro_protocol::ErrorCode;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;
use tower::ServiceExt;

use super::{
    Net, http,
    limits::{ConnectionLimit, Permit},
    tls::Tls,
};
use crate::base::{
    errors::{refusal, status},
    metrics::count_refusal,
};

/// Accepting fails when descriptors run out, and trying again at once would only spin.
const FIRST_BACK_OFF: Duration = Duration::from_millis(10);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(1);

/// The limit for a request's line and headers. It leaves room for the cookies of other sites on the same host.
const MAX_HEAD_BYTES: usize = 32 * 1024;

/// An HTTP connection is closed at this age, which also gets rid of a client that has stopped reading.
const LIFETIME: Duration = Duration::from_secs(10 * 60);
const LAST_REQUEST: Duration = Duration::from_secs(60);

/// A client's connection: plain, or encrypted. The box keeps a plain one small.
pub type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub async fn serve(
    net: Arc<Net>,
    listener: TcpListener,
    tls: Option<Arc<Tls>>,
    limit: Arc<ConnectionLimit>,
    router: Router,
) {
    let mut back_off = FIRST_BACK_OFF;
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, peer)) => (stream, peer.ip()),
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(back_off).await;
                back_off = LONGEST_BACK_OFF.min(back_off * 2);
                continue;
            }
        };
        back_off = FIRST_BACK_OFF;
        match limit.enter((!net.trusts(peer)).then(|| peer.into())) {
            Ok(permit) => drop(net.tasks.tracker.spawn(serve_connection(
                Arc::clone(&net),
                router.clone(),
                stream,
                tls.clone(),
                peer,
                permit,
            ))),
            // Answering over TLS needs a handshake, which a full server cannot afford, so the connection is only
            // closed.
            Err(code) if tls.is_some() => count_refusal(code),
            Err(code) => refuse(stream, code),
        }
    }
}

async fn serve_connection(
    net: Arc<Net>,
    router: Router,
    stream: TcpStream,
    tls: Option<Arc<Tls>>,
    peer: IpAddr,
    _permit: Permit,
) {
    // Without this, each move waits 40 ms for the last one's acknowledgement.
    let _ = stream.set_nodelay(true);
    let stream = match tls {
        None => Stream::Left(stream),
        Some(tls) => {
            let handshake = timeout(net.stall, Box::pin(tls.accept(stream)));
            match net.tasks.stopping.run_until_cancelled(handshake).await {
                Some(Ok(Ok(Some(stream)))) => Stream::Right(Box::new(stream)),
                _ => return,
            }
        }
    };
    let service = service_fn(|request| router.clone().oneshot(http::arrive(&net, request, peer)));
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(net.stall)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    tokio::select! {
        _ = &mut connection => return,
        _ = timeout(LIFETIME, net.tasks.stopping.cancelled()) => connection.as_mut().graceful_shutdown(),
    }
    let _ = timeout(LAST_REQUEST, connection).await;
}

/// Writes the refusal and closes at once, since the server has no room to keep the connection.
fn refuse(stream: TcpStream, code: ErrorCode) {
    use std::io::{Read, Write};
    count_refusal(code);
    let Ok(mut stream) = stream.into_std() else { return };
    let body = serde_json::json!(refusal(code)).to_string();
    let answer = format!(
        "HTTP/1.1 {}\r\ncontent-type: application/json\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}",
        status(code),
        body.len(),
    );
    let _ = stream.write(answer.as_bytes());
    // Closing on an unread request would reset the connection, and could lose the answer.
    let _ = stream.read(&mut [0; 4096]);
}

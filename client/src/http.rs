//! One JSON request on a connection of its own: they are few, and a socket carries the game.

use http_body_util::{BodyExt, Full, Limited};
use hyper::{
    Method, Request,
    body::Bytes,
    client::conn::http1,
    header::{AUTHORIZATION, CONTENT_TYPE, HOST, HeaderValue, LOCATION},
};
use hyper_util::rt::TokioIo;
use serde::de::DeserializeOwned;

use crate::{Client, Error, transport};

/// Room for the export of a lifetime's games.
const MAX_ANSWER_BYTES: usize = 256 << 20;

/// The `Authorization` header. A token that cannot be written in one is no server's token.
pub(crate) fn bearer(client: &Client) -> Option<HeaderValue> {
    format!("Bearer {}", client.token()?).parse().ok()
}

pub(crate) async fn request<T: DeserializeOwned>(
    client: &Client,
    method: Method,
    path: &str,
    body: Vec<u8>,
) -> Result<T, Error> {
    let address = client.address();
    let mut request = Request::builder()
        .method(method)
        .uri(format!("{}/{}", address.prefix, path.trim_start_matches('/')))
        .header(HOST, address.authority())
        .header(CONTENT_TYPE, "application/json")
        .body(Full::new(Bytes::from(body)))
        .map_err(|_| Error::bad_address(path))?;
    request.headers_mut().extend(bearer(client).map(|value| (AUTHORIZATION, value)));

    let (head, body) = transport::in_time(async {
        let stream = TokioIo::new(transport::connect(&address).await?);
        let (mut sender, connection) =
            http1::handshake(stream).await.map_err(Error::unreachable)?;
        // Ends when the sender and the answer are dropped.
        tokio::spawn(connection);
        let (head, body) = sender.send_request(request).await.map_err(broken)?.into_parts();
        let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await;
        Ok((head, body.map_err(Error::unreachable)?.to_bytes()))
    })
    .await?;

    // Not followed: the token is for this server alone.
    if let Some(target) = head.headers.get(LOCATION).filter(|_| head.status.is_redirection()) {
        return Err(Error::bad_answer(format!("HTTP {}, {target:?}", head.status)));
    }
    if !head.status.is_success() {
        return Err(Error::from_answer(head.status, &body));
    }
    serde_json::from_slice(if body.is_empty() { b"null" } else { &body }).map_err(Error::bad_answer)
}

fn broken(error: hyper::Error) -> Error {
    if error.is_parse() { Error::bad_answer(error) } else { Error::unreachable(error) }
}

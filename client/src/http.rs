//! JSON requests. Each has a connection of its own: they are few, and a socket carries the game.

use http_body_util::{BodyExt, Full, Limited};
use hyper::{
    Method, Request,
    body::Bytes,
    header::{CONTENT_TYPE, HeaderValue, LOCATION},
};
use hyper_util::{client::legacy::Client, rt::TokioExecutor};
use serde::de::DeserializeOwned;

use crate::{endpoint::Endpoint, error::Error, transport};

/// Enough for the export of a lifetime's games.
const MAX_ANSWER_BYTES: usize = 256 << 20;

pub(crate) async fn request<T: DeserializeOwned>(
    endpoint: &Endpoint,
    method: Method,
    path: &str,
    body: Vec<u8>,
) -> Result<T, Error> {
    let address = endpoint.address();
    let mut request = Request::new(Full::new(Bytes::from(body)));
    *request.method_mut() = method;
    *request.uri_mut() = address.uri(path)?;
    *request.headers_mut() = endpoint.headers();
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));

    let client = Client::builder(TokioExecutor::new()).build(transport::connector(&address));
    let (head, body) = transport::with_timeout(async {
        let answer = client.request(request).await.map_err(|error| Error::from_io(&error))?;
        let (head, body) = answer.into_parts();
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

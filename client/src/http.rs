//! JSON requests.

use reqwest::{
    Method,
    header::{CONTENT_TYPE, LOCATION},
};
use serde::de::DeserializeOwned;

use crate::{endpoint::Endpoint, error::Error, transport};

pub(crate) async fn request<T: DeserializeOwned>(
    endpoint: &Endpoint,
    method: Method,
    path: &str,
    body: Vec<u8>,
) -> Result<T, Error> {
    let request = endpoint.request(method, path)?.header(CONTENT_TYPE, "application/json");
    transport::with_timeout(async {
        let answer = request.body(body).send().await.map_err(|error| Error::from_io(&error))?;
        let status = answer.status();
        if let Some(target) = answer.headers().get(LOCATION).filter(|_| status.is_redirection()) {
            return Err(Error::bad_answer(format!("HTTP {status}, {target:?}")));
        }
        let body = transport::read_body(answer).await?;
        if !status.is_success() {
            return Err(Error::from_answer(status, &body));
        }
        serde_json::from_slice(if body.is_empty() { b"null" } else { &body })
            .map_err(Error::bad_answer)
    })
    .await
}

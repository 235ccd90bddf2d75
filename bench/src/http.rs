//! JSON over HTTP, on kept-alive connections.

use std::{net::SocketAddr, time::Duration};

use futures::TryStreamExt;
use http_body_util::{BodyExt, Full};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header,
};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use serde::{Serialize, de::DeserializeOwned};
use tokio::time::timeout;

use crate::{
    Fault,
    fault::{require, with_timeout},
};

/// A caller of one server. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Http {
    client: Client<HttpConnector, Full<Bytes>>,
    address: SocketAddr,
    token: Option<String>,
}

impl Http {
    /// An anonymous caller of the server at `address`.
    pub fn new(address: SocketAddr) -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        Self {
            client: Client::builder(TokioExecutor::new()).build(connector),
            address,
            token: None,
        }
    }

    /// The same server, called as the holder of `token`.
    #[must_use]
    pub fn as_player(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    /// The JSON at `path`.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Fault> {
        decode(path, self.get_raw(path).await?)
    }

    /// The status and body at `path`, whatever they are.
    pub async fn get_raw(&self, path: &str) -> Result<(StatusCode, Bytes), Fault> {
        with_timeout(self.request(Method::GET, path, Vec::new())).await
    }

    /// A long body, for which it waits five minutes. It is left in pieces, since joining them would
    /// hold up the generator's games.
    pub async fn download(&self, path: &str) -> Result<Vec<Bytes>, Fault> {
        let response = with_timeout(self.send(Method::GET, path, Vec::new())).await?;
        require!(response.status().is_success(), "{path}: {}", response.status());
        let pieces = response.into_data_stream().try_collect();
        timeout(Duration::from_secs(300), pieces).await.map_err(Fault::wrong)?.map_err(Fault::lost)
    }

    /// Sends `body` to `path`, and reads the JSON that answers it.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Fault> {
        let body = serde_json::to_vec(body).map_err(Fault::wrong)?;
        decode(path, with_timeout(self.request(Method::POST, path, body)).await?)
    }

    /// The status and body that answer any request.
    pub async fn request(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> Result<(StatusCode, Bytes), Fault> {
        let response = self.send(method, path, body).await?;
        let status = response.status();
        Ok((status, response.collect().await.map_err(Fault::lost)?.to_bytes()))
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> Result<Response<Incoming>, Fault> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address))
            .header(header::CONTENT_TYPE, "application/json");
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request = request.body(Full::from(body)).map_err(Fault::wrong)?;
        self.client.request(request).await.map_err(Fault::lost)
    }
}

fn decode<T: DeserializeOwned>(path: &str, answer: (StatusCode, Bytes)) -> Result<T, Fault> {
    let (status, body) = answer;
    let told = || format!("{path}: {status} {}", String::from_utf8_lossy(&body));
    if status == StatusCode::SERVICE_UNAVAILABLE {
        return Err(Fault::Lost(told()));
    }
    require!(status.is_success(), "{}", told());
    serde_json::from_slice(&body).map_err(|error| Fault::Wrong(format!("{error} in {}", told())))
}

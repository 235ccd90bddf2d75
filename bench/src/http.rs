//! JSON over HTTP, on kept-alive connections.

use std::{net::SocketAddr, time::Duration};

use reqwest::{Client, Method, Response, StatusCode, header};
use serde::{Serialize, de::DeserializeOwned};
use tokio::time::timeout;
use tokio_rustls::rustls::crypto::ring;
use tokio_util::bytes::Bytes;

use crate::{
    Fault,
    fault::{require, with_timeout},
};

/// A caller of one server. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Http {
    client: Client,
    address: SocketAddr,
    token: Option<String>,
}

impl Http {
    /// An anonymous caller of the server at `address`.
    pub fn new(address: SocketAddr) -> Self {
        // reqwest wants a provider even for plain HTTP. Only the first call installs it.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
        let _ = ring::default_provider().install_default();
        let client = Client::builder().tls_certs_only([]).no_proxy().build();
        Self { client: client.expect("its TLS is set up"), address, token: None }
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

    /// One header of the answer to a `GET`.
    pub async fn header(&self, path: &str, name: &str) -> Result<String, Fault> {
        let response = with_timeout(self.send(Method::GET, path, Vec::new())).await?;
        let value = response.headers().get(name).and_then(|value| value.to_str().ok());
        Ok(value.ok_or_else(|| Fault::wrong(format!("{path}: no {name}")))?.to_owned())
    }

    /// A long body, for which it waits five minutes. It is left in pieces, since joining them would
    /// hold up the generator's games.
    pub async fn download(&self, path: &str) -> Result<Vec<Bytes>, Fault> {
        let mut response = with_timeout(self.send(Method::GET, path, Vec::new())).await?;
        require!(response.status().is_success(), "{path}: {}", response.status());
        let read = async {
            let mut pieces = Vec::new();
            while let Some(piece) = response.chunk().await.map_err(lost)? {
                pieces.push(piece);
            }
            Ok(pieces)
        };
        timeout(Duration::from_secs(300), read).await.map_err(Fault::wrong)?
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
        Ok((status, response.bytes().await.map_err(lost)?))
    }

    async fn send(&self, method: Method, path: &str, body: Vec<u8>) -> Result<Response, Fault> {
        let mut request = (self.client.request(method, format!("http://{}{path}", self.address)))
            .header(header::CONTENT_TYPE, "application/json");
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        request.body(body).send().await.map_err(lost)
    }
}

/// The cause is only in the debug form.
fn lost(error: reqwest::Error) -> Fault {
    Fault::lost(format_args!("{error:?}"))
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

//! One post to a push service. It follows no redirect, and reads no body.

use std::{error::Error, sync::LazyLock, time::Duration};

use http_body_util::Full;
use hyper::{Request, StatusCode, body::Bytes, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use tokio::time::timeout;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto::ring};
use url::Url;

use super::{
    crypto::{self, ServerKey},
    queries::Subscription,
    words::Message,
};
use crate::base::time;

const TIMEOUT: Duration = Duration::from_secs(10);

type HttpsClient = Client<HttpsConnector<HttpConnector>, Full<Bytes>>;

pub enum Reply {
    Taken,
    /// The subscription has ended for good.
    Gone,
    /// Worth another try, after the wait that the service has asked for if it has.
    Later(Option<Duration>),
    Refused,
}

pub struct Sender {
    pub key: ServerKey,
    /// Made on first use, since most servers never need the system's certificates.
    client: LazyLock<HttpsClient>,
}

fn client() -> HttpsClient {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let tls = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    let connector =
        HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http().enable_http1().build();
    Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector)
}

impl Sender {
    pub fn new(key: ServerKey) -> Self {
        Self { key, client: LazyLock::new(client) }
    }

    pub async fn send(&self, to: &Subscription, message: &Message) -> Reply {
        let Ok(request) = self.request(to, message) else { return Reply::Gone };
        let Ok(Ok(response)) = timeout(TIMEOUT, self.client.request(request)).await else {
            tracing::debug!("a push service did not answer");
            return Reply::Later(None);
        };
        let wait = response.headers().get(header::RETRY_AFTER);
        let wait = wait.and_then(|wait| wait.to_str().ok()?.parse().ok()).map(Duration::from_secs);
        match response.status() {
            status if status.is_success() => Reply::Taken,
            StatusCode::NOT_FOUND | StatusCode::GONE => Reply::Gone,
            StatusCode::TOO_MANY_REQUESTS => Reply::Later(wait),
            status if status.is_server_error() => Reply::Later(wait),
            status => {
                // Not the address, which is a secret of the subscriber's.
                tracing::warn!(%status, "a push service refused a notification");
                Reply::Refused
            }
        }
    }

    fn request(
        &self,
        to: &Subscription,
        message: &Message,
    ) -> Result<Request<Full<Bytes>>, Box<dyn Error + Send + Sync>> {
        let origin = Url::parse(&to.endpoint)?.origin().ascii_serialization();
        let authorization = self.key.authorization(&origin, &to.site, time::wall() / 1000);
        let body = crypto::encrypt(&to.p256dh, &to.auth, &serde_json::to_vec(message)?);
        let request = Request::post(&to.endpoint)
            .header(header::AUTHORIZATION, authorization.map_err(|_| "cannot sign")?)
            .header(header::CONTENT_TYPE, "application/octet-stream")
            .header(header::CONTENT_ENCODING, "aes128gcm")
            .header("ttl", message.keep_s)
            .header("urgency", "high")
            // A room's next notification replaces an undelivered one. Its code is no business of the service's.
            .header(
                "topic",
                hex::encode(
                    &crate::base::ids::digest(
                        "push topic",
                        &[&to.auth, message.code.as_str().as_bytes()],
                    )[..16],
                ),
            );
        Ok(request.body(body.map_err(|_| "cannot encrypt")?.into())?)
    }
}

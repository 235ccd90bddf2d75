//! One post to a push service.

use std::{error::Error, sync::LazyLock, time::Duration};

use reqwest::{Client, RequestBuilder, Response, StatusCode, header};
use url::Url;

use super::{
    crypto::{self, ServerKey},
    queries::Subscription,
    words::Message,
};
use crate::base::{ids::digest, time, tls};

const TIMEOUT: Duration = Duration::from_secs(10);
/// How much of a service's explanation is logged.
const REASON_CHARS: usize = 200;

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
    /// The client is made on first use, since most servers never need to load the system's certificates.
    client: LazyLock<Client>,
}

fn client() -> Client {
    tls::http_client(tls::system_roots()).timeout(TIMEOUT).build().expect("its TLS is set up")
}

impl Sender {
    pub fn new(key: ServerKey) -> Self {
        Self { key, client: LazyLock::new(client) }
    }

    pub async fn send(&self, to: &Subscription, message: &Message) -> Reply {
        let Ok(endpoint) = Url::parse(&to.endpoint) else { return Reply::Gone };
        // The rest of the address is the subscriber's secret, and is never logged.
        let service = endpoint.origin().ascii_serialization();
        let Some(request) = self.request(&service, to, message) else { return Reply::Gone };
        let response = match request.send().await {
            Ok(response) => response,
            Err(error) => {
                let error = error.without_url();
                let causes = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
                let reason = causes.last().map(ToString::to_string);
                tracing::warn!(service, reason, "cannot reach a push service");
                return Reply::Later(None);
            }
        };
        let wait = response.headers().get(header::RETRY_AFTER);
        let wait = wait.and_then(|wait| wait.to_str().ok()?.parse().ok()).map(Duration::from_secs);
        let status = response.status();
        let reply = match status {
            _ if status.is_success() => return Reply::Taken,
            StatusCode::NOT_FOUND | StatusCode::GONE => return Reply::Gone,
            // Edge's service throttles with 406.
            StatusCode::TOO_MANY_REQUESTS | StatusCode::NOT_ACCEPTABLE => Reply::Later(wait),
            _ if status.is_server_error() => Reply::Later(wait),
            _ => Reply::Refused,
        };
        let reason = reason(response).await;
        tracing::warn!(service, %status, reason, "a push service refused a notification");
        reply
    }

    fn request(
        &self,
        service: &str,
        to: &Subscription,
        message: &Message,
    ) -> Option<RequestBuilder> {
        let authorization = self.key.authorization(service, &to.site, time::wall() / 1000)?;
        let body = crypto::encrypt(&to.p256dh, &to.auth, serde_json::to_vec(message).ok()?)?;
        // A notification replaces an undelivered one of the same topic. The hash hides the room's code.
        let topic = digest("push topic", &[&to.auth, message.code.as_str().as_bytes()]);
        let request = (self.client.post(&to.endpoint))
            .header(header::AUTHORIZATION, authorization)
            .header(header::CONTENT_TYPE, "application/octet-stream")
            .header(header::CONTENT_ENCODING, "aes128gcm")
            .header("ttl", message.keep_s)
            .header("urgency", "high")
            .header("topic", hex::encode(&topic[..16]));
        Some(request.body(body))
    }
}

/// Edge's service explains a refusal in a header, and the others in the body.
async fn reason(mut response: Response) -> String {
    let said = match response.headers().get("x-wns-error-description") {
        Some(header) => header.as_bytes().to_vec(),
        None => response.chunk().await.ok().flatten().unwrap_or_default().to_vec(),
    };
    String::from_utf8_lossy(&said).trim().chars().take(REASON_CHARS).collect()
}

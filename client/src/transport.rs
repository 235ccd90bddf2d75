//! The HTTP client that every request and socket goes through.

use std::{sync::LazyLock, time::Duration};

use reqwest::{Client, Response, redirect::Policy};
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto::ring};

use crate::{address::Address, error::Error};

/// How long a server may take to accept a connection, or to answer on one.
const TIMEOUT: Duration = Duration::from_secs(20);
/// Enough for the export of a lifetime's games.
const MAX_ANSWER_BYTES: usize = 256 << 20;

/// The system's certificates are read only for an `https` address.
pub(crate) fn client(address: &Address) -> &'static Client {
    static PLAIN: LazyLock<Client> = LazyLock::new(|| trusting(RootCertStore::empty()));
    static SECURE: LazyLock<Client> = LazyLock::new(|| {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        trusting(roots)
    });
    if address.is_secure() { &SECURE } else { &PLAIN }
}

fn trusting(roots: RootCertStore) -> Client {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let tls = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    Client::builder()
        .tls_backend_preconfigured(tls)
        // A redirect could send the token to another server.
        .redirect(Policy::none())
        .no_proxy()
        // Requests are few, and a kept connection would belong to whichever runtime opened it.
        .pool_max_idle_per_host(0)
        .build()
        .expect("reqwest and this crate use the same rustls")
}

pub(crate) async fn read_body(mut answer: Response) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    while let Some(chunk) = answer.chunk().await.map_err(|error| Error::from_io(&error))? {
        if body.len() + chunk.len() > MAX_ANSWER_BYTES {
            return Err(Error::bad_answer(format!("over {} MiB", MAX_ANSWER_BYTES >> 20)));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// Gives up on a server that does not answer.
pub(crate) async fn with_timeout<T>(
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    let timed_out = |_| Error::unreachable(std::io::ErrorKind::TimedOut);
    tokio::time::timeout(TIMEOUT, work).await.map_err(timed_out)?
}

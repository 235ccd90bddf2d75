//! Connections to the server, with TLS where the address asks for it.

use std::{sync::LazyLock, time::Duration};

use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder, MaybeHttpsStream};
use hyper_util::{client::legacy::connect::HttpConnector, rt::TokioIo};
use tokio::net::TcpStream;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto::ring};

use crate::{address::Address, error::Error};

/// How long a server may take to accept a connection, or to answer on one.
const TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) type Connector = HttpsConnector<HttpConnector>;
pub(crate) type Stream = TokioIo<MaybeHttpsStream<TokioIo<TcpStream>>>;

/// Only an `https` address pays for reading the system's certificates.
pub(crate) fn connector(address: &Address) -> Connector {
    static PLAIN: LazyLock<Connector> = LazyLock::new(|| trusting(RootCertStore::empty()));
    static SECURE: LazyLock<Connector> = LazyLock::new(|| {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        trusting(roots)
    });
    if address.is_secure() { SECURE.clone() } else { PLAIN.clone() }
}

fn trusting(roots: RootCertStore) -> Connector {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let tls = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    // Otherwise each move waits for the last one's delayed acknowledgement.
    tcp.set_nodelay(true);
    let builder = HttpsConnectorBuilder::new().with_tls_config(tls);
    builder.https_or_http().enable_http1().wrap_connector(tcp)
}

/// Gives up on a server that does not answer.
pub(crate) async fn with_timeout<T>(
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    let timed_out = |_| Error::unreachable(std::io::ErrorKind::TimedOut);
    tokio::time::timeout(TIMEOUT, work).await.map_err(timed_out)?
}

//! A byte stream to the server, with TLS where the address asks for it.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{
    TlsConnector,
    rustls::{ClientConfig, RootCertStore, crypto::ring, pki_types::ServerName},
};

use crate::{Error, address::Address};

/// How long a server may take to accept a connection, or to answer on one.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

static TLS: LazyLock<TlsConnector> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let provider = Arc::new(ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    Arc::new(config).into()
});

pub(crate) async fn connect(address: &Address) -> Result<Box<dyn Stream>, Error> {
    let host = address.host();
    let tcp = TcpStream::connect((host, address.port)).await.map_err(Error::unreachable)?;
    // Otherwise each move waits for the last one's delayed acknowledgement.
    tcp.set_nodelay(true).map_err(Error::unreachable)?;
    if !address.secure {
        return Ok(Box::new(tcp));
    }
    let name = ServerName::try_from(host.to_owned()).map_err(Error::unreachable)?;
    Ok(Box::new(TLS.connect(name, tcp).await.map_err(Error::unreachable)?))
}

/// Gives up on a server that says nothing.
pub(crate) async fn in_time<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let silence = |_| Error::unreachable(std::io::ErrorKind::TimedOut);
    tokio::time::timeout(PATIENCE, work).await.map_err(silence)?
}
